// What a player must know on every screen: that they are signed out, or suspended.

import { el, fill } from "../lib/dom.js";
import { iconButton } from "./controls.js";
import { moment, redraw } from "./lists.js";

const [signedOut, suspended] = [el("div"), el("div")];
document.getElementById("standing").append(signedOut, suspended);

export function showSignedOut(isSignedOut) {
  const dismiss = () => {
    showSignedOut(false);
    document.getElementById("screen").focus();
  };
  const words = "This device has been signed out of its player.";
  fill(signedOut, isSignedOut && [el("p", words), iconButton("close", "Dismiss", dismiss)]);
}

export function showSuspension(until) {
  const words = until && `You are suspended until ${moment(until)}. You can watch, but not play.`;
  redraw(suspended, words && el("p", words));
}

export const isShownSuspended = () => suspended.hasChildNodes();
