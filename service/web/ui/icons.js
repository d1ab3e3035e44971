// Line icons on a grid of 24.

import { svg } from "../lib/dom.js";

const PATHS = {
  arrow: "M12 20V4M5 11l7-7 7 7",
  back: "M15 5l-7 7 7 7",
  block: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M5.6 5.6l12.8 12.8",
  book: "M12 6C10 4.5 7 4 3 4.5v14c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5v-14C17 4 14 4.5 12 6v14",
  bot: "M5 9h14v10H5zM12 9V5M9.5 13.5v1M14.5 13.5v1M2 13v2M22 13v2",
  bulb: "M9.5 21h5M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8z",
  chat: "M4 5h16v11h-9l-5 4v-4H4z",
  check: "M4 13l5 5L20 6",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 2",
  close: "M6 6l12 12M18 6 6 18",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5",
  crown: "M5 19 3 7l5.5 4L12 4l3.5 7L21 7l-2 12z",
  download: "M12 4v11M7 11l5 5 5-5M4 20h16",
  first: "M6 5v14M18 5l-7 7 7 7",
  flag: "M5 21V4M5 4h13l-3 4.5 3 4.5H5",
  fork: "M7 21V3M7 16c0-5 11-2 11-9V4M15 6.5l3-3 3 3",
  heart: "M12 20C9 16.5 3 13.5 3 8.5 3 3.5 10 2.5 12 8c2-5.5 9-4.5 9 .5 0 5-6 8-9 11.5z",
  heartBroken:
    "M12 20C9 16.5 3 13.5 3 8.5 3 3.5 10 2.5 12 7c2-4.5 9-3.5 9 1.5 0 5-6 8-9 11.5zM12 7l-2 3.5 3.5 2L12 16",
  last: "M18 5v14M6 5l7 7-7 7",
  link: "M9.5 14.5l5-5M11 6.5 12.5 5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11",
  menu: "M4 6h16M4 12h16M4 18h16",
  moon: "M10 3.5a9 9 0 1 0 10.5 10.5A8 8 0 0 1 10 3.5z",
  muted: "M3 9.5h4L12 5v14l-5-4.5H3zM16 9.5l5 5M21 9.5l-5 5",
  next: "M9 5l7 7-7 7",
  pause: "M8 5v14M16 5v14",
  people: "M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2.5 20c0-7.5 13-7.5 13 0M19 7v6M16 10h6",
  play: "M8 4.5v15L20 12z",
  sheet: "M4 4h16v16H4zM4 9.5h16M4 15h16M10 4v16",
  sliders: "M4 7h8M16 7h4M4 17h4M12 17h8M14 4.5v5M10 14.5v5",
  sound: "M3 9.5h4L12 5v14l-5-4.5H3zM16 9a4.5 4.5 0 0 1 0 6M18.5 6a8.5 8.5 0 0 1 0 12",
  unplugged: "M5 12a10 10 0 0 1 14 0M8.5 15.5a5 5 0 0 1 7 0M12 19v.1M4 4l16 16",
  upload: "M12 16V5M7 9l5-5 5 5M4 20h16",
  warning: "M12 3.5 2.5 20h19zM12 10v4.5M12 17.3v.1",
};

export function icon(name) {
  const frame = { viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg.icon", frame, svg("path", { d: PATHS[name] }));
}
