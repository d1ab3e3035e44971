// localStorage where the browser allows it, and memory where it does not.

const unsaved = new Map();

export function load(key, fallback) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(`hearts.${key}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function save(key, value) {
  try {
    localStorage.setItem(`hearts.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function outlastsReload(key) {
  return !unsaved.has(key);
}
