import re

from tests.coach.audit import audit, explained, generated, verdicts
from tests.coach.claims import PLAY
from tests.coach.detail_claims import DETAIL
from tests.coach.pass_claims import PASS


def test_no_claim_is_false_in_generated_positions():
    positions, made, false = audit(range(12))
    assert false == []
    assert positions > 600
    patterns = [*PLAY, *PASS, *DETAIL]
    assert sum(made[each.pattern] > 0 for each in patterns) > 0.6 * len(patterns)


def test_the_check_catches_a_wrong_count_or_seat():
    caught = []
    for seed in range(4):
        for game, position, chosen in generated(seed):
            for cards, estimates, reason, _ in explained(position, chosen):
                wrong = re.sub(r"(?<= )\d+(?=[ ,.])", lambda n: str(int(n[0]) ^ 1), reason, count=1)
                if wrong != reason:
                    found = verdicts(game, cards, estimates, wrong)
                    caught.append(not all(is_true for _, is_true in found))
    assert len(caught) > 40
    assert sum(caught) > 0.95 * len(caught)
