// The drawings on the cards, 100 by 140. Even the ranks are paths, so no font matters.

import { svg } from "../lib/dom.js";

// Each is 20 across, around the origin.
const SUITS = {
  C: `M-1.2 2.5C-3 7.5-10 6.5-10 1.3-10-2-6.5-4.2-3.3-2.6-6.5-6-4-10.5 0-10.500
      4-10.5 6.5-6 3.3-2.6 6.5-4.2 10-2 10 1.3 10 6.5 3 7.5 1.2 2.500
      1.2 6.5 2 8.5 4 10.5H-4C-2 8.5-1.2 6.5-1.2 2.5Z`,
  D: "M0-11Q3.6-5 8.6 0 3.6 5 0 11-3.6 5-8.6 0-3.6-5 0-11Z",
  H: "M0 10C-2.5 6-10 1.5-10-4.3-10-11-2-11.8 0-5.3 2-11.8 10-11 10-4.3 10 1.5 2.5 6 0 10Z",
  S: `M0-11C2.5-6.5 9.5-3 9.5 2.2 9.5 7.2 3 8 1.1 3.8 1.2 7 2 8.8 4 10.5H-4
      C-2 8.8-1.2 7-1.1 3.8-3 8-9.5 7.2-9.5 2.2-9.5-3-2.5-6.5 0-11Z`,
};

// Strokes in a box of 16 by 24.
const RANKS = {
  2: "M1.8 6.5C1.8-1 14.3-1 14.3 6.5 14.3 12.5 2.5 16 1.8 23H14.8",
  3: "M2.2 1H14L7.5 9.5C17 9.2 17 23 7.8 23 4.8 23 2.7 21.6 1.6 19.5",
  4: "M11.5 23V1L.8 17H15.6",
  5: "M13.8 1H3.6L2.6 10.8C8 7.3 14.7 9.6 14.7 16 14.7 24 4.6 25 1.6 19.7",
  6: "M11.8 1C5 2 1.5 8.5 1.5 16.4a6.6 6.6 0 0 0 13.2 0 6.6 6.6 0 0 0-13.2 0",
  7: "M1.5 1H14.8C10 8 7 14.5 6.3 23",
  8: "M8 10.8a5.3 4.9 0 0 1 0-9.8 5.3 4.9 0 0 1 0 9.8 6.5 6.1 0 0 0 0 12.2 6.5 6.1 0 0 0 0-12.2",
  9: "M4.2 23C11 22 14.5 15.5 14.5 7.6a6.6 6.6 0 0 0-13.2 0 6.6 6.6 0 0 0 13.2 0",
  T: "M-2.6 3.2-.2 1V23M6.2 8C6.2-1.3 17.4-1.3 17.4 8V16C17.4 25.3 6.2 25.3 6.2 16Z",
  J: "M6.5 1H13V16.5C13 25 2.2 25 2.2 17.5",
  Q: "M.8 9.5C.8-1.8 15.2-1.8 15.2 9.5V14C15.2 25.3.800 25.3.800 14ZM9 17 16 24.5",
  K: "M2 1V23M14.3 1 2 15M6.5 10.5 15 23",
  A: "M.5 23 8 1 15.5 23M3.4 16H12.6",
};

const [LEFT, MIDDLE, RIGHT] = [38.5, 50, 61.5];
const pairs = (...rows) =>
  rows.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
const singles = (...rows) => rows.map((y) => [MIDDLE, y]);
const PIPS = {
  2: singles(38, 102),
  3: singles(34, 70, 106),
  4: pairs(36, 104),
  5: [...pairs(36, 104), ...singles(70)],
  6: pairs(34, 70, 106),
  7: [...pairs(32, 70, 108), ...singles(51)],
  8: [...pairs(32, 70, 108), ...singles(51, 89)],
  9: [...pairs(27, 53, 87, 113), ...singles(70)],
  T: [...pairs(26, 58, 82, 114), ...singles(42, 98)],
};

