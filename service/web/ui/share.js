// A link in a box, to copy or to send.

import { el } from "../lib/dom.js";
import { absolute } from "../lib/routes.js";
import { button } from "./controls.js";
import { toast } from "./feedback.js";

export function shareBox(label, link) {
  const url = absolute(link);
  const input = el("input", { readonly: true, value: url, "aria-label": label });
  input.addEventListener("focus", () => input.select());
  const copy = async () => {
    input.select();
    toast((await copySelected(url)) ? "Link copied." : "The link is selected, ready to copy.");
  };
  return el(
    "div.share",
    input,
    button("Copy", copy, { iconName: "link" }),
    navigator.share && button("Send", () => navigator.share({ url })),
  );
}

async function copySelected(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // There is no clipboard API on a plain-http origin.
    return document.execCommand("copy");
  }
}
