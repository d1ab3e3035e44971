"""Load, decide, append; on losing a race, load and decide again."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from hearts.pacing import taking_turns
from hearts.rules.refusal import Refusal
from service import metrics
from service.games.caller import Profile
from service.games.codec import NewerData
from service.games.draft import Draft
from service.games.repository import Repository
from service.games.state import GameState
from service.games.tokens import new_id
from service.store.errors import Conflict, Unavailable
from service.store.rows import Receipt

MOST_ATTEMPTS = 50


def amend(
    repository: Repository,
    game_id: str,
    edit: Callable[[Draft], None],
    *,
    if_readable: bool = False,
) -> GameState | None:
    """A change that no request waits on for a reply. `if_readable` passes over a damaged game."""
    for _ in range(MOST_ATTEMPTS):
        try:
            draft = Draft(repository.load(game_id))
        except (Refusal, NewerData):
            if if_readable:
                return None
            raise
        edit(draft)
        if draft.is_empty or commit(repository, draft):
            return draft.state
    raise Unavailable("This game is changing too fast.")


def amend_readable(
    repository: Repository, game_ids: Iterable[str], edit: Callable[[Draft], None]
) -> None:
    """`amend` for a few games, which share one commit unless another writer comes first."""
    drafts = []
    for game_id in taking_turns(sorted(game_ids)):  # One order, so that nodes cannot deadlock.
        with suppress(Refusal, NewerData):
            drafts.append(Draft(repository.load(game_id)))
    for draft in drafts:
        edit(draft)
    changed = [draft for draft in drafts if not draft.is_empty]
    if changed and not commit(repository, *changed):
        for draft in taking_turns(changed):
            amend(repository, draft.base.id, edit, if_readable=True)


def look_up_players(repository: Repository, draft: Draft) -> None:
    """Gives a draft the profiles of those who are new to its game."""
    roster = draft.state.roster
    if roster is draft.base.roster and not draft.is_new:
        return
    if missing := roster.player_ids - roster.profiles.keys():
        found = repository.players.profiles(missing)
        for seat in roster.seats:
            if seat.player_id in missing and seat.player_id not in found:
                # With no name, since a seat's belongs to its game, and is deleted with it.
                found[seat.player_id] = made = Profile(seat.player_id, new_id())
                draft.also(partial(repository.players.add, made))
        profiles = {**roster.profiles, **found}
        draft.state = draft.state._replace(roster=roster._replace(profiles=profiles))


def commit(repository: Repository, *drafts: Draft, receipt: Receipt | None = None) -> bool:
    """Store the drafts together, or return False if another writer came first."""
    for draft in drafts:
        look_up_players(repository, draft)
    appends = [drafts[0].as_append(receipt), *[draft.as_append() for draft in drafts[1:]]]
    writes = [write for draft in drafts for write in draft.writes()]
    writes += filter(None, [add(d.base, d.state) for add in repository.with_commit for d in drafts])
    try:
        repository.log.commit(appends, writes)
    except Conflict:
        metrics.CONFLICTS.inc()
        return False
    for draft in drafts:
        repository.remember(draft.state)
        for notice in repository.on_commit:
            notice(draft.base, draft.state)
        metrics.EVENTS_APPENDED.inc(len(draft.entries))
        if draft.is_new:
            metrics.GAMES_CREATED.inc()
    # Last, so that this process's own readers already have the news when it comes round.
    repository.log.announce(appends)
    return True
