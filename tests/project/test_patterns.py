"""Python before 3.11.5, such as Debian 12's, can match `(?:…)*+` wrongly, but not `(?>…)*+`."""

import re

from tests.support.tools import ROOT

REPEAT = re.compile(r"(?:[*+?]|\{+[\d,]+\}+)\+")
MARKS = re.compile(r"\\.|\(\?>|[()]")


def has_unsafe_group(source):
    opened = []
    for mark in MARKS.finditer(source):
        if mark[0][0] == "(":
            opened.append(mark[0])
        elif mark[0] == ")" and opened and opened.pop() == "(" and REPEAT.match(source, mark.end()):
            return True
    return False


def test_a_group_that_repeats_possessively_is_atomic():
    assert has_unsafe_group(r"(?:a(?>b)\)c)*+")
    assert not has_unsafe_group("(?>a(?:b)c)++")
    sources = [path for package in ("hearts", "service") for path in (ROOT / package).rglob("*.py")]
    assert [path for path in sources if has_unsafe_group(path.read_text())] == []
