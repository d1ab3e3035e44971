from contextlib import ExitStack

import pytest

from tests.support.receiver import Receiver


@pytest.fixture
def receive():
    with ExitStack() as stack:
        yield lambda *answer: stack.enter_context(Receiver(*answer))
