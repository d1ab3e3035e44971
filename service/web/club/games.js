// All of one's games, kept current.

import { gameRow, sortedGames } from "../home/game-rows.js";
import { MyGames } from "../home/my-games.js";
import { el } from "../lib/dom.js";
import { homeLink } from "../lib/routes.js";
import { invitationRow } from "../people/invitations.js";
import { forMembers } from "../ui/controls.js";
import { moreButton, redraw } from "../ui/lists.js";
import { section, showPage } from "./page.js";
import { seatChoiceScreen } from "./seat-choice.js";

const PAGE_SIZE = 20;

export async function screen(root, { id }, signal) {
  if (id) {
    await seatChoiceScreen(root, id, signal);
    return;
  }
  const lists = el("div.club-lists", el("p.quiet.working", "Finding your games…"));
  const list = (title, seats) =>
    seats.length > 0 && section(title, el("ul.games", seats.map(gameRow)));
  const show = ({ seats, invitations, hasMore }) => {
    const { live, ended } = sortedGames(seats);
    const start = el("span", el("a", { href: homeLink() }, "Start one"), ".");
    const none = el("p.empty", "No games yet. ", forMembers(start));
    const invited = invitations.map((each) => invitationRow(each, games));
    redraw(
      lists,
      invited.length > 0 && section("Invitations", el("ul.games", invited)),
      list("In play", live),
      list("Ended", ended),
      seats.length + invited.length === 0 && none,
    );
    more.hidden = !hasMore;
  };
  const games = new MyGames(PAGE_SIZE, show, signal);
  const more = moreButton(lists, () => games.more());
  more.hidden = true;
  showPage(root, { title: "Your games" }, lists, more);
  await games.follow();
}