// The upper half of each court figure, as [colour, path], from the back to the front.
const ROBE = ["ink", "M29 70V64C31 57 39 54 44 53H56C61 54 69 57 71 64V70Z"];
const HEAD = ["skin", "M42 32H58V42C58 48 54 51.5 50 51.5S42 48 42 42Z"];
const EYES = ["line", "M44.8 39h2.4M52.8 39h2.4M50 40.5v3"];
const COURTS = {
  K: [
    ["trim", "M39.5 31H60.5L62.5 49H37.5Z"],
    ROBE,
    ["gold", "M37 55.3 43 53 50 63 57 53 63 55.3 53.5 70H46.5Z"],
    HEAD,
    ["trim", "M42 42.5C44 47 47 45 50 45S56 47 58 42.5C59 52 54 57 50 60 46 57 41 52 42 42.5Z"],
    ["skin", "M47.3 48H52.7Q50 51 47.3 48Z"],
    EYES,
    ["gold", "M39.5 33.5 36.5 19 44 25 50 15.5 56 25 63.5 19 60.5 33.5Z"],
    ["ink", "M50 24.5 52.6 28 50 31.5 47.4 28Z"],
  ],
  Q: [
    ["trim", "M50 27C38 27 38 38 37 45 36 51 33 53 34 59H66C67 53 64 51 63 45 62 38 62 27 50 27Z"],
    ROBE,
    ["gold", "M38 54.8 44 53H56L62 54.8C61 63 55 68 50 68S39 63 38 54.8Z"],
    ["skin", "M47 49H53V53L57.5 54C56.5 60 53 63 50 63S43.5 60 42.5 54L47 53Z"],
    HEAD,
    ["trim", "M41 40V30H59V40C55 38.5 51.5 36 50 33 48.5 36 45 38.5 41 40Z"],
    ["line", "M44.8 40.5q1.3 1.3 2.6 0M52.6 40.5q1.3 1.3 2.6 0"],
    ["lips", "M47.3 46.3Q50 45 52.7 46.3 50 49.3 47.3 46.3Z"],
    ["gold", "M41 31 38 20.5Q43 26 45 20 48 23 50 16 52 23 55 20 57 26 62 20.5L59 31Q50 28 41 31Z"],
  ],
  J: [
    ["gold", "M40 31H60L62 44Q62 48 57 47H43Q38 48 38 44Z"],
    ROBE,
    ["trim", "M45 54H55V70H45Z"],
    ["gold", "M40 54 45 50H55L60 54 55 60 50 55.5 45 60Z"],
    HEAD,
    EYES,
    ["line", "M47.7 46.7q2.3 1.5 4.6 0"],
    ["trim", "M53 27C54 19 61 15 68 16 67 23 61 28 53 27Z"],
    ["ink", "M39 33C33 27 40 22 50 22S66 27 61 33Z"],
    ["gold", "M39.5 31.5H60.5V35H39.5Z"],
  ],
};

const HALF_TURN = { transform: "rotate(180 50 70)" };

export function drawFace([rank, suit]) {
  const corner = () => [rankAt(rank, 7.5, 9, 0.88), pip(suit, 14.5, 43, 0.85)];
  return sheet(suit, corner(), svg("g", HALF_TURN, corner()), middle(rank, suit));
}

/** A large index and little else, for cards that lie small and close together. */
export function drawPlainFace([rank, suit]) {
  return sheet(suit, rankAt(rank, 14, 9, 1.25), pip(suit, 24, 57, 1.25), pip(suit, 75, 112, 1.7));
}

export function drawBack() {
  const frame = (inset) => ({
    x: inset,
    y: inset,
    width: 100 - 2 * inset,
    height: 140 - 2 * inset,
  });
  const lattice = [];
  for (let y = 22; y <= 118; y += 16) {
    for (let x = 26; x <= 74; x += 16) lattice.push(`M${x} ${y - 8}l8 8-8 8-8-8Z`);
  }
  return sheet(
    "back",
    svg("rect.ink", { ...frame(5), rx: 5 }),
    svg("rect.ornament", { ...frame(10), rx: 3 }),
    svg("path.ornament", { d: lattice.join("") }),
    svg("circle.ink", { cx: 50, cy: 70, r: 20 }),
    svg("path.gold", { d: SUITS.H, transform: "translate(50 71) scale(1.25)" }),
  );
}

/** The rank and the suit side by side, for a card in a line of text. */
export function drawTag([rank, suit]) {
  return svg(
    "svg.card-tag",
    { viewBox: "0 0 62 40", "data-suit": suit },
    svg("rect.paper", { width: 62, height: 40, rx: 7 }),
    rankAt(rank, 10, 8.5, 0.95),
    pip(suit, 44, 20, 1.15),
  );
}

function sheet(suit, ...drawing) {
  const outline = { x: 0.5, y: 0.5, width: 99, height: 139, rx: 8 };
  const layers = [svg("rect.paper", outline), drawing, svg("rect.shade", outline)];
  return svg("svg.card", { viewBox: "0 0 100 140", "data-suit": suit }, layers);
}

function middle(rank, suit) {
  if (rank === "A") return pip(suit, 50, 70, 2.5);
  if (rank in PIPS) {
    const size = { 2: 1.3, 3: 1.3, 9: 0.88, T: 0.85 }[rank] ?? 0.94;
    return PIPS[rank].map(([x, y]) => pip(suit, x, y, y > 70 ? -size : size));
  }
  const half = () => COURTS[rank].map(([colour, d]) => svg(`path.${colour}`, { d }));
  return [
    svg("rect.niche", { x: 29, y: 11, width: 42, height: 118, rx: 3 }),
    half(),
    svg("g", HALF_TURN, half()),
    svg("path.gold", { d: "M29 69H71V71H29Z" }),
  ];
}

function pip(suit, x, y, scale) {
  return svg("path.ink", { d: SUITS[suit], transform: `translate(${x} ${y}) scale(${scale})` });
}

function rankAt(rank, x, y, scale) {
  return svg("path.rank", { d: RANKS[rank], transform: `translate(${x} ${y}) scale(${scale})` });
}
