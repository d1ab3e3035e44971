// A link in a box, to copy or to send.

import { el } from "../lib/dom.js";
import { absolute } from "../lib/routes.js";
import { capitalised } from "../lib/words.js";
import { button } from "./controls.js";
import { toast } from "./feedback.js";

export function shareBox(label, link) {
  const url = absolute(link);
  const input = el("input", { readonly: true, value: url, "aria-label": label });
  return el(
    "div.share",
    input,
    copyButton(input, "link"),
    navigator.share && button("Send", () => navigator.share({ url })),
  );
}

/** `noun` is what the read-only `input` holds. */
export function copyButton(input, noun) {
  input.addEventListener("focus", () => input.select());
  const copy = async () => {
    input.select();
    const isCopied = await copySelected(input.value);
    toast(isCopied ? `${capitalised(noun)} copied.` : `The ${noun} is selected, ready to copy.`);
  };
  return button("Copy", copy, { iconName: noun });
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
