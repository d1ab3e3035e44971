// The frame of the three screens for study.

import { el } from "../lib/dom.js";
import { guideLink, handsLink, studyLink } from "../lib/routes.js";
import { showPage, tabs } from "./page.js";

const LINKS = { Habits: studyLink(), Hands: handsLink(), Guide: guideLink() };

export function showStudyPage(root, current, ...content) {
  const choices = Object.entries(LINKS).map(([label, link]) => [label, link, label === current]);
  showPage(root, { title: "Study" }, el("div.pinned", tabs("Study", choices)), content);
}
