"""Games stored in bulk, through the engine but without HTTP."""

from benchmarks.traffic import lowest_command
from service.games import creation
from service.games.access import OPERATOR, Caller
from service.games.committing import commit
from service.games.draft import Draft
from service.games.retries import Ask
from service.games.table import Actor
from service.rules.options import Rules

PEOPLE = [creation.Sitter("human")] * 4
BATCH = 100


def played(hearts, rules, done, **options):
    """A new game's draft, played until `done`, and its seats' tokens."""
    made = creation.new_game(hearts, Ask(OPERATOR), Caller("operator"), rules, PEOPLE, **options)
    draft = Draft(made.table)
    while draft.table.game.awaited and not done(draft.table):
        move = lowest_command(draft.table.game)
        draft.run(move, Actor("player", move.seat))
        draft.deal_if_due()
    return draft, creation.issued_tokens(made)["seats"]


def store_games(hearts, count, rules=Rules(max_hands=1)):  # noqa: B008
    """Finished public games."""
    for _ in range(count // BATCH):
        drafts = [
            played(hearts, rules, lambda _: False, visibility="public")[0] for _ in range(BATCH)
        ]
        commit(hearts.tables, *drafts)
