// Keeps values through a reload of this tab. If storage is blocked or full, a reload forgets them.

/** Returns the value that was remembered under this name, or null. */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name));
  } catch {
    return null;
  }
}

/** Keeps a value, or with null, removes it. Returns whether it is now stored. */
export function remember(name, value) {
  try {
    sessionStorage.removeItem(name); // so that a failure leaves no older value behind
    if (value !== null) sessionStorage.setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
