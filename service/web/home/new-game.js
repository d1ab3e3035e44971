// "Play", the choices beside it, and inviting friends.

import { botLevels } from "../api/client.js";
import { startGame } from "../api/club.js";
import { el, fill } from "../lib/dom.js";
import { rememberName, requirePlayer } from "../lib/player.js";
import { go, tableLink } from "../lib/routes.js";
import { noteAdoption, saveCreated } from "../lib/saved-games.js";
import { changeSettings, settings } from "../lib/settings.js";
import { capitalised, duration } from "../lib/words.js";
import { button, checkbox, field, nameField, segments, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { hasDraft, keptForm } from "../ui/kept-form.js";
import { chosenRules, describeChanges, openHouseRules } from "./house-rules.js";

const USUAL_TARGETS = [100, 50];
const TURN_LIMITS = [
  ["", "No limit"],
  ...[30, 60, 300, 86_400].map((limit) => [limit, duration(limit)]),
];
// With one friend, they sit across the table.
const FRIENDS_SEATS = { 1: [2], 2: [1, 2], 3: [1, 2, 3] };

const chosenLevel = (bots) =>
  bots.levels.find(({ name }) => name === settings.level)?.name ?? bots.default;

/** `guest` is the profile of a player for whom the first of `openSeats` is kept. */
async function start(bots, { openSeats = [], guest, ...options }, signal) {
  const opponent = (seat) => {
    if (!openSeats.includes(seat)) return { kind: "bot", level: chosenLevel(bots) };
    return { kind: "open", for: seat === openSeats[0] ? guest?.public_id : undefined };
  };
  const seats = [{ kind: "human" }, ...[1, 2, 3].map(opponent)];
  const assistance = settings.noAssistance ? "off" : "allowed";
  const body = { rules: settings.rules, seats, assistance, ...options };
  const { game, tokens } = await startGame(await requirePlayer(), body, signal);
  saveCreated({ game, tokens }, 0);
  for (const token of [tokens.seats[0], tokens.host]) noteAdoption(game.id, token, true);
  go(tableLink(game.id));
}

export function newGamePanel(book, bots, signal) {
  const target = el("div");
  const changes = el("p.quiet.house-rules-note");
  const showRules = () => {
    fill(target, targetChoice(book));
    changes.textContent = describeChanges(book);
  };
  showRules();
  if (hasDraft("rules")) openHouseRules(book, showRules);
  if (hasDraft("invitation")) openInvitation();
  const onchange = ({ target }) => changeSettings({ noAssistance: target.checked });

  return el(
    "section.new-game.stack",
    { "aria-label": "New game" },
    button("Play", () => start(bots, {}, signal), { kind: "play" }),
    el("p.quiet.opponents", "against Ava, Ben and Cleo"),
    el("div.new-game-choices", target, levelChoice(bots, chosenLevel(bots))),
    assistanceField({ onchange }),
    el(
      "div.button-row",
      button("House rules", () => openHouseRules(book, showRules), { iconName: "sliders" }),
      button("Invite friends", () => openInvitation(), { iconName: "people" }),
    ),
    changes,
  );
}

function targetChoice(book) {
  const chosen = chosenRules(book).target_score;
  return segments({
    legend: "Game to",
    name: "target",
    choices: [...new Set([...USUAL_TARGETS, chosen])].map((score) => [score, `${score}`]),
    chosen,
    onChoose: (score) => changeSettings({ rules: { ...settings.rules, target_score: score } }),
  });
}

function levelChoice({ levels }, chosen) {
  const choice = segments({
    legend: "Bots",
    name: "level",
    choices: levels.map(({ name }) => [name, capitalised(name)]),
    chosen,
    onChoose: (level) => changeSettings({ level }),
  });
  choice.querySelectorAll("label").forEach((label, at) => (label.title = levels[at].description));
  return choice;
}

function assistanceField(attributes) {
  const input = checkbox(settings.noAssistance, attributes);
  return field("No assistance", input, "No hints, and no bot plays for you.");
}

/** With a `guest`'s profile, the table is private and keeps a seat for them. */
export function openInvitation(guest) {
  const fields = [
    guest && el("p.naming", "A seat is kept for ", el("bdi", guest.name ?? "them"), "."),
    nameField(settings.name),
    segments({
      legend: "Seats for friends (bots take the rest)",
      name: "friends",
      choices: Object.keys(FRIENDS_SEATS).map((count) => [count, count]),
      chosen: guest ? "1" : "3",
    }),
    field(
      "Time for a move",
      select(TURN_LIMITS, "", { name: "seconds" }),
      "Then a bot makes that move. You can pause.",
    ),
    assistanceField({ name: "unaided" }),
    !guest &&
      field("List in the lobby", checkbox(false, { name: "listed" }), "Anyone may join or watch."),
  ];
  const create = async ({ name, friends, seconds, unaided, listed }) => {
    await rememberName(name);
    const options = {
      assistance: unaided ? "off" : "allowed",
      turn_seconds: Number(seconds) || null,
      visibility: (guest && "private") || (listed ? "public" : "unlisted"),
    };
    return start(await botLevels(), { openSeats: FRIENDS_SEATS[friends], guest, ...options });
  };
  const form = keptForm(guest?.public_id ?? "invitation", fields, "Create the table", create);
  openDialog(guest ? "Invite to a private table" : "Invite friends", form);
}
