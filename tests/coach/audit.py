"""Read a reason back as a player would, claim by claim. One that no pattern reads is false."""

import random
import re
from collections import Counter
from dataclasses import replace

from hearts.bots.levels import choose
from hearts.coach.advice import advice_from
from hearts.coach.judgement import Judgement, at_a_glance, bounded
from hearts.rules.options import Rules
from hearts.rules.position import position_of
from tests.bots.hands import after, dealt, mixed_rules
from tests.coach.claims import PLAY
from tests.coach.detail_claims import DETAIL
from tests.coach.onlooker import Onlooker
from tests.coach.pass_claims import PASS
from tests.coach.wording import BAD_GRAMMAR, cards_in


def verdicts(game, cards, estimates, reason, detail=None):
    """The pattern that reads each claim, or the words if none does, and its truth."""
    at = Onlooker(game, estimates)
    is_one_sentence = len(reason) <= 120 and reason.index(".") == len(reason) - 1
    yield "grammar", is_one_sentence and not BAD_GRAMMAR.search(f"{reason} {detail}")
    for sentence in re.split(r"(?<=\.) ", detail) if detail else ():
        yield _verdict(DETAIL, (at, cards[0]), sentence[:-1])
    if game.phase == "passing":
        opening, words = reason[:-1].split(": ")
        yield "opening", cards_in(opening.removeprefix("Pass ")) == cards
        for part in words.removeprefix("it ").split(", and "):
            yield _verdict(PASS, (at, cards, [card for card in at.held if card not in cards]), part)
        return
    if "QS" in (*at.trick, *cards) and at.worst(*cards)[1]:
        yield "taking Q♠ is mentioned", re.search("Q♠|moon| out", reason)
    if forced := re.fullmatch(
        r"(\S+) is your only legal card(?:, and you (\w+) take .+)?.", reason
    ):
        is_taken = not forced[2] or at.worst(*cards)[1]
        is_sure = forced[2] != "will" or at.surely_wins(at.me, *cards)
        yield "forced", cards_in(forced[1]) == cards == at.legal and is_taken and is_sure
        return
    verb = "Lead" if not at.trick else "Play" if cards[0][1] == at.trick[0][1] else "Discard"
    opening, words = reason[:-1].split(": ")
    yield "opening", cards_in(opening.removeprefix(f"{verb} ")) == cards
    yield _verdict(PLAY, (at, *cards), words)


def _verdict(table, subject, words):
    for pattern, check in table.items():
        if found := pattern.fullmatch(words):
            return pattern.pattern, bool(check(*subject, *found.groups()))
    return words, False


def generated(seed):
    """Every position of a hand, each with a move: by any level, under any rules, at any score."""
    chance = random.Random(seed)
    rules = replace(mixed_rules(seed), max_hands=None) if seed % 2 else Rules()
    least = rules.target_score - chance.choice([8, 30, 100])
    totals = [chance.randrange(least, rules.target_score) for _ in range(4)]
    game, level = dealt(rules, seed, totals=totals), chance.choice(["random", "easy", "strong"])
    while game.awaited:
        position = position_of(game, game.awaited[0])
        cards = choose(position, level, seed)
        yield game, position, chance.choice([cards, choose(position, "random", seed)])
        game = after(game, cards)


def explained(position, cards, judge=at_a_glance):
    """Words for these cards with no estimates, and then for the judge's with its own."""
    for found in (Judgement(cards, {}), judge(position)):
        advice = advice_from(position, found, "strong")
        yield found.best, bounded(position, found), advice.reason, advice.detail


def audit(seeds, judge=at_a_glance):
    """How many positions there were, how often each claim was made, and the false ones."""
    positions, made, false = 0, Counter(), []
    for seed in seeds:
        for game, position, cards in generated(seed):
            positions += 1
            for said in explained(position, cards, judge):
                for pattern, is_true in verdicts(game, *said):
                    made[pattern] += 1
                    if not is_true:
                        false.append((*said[2:], pattern, position))
    return positions, made, false
