// The daily deals, the list of tournaments, and making one.

import { botLevels, ruleBook } from "../api/client.js";
import { createTournament, listTournaments, readTournament } from "../api/club.js";
import { serverNow } from "../api/http.js";
import { chosenRules } from "../home/house-rules.js";
import { unusualRules } from "../home/rule-words.js";
import { el } from "../lib/dom.js";
import { keepFresh } from "../lib/fresh.js";
import { currentPlayer, faultInName, playerToken, requirePlayer } from "../lib/player.js";
import { go, rewriteLink, tournamentLink, tournamentListLink } from "../lib/routes.js";
import { capitalised, counted, duration } from "../lib/words.js";
import {
  button,
  checkbox,
  field,
  forMembers,
  linkButton,
  segments,
  select,
} from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { hasDraft, keptForm, showFault } from "../ui/kept-form.js";
import { pagedList, redraw, row } from "../ui/lists.js";
import { box, section, showPage } from "./page.js";
import { closing, titleOf, tournamentScreen } from "./tournament.js";

const PAGE_SIZE = 20;
const LISTS = {
  open: { label: "Open", query: { status: "open" }, empty: "None is open. Make one!" },
  closed: { label: "Closed", query: { status: "closed" }, empty: "None has closed yet." },
  mine: { label: "Yours", query: { mine: true }, empty: "You have not made or entered any." },
};
const HOUR = 3600;
const OPEN_FOR = [HOUR, 3 * HOUR, 24 * HOUR, 72 * HOUR, 168 * HOUR, 720 * HOUR];

export async function screen(root, route, signal) {
  await currentPlayer(signal);
  if (route.id) {
    await tournamentScreen(root, route, signal);
    return;
  }
  const asked = route.parameters.get("show");
  let shown = Object.hasOwn(LISTS, asked) ? asked : "open";
  let daily = null;
  const list = pagedList({
    read: async (cursor) => {
      if (shown === "mine" && !playerToken()) return { tournaments: [], next_cursor: null };
      const query = { ...LISTS[shown].query, limit: PAGE_SIZE, cursor };
      const page = await listTournaments(playerToken(), query, signal);
      const isAbove = ({ id }) => shown === "open" && id === daily.id;
      return { ...page, tournaments: page.tournaments.filter((each) => !isAbove(each)) };
    },
    field: "tournaments",
    draw: (tournaments) => el("ul.games", tournaments.map(tournamentRow)),
    empty: () => LISTS[shown].empty,
  });
  const choice = segments({
    legend: "Show",
    name: "show",
    choices: Object.entries(LISTS).map(([kind, { label }]) => [kind, label]),
    chosen: shown,
    onChoose: (kind) => {
      shown = kind;
      rewriteLink(tournamentListLink(kind));
      return list.restart();
    },
  });
  const today = box();
  const show = async () => {
    daily = await readTournament(playerToken(), "daily", signal);
    redraw(
      today,
      el("h2", "The daily deals"),
      el("p.quiet", facts(daily).join(" · ")),
      linkButton("Open today’s deals", tournamentLink(daily.id), "primary"),
    );
    await list.refresh();
  };
  await show();
  const make = () => openMaking(signal);
  showPage(
    root,
    { title: "Tournaments" },
    el("p", "Everybody is dealt the same cards, and plays them against bots in their own time."),
    today,
    section(
      "More tournaments",
      choice,
      list.element,
      forMembers(button("Make a tournament", make)),
    ),
  );
  if (hasDraft("tournament")) await make();
  await keepFresh(show, signal);
}

function facts(tournament) {
  const { hands, entrants } = tournament;
  return [counted(hands, "hand"), counted(entrants, "entrant"), closing(tournament)];
}

function tournamentRow(tournament) {
  const { id, you, status } = tournament;
  return row({
    key: id,
    title: el("bdi", titleOf(tournament)),
    details: [you?.game_id && "Entered", ...facts(tournament)],
    actions: linkButton(status === "open" ? "Open" : "Results", tournamentLink(id)),
  });
}

async function openMaking(signal) {
  const [book, bots] = await Promise.all([ruleBook(signal), botLevels(signal)]);
  const rules = tournamentRules(book);
  const houseRules = unusualRules(rules, book);
  const name = el("input", { name: "name", maxlength: 64, dir: "auto", autofocus: true });
  const hands = { type: "number", name: "hands", value: 8, min: 1, required: true };
  const periods = OPEN_FOR.map((seconds) => [seconds, duration(seconds)]);
  const levels = bots.levels.map((level) => [level.name, capitalised(level.name)]);
  const fields = [
    field("Name", name),
    field("Hands", el("input", hands)),
    field("Closes in", select(periods, 168 * HOUR, { name: "seconds" })),
    field("Bots", select(levels, bots.default, { name: "bot_level" })),
    houseRules.length > 0 &&
      field("With my house rules", checkbox(false, { name: "house" }), houseRules.join(" · ")),
    field("List it here", checkbox(true, { name: "listed" }), "Otherwise it needs your link."),
  ];
  const create = async (values) => {
    showFault(name, faultInName(values.name));
    if (faultInName(values.name)) {
      name.focus();
      return;
    }
    const made = await createTournament(await requirePlayer(), {
      name: values.name,
      hands: Number(values.hands),
      closes_at: new Date(serverNow() + values.seconds * 1000).toISOString(),
      bot_level: values.bot_level,
      visibility: values.listed ? "public" : "unlisted",
      ...(values.house && { rules }),
    });
    go(tournamentLink(made.id));
  };
  openDialog("Make a tournament", keptForm("tournament", fields, "Make it", create));
}

/** The player's house rules, less those that the server says a tournament cannot have. */
function tournamentRules(book) {
  const isKept = ([name, value]) =>
    book.options[name]?.whole_game.every((refused) => refused !== "*" && refused !== `${value}`);
  return Object.fromEntries(Object.entries(chosenRules(book)).filter(isKept));
}
