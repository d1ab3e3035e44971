"""From the bytes of a file to records."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO

import orjson

from service.records.record import Record, fault
from service.records.schema import RecordImportSchema
from service.records.transcript_reader import read_transcript
from service.rules.refusal import Refusal
from service.validation.loading import load

LARGEST_RECORD = 1024 * 1024

_SCHEMA = RecordImportSchema()
_JSON_START = re.compile(r'^[ \t]*(?:\{|\[\s*[\[{\]"\d])', re.MULTILINE)
_WHOLE_RECORD_LINE = re.compile(r'\s*\{.*"hands".*\}\s*$', re.IGNORECASE)

# A bad byte becomes a lone surrogate, which no real text holds, so it spoils only its own line.
_UNDECODABLE = "\udcff"
codecs.register_error("hearts-mark", lambda error: (_UNDECODABLE, getattr(error, "end", 0)))


def read_record(content: bytes) -> Record:
    """One record, as JSON or as a transcript, in UTF-8, UTF-16 or UTF-32."""
    return parse_record(content.decode(json.detect_encoding(content), "hearts-mark"))


def parse_record(text: str) -> Record:
    if len(text) > LARGEST_RECORD:
        raise fault("", f"a record may be at most {LARGEST_RECORD} characters long")
    if _UNDECODABLE in text:
        line = text.count("\n", 0, text.index(_UNDECODABLE)) + 1
        raise fault("", f"the text is not UTF-8 or UTF-16 (at line {line}); save it as UTF-8")
    text = text.rstrip().removesuffix("```")  # Pasted from a chat; the opening fence is a title.
    start = _JSON_START.search(text)
    if start is None:
        data = read_transcript(text)
    else:
        try:
            # Title lines are blanked rather than cut, to keep the line numbers in an error right.
            data = orjson.loads("\n" * text.count("\n", 0, start.start()) + text[start.start() :])
        except orjson.JSONDecodeError as error:
            raise Refusal("malformed_json", f"The record is not valid JSON: {error}.") from error
    record: Record = load(_SCHEMA, data, "invalid_record")
    return record


def record_texts(file: IO[bytes]) -> Iterator[tuple[int | None, str]]:
    """Each record of a file: in JSON Lines each line with its number, else the whole as one."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    encoding = json.detect_encoding(buffered.peek(4)[:4])
    with io.TextIOWrapper(buffered, encoding, errors="hearts-mark") as text:
        lines = _bounded_lines(text)
        first_lines = list(islice(lines, 100))
        if not any(_WHOLE_RECORD_LINE.match(line) for line in first_lines):
            yield None, "".join(first_lines) + text.read(LARGEST_RECORD + 1)
            return
        started = False
        for number, line in enumerate(chain(first_lines, lines), start=1):
            started = started or "{" in line or '"' in line
            if started and line.strip():
                yield number, line.strip().lstrip("\ufeff")


def _bounded_lines(text: IO[str]) -> Iterator[str]:
    """Lines, where one that is too long keeps only enough to be refused."""
    while line := text.readline(LARGEST_RECORD + 2):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(LARGEST_RECORD)
        yield line
