// The page's addresses. They live in the fragment, which the browser never sends to a server.

const CLUB_PATH =
  /^\/(games|match|leaderboard|tournaments|study|hands|guide|me)(?:\/([\w-]+)(?:\/(\d{1,3}))?)?\/?$/;

export const homeLink = () => "#/";
export const tableLink = (id, token) => `#/game/${id}${query({ token })}`;

/** `seat` is the one through whose eyes the hand is seen. */
export function replayLink(id, hand, { move = null, seat = null } = {}) {
  return `#/replay/${id}/${hand}${query({ move: move || null, seat })}`;
}

export const gamesLink = () => "#/games";
/** The choice of a seat in an imported game. */
export const seatChoiceLink = (id) => linkTo("games", id);
export const quickMatchLink = (pool) => linkTo("match", pool);
export const leaderboardLink = (pool) => linkTo("leaderboard", pool);
/** Without an id, the list. With a hand's number, that hand at every table. */
export const tournamentLink = (id, hand) => linkTo("tournaments", id, hand);
export const tournamentListLink = (show) => `#/tournaments${query({ show })}`;
export const studyLink = () => "#/study";
export const handsLink = (filters = {}) => `#/hands${query(filters)}`;
export const guideLink = (theme) => linkTo("guide", theme);
/** With a player token, the link that signs another device in. */
export const playerLink = (token) => `#/me${query({ token })}`;
/** The question that such a link asks, once its token has left the address. */
export const signInLink = () => "#/me/sign-in";

export function absolute(link) {
  return new URL(link, location.href).href;
}

/** Null for an address that means nothing. */
export function currentRoute() {
  const [path, search] = location.hash.slice(1).split("?");
  const parameters = new URLSearchParams(search);
  if (path === "" || path === "/") return { screen: "home" };

  const table = path.match(/^\/game\/([\w-]+)\/?$/);
  if (table) {
    const token = parameters.get("token")?.match(/^[\w.-]+/)?.[0];
    return { screen: "table", id: table[1], token };
  }
  const club = path.match(CLUB_PATH);
  if (club) {
    const [, screen, id, hand] = club;
    return { screen, id, hand: hand && Number(hand), parameters };
  }
  const replay = path.match(/^\/replay\/([\w-]+)(?:\/(\d{1,3}))?\/?$/);
  if (!replay) return null;
  const seat = parameters.get("seat");
  return {
    screen: "replay",
    id: replay[1],
    hand: Number(replay[2] ?? 1),
    move: Number.parseInt(parameters.get("move"), 10) || 0,
    seat: /^[0-3]$/.test(seat) ? Number(seat) : null,
  };
}

export function go(link) {
  if (link === location.hash) reopenScreen();
  else location.hash = link;
}

export function reopenScreen() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

// `hashchange` comes a little after the address has changed.
let shownLink = location.hash;
addEventListener("hashchange", () => {
  shownLink = location.hash;
});

/** Changes the address, but neither the screen nor the Back button, unless it is being left. */
export function rewriteLink(link) {
  if (location.hash !== shownLink) return;
  history.replaceState(null, "", link);
  shownLink = location.hash;
}

function linkTo(...parts) {
  return `#/${parts.filter(Boolean).join("/")}`;
}

function query(values) {
  const given = Object.entries(values).filter(([, value]) => value !== null && value !== undefined);
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}
