// An idempotency key that all of this browser's tabs agree on, so that what they ask for at the
// same moment is done once. Web Locks are missing on plain-http origins, and localStorage has no
// transactions, so the key is kept in IndexedDB.

/** Resolves to what `send(key)` does. The key is kept until then. */
export async function withSharedKey(name, send) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const own = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const agreed = await inStore((keys) => {
    // Refused if another tab was first, which must not abort the transaction.
    keys.add(own, name).onerror = (event) => event.preventDefault();
    return keys.get(name);
  });
  try {
    return await send(agreed ?? own);
  } finally {
    await inStore((keys) => keys.delete(name));
  }
}

/** Null where the browser allows no storage. */
function inStore(ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("hearts");
    opening.onupgradeneeded = () => opening.result.createObjectStore("keys");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("keys", "readwrite");
      const asked = ask(transaction.objectStore("keys"));
      transaction.oncomplete = () => resolve(asked.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => null);
}
