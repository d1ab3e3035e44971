// A name that opens its player's profile. One listener in main.js serves them all.

import { el } from "../lib/dom.js";

/** `name` is an element. It stays as it is for a bot or a guest, who have no `publicId`. */
export function profileButton(publicId, name) {
  if (!publicId) return name;
  const attributes = { type: "button", "aria-haspopup": "dialog", "data-profile": publicId };
  return el("button.profile-button", attributes, name);
}
