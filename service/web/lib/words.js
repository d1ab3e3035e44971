// Names and numbers as they read in a sentence.

const LONGEST_NAME = 14;
const UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60, second: 1 });
const letters = new Intl.Segmenter();
const conjunction = new Intl.ListFormat("en-GB");

export const listed = (items) => conjunction.format(items);
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const number = (value) => String(value).replace("-", "−");
export const signed = (value) => (value > 0 ? `+${value}` : number(value));

export function counted(count, noun) {
  return `${number(count)} ${noun}${Math.abs(count) === 1 ? "" : "s"}`;
}

export function duration(seconds) {
  const [unit, size] = UNITS.find(([, each]) => seconds % each === 0);
  return counted(seconds / size, unit);
}

export function nameOf(view, seat) {
  const { kind, name } = view.seats[seat];
  if (kind === "open") return "Open seat";
  // "You" is the server's name for a lone player, and is wrong on anyone else's screen.
  const isUnnamed = name === null || (name === "You" && seat !== view.you?.seat);
  return isUnnamed ? `Player ${seat + 1}` : name;
}

export function initialOf(view, seat) {
  return lettersOf(nameOf(view, seat))[0].toUpperCase();
}

/** A seat as the subject of a sentence. */
export function who(view, seat) {
  if (seat === view.you?.seat) return "You";
  const name = lettersOf(nameOf(view, seat));
  const short =
    name.slice(0, LONGEST_NAME).join("").trimEnd() + (name.length > LONGEST_NAME ? "…" : "");
  // Isolated, or a right-to-left name would reorder the words around it.
  return /^[ -~]*$/.test(short) ? short : `\u2068${short}\u2069`;
}

/** A seat anywhere else in a sentence. */
export function whom(view, seat) {
  return seat === view.you?.seat ? "you" : who(view, seat);
}

/** "with Ava, Ben and Cleo", from a line of the API's that has a table's `names` and a `seat`. */
export function company({ names, seat }) {
  if (names.every((name) => name === null)) return null;
  const view = { seats: names.map((name) => ({ name })), you: { seat } };
  const others = [...names.keys()].filter((other) => other !== seat);
  return `with ${listed(others.map((other) => who(view, other)))}`;
}

export function directionWords(direction) {
  return direction === "hold" ? "no pass" : direction;
}

/** How long the game lasts. With `fixed_hands`, its target score is out of reach. */
export function gameLength({ rules, fixed_hands: hands, tournament_id: tournament }) {
  if (hands) return `A ${tournament ? "tournament" : "game"} of ${counted(hands, "hand")}`;
  const limit = rules.max_hands ? `, or for ${counted(rules.max_hands, "hand")}` : "";
  return `Game to ${rules.target_score}${limit}`;
}

/** "To 100" or "4 hands", for beside a hand's number, which tells of any other limit. */
export function shortLength({ rules, fixed_hands: hands }) {
  return hands ? counted(hands, "hand") : `To ${rules.target_score}`;
}

export function outcome(view) {
  if (view.tournament_id) {
    if (view.phase === "abandoned") return "This table did not finish";
    return view.seats[view.you?.seat]?.resigned ? "You resigned" : "Every hand is played";
  }
  if (view.phase === "abandoned") return "The game was ended early";
  const winner = (seat, index) => {
    const { resigned } = view.seats[seat];
    if (resigned) return `${index === 0 ? "The" : "the"} bot playing for ${whom(view, seat)}`;
    return index === 0 ? who(view, seat) : whom(view, seat);
  };
  const names = listed(view.winners.map(winner));
  return view.winners.length > 1 ? `${names} shared the win` : `${names} won`;
}

function lettersOf(text) {
  return Array.from(letters.segment(text), ({ segment }) => segment);
}
