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

/** Like `load`, for what belongs to this tab alone: it lasts through a reload. */
export function loadForTab(key, fallback) {
  try {
    return JSON.parse(sessionStorage.getItem(`hearts.${key}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function saveForTab(key, value) {
  try {
    if (value === null) sessionStorage.removeItem(`hearts.${key}`);
    else sessionStorage.setItem(`hearts.${key}`, JSON.stringify(value));
  } catch {
    // Then it is lost on a reload, which is no reason to stop.
  }
}
