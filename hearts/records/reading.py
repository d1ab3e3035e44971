"""From the bytes of a file to records."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any

import orjson

from hearts.records import open_spiel, pbn
from hearts.records.inference import completed
from hearts.records.record import Draft, Record, fault, naming_players
from hearts.records.schema import RecordImportSchema
from hearts.records.transcript_reader import read_transcript
from hearts.rules.refusal import Refusal
from hearts.validation.loading import load

LARGEST_RECORD = 1024 * 1024

_SCHEMA = RecordImportSchema()
# A check box or an aside in braces is prose.
_JSON_START = re.compile(
    r'^[ \t]*+(?:\{(?!\w[^{}:"\n]*+\})|\[[\s\[]*+(?:[{"]|\](?! *+\w))|\[{9})', re.MULTILINE
)
_ARCHIVE_START = re.compile(r'\s*+\{\s*+"format":\s*+"hearts-archive/')
_ABOVE_AN_ARRAY = re.compile(r"(?>(?![ \t]*+[\[{]).*+\n)*+(?=[ \t]*+\[\s*+[\[{])")
_BETWEEN_RECORDS = re.compile(r"(?>[\s,\]`]|\[(?!\s*+\d))*+")

# A bad byte becomes a lone surrogate, which no real text holds, so it spoils only its own line.
_UNDECODABLE = "\udcff"
codecs.register_error("hearts-mark", lambda error: (_UNDECODABLE, getattr(error, "end", 0)))


def read_record(content: bytes) -> Record:
    """One record, in any of the formats, in UTF-8, UTF-16 or UTF-32."""
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        text = error.object[: error.start].decode(error.encoding) + _UNDECODABLE
    return parse_record(text)


def parse_record(text: str) -> Record:
    if _ARCHIVE_START.match(text):
        detail = "this is an archive from `hearts prune`, which can be verified but not imported"
        raise fault("", f"{detail}; import what `hearts export` writes")
    if len(text) > LARGEST_RECORD:
        raise fault("", f"a record may be at most {LARGEST_RECORD} characters long")
    if _UNDECODABLE in text:
        line = text.count("\n", 0, text.index(_UNDECODABLE)) + 1
        raise fault("", f"the text is not UTF-8 or UTF-16 (at line {line}); save it as UTF-8")
    text = text.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")
    start = None if pbn.TAG.search(text) else _JSON_START.search(text)
    draft = _read_json(text, start.start()) if start else read_transcript(text)
    if not (start or draft.hands or "format" in draft.data or (draft.data and not draft.assumed)):
        raise fault("", "this is neither a JSON record nor a transcript or a table of cards played")
    record: Record = load(
        _SCHEMA, draft.data if start else draft.data | {"hands": []}, "invalid_record"
    )
    rules = _stated(draft.data, "rules")
    if not rules:
        draft.assumed.append("No rules are given, so the standard ones were assumed.")
    if record.players is None:
        draft.assumed.append("No players are named.")
    record = record._replace(hands=draft.hands or record.hands, assumed=draft.assumed)
    cycle_stated = bool(rules and _stated(rules, "passing"))
    with naming_players(record):
        return completed(record, draft.first_number, cycle_stated=cycle_stated)


def _stated(data: dict[str, Any], name: str) -> Any:
    return next((value for key, value in data.items() if key.strip().lower() == name), None)


def _read_json(text: str, start: int) -> Draft:
    """The JSON from `start` on. Any text around it is read as a transcript's would be."""
    end = max(text.rfind("}"), text.rfind("]"), start) + 1
    try:
        # Lines above are blanked rather than cut, to keep the line numbers in an error right.
        data = orjson.loads("\n" * text.count("\n", 0, start) + text[start:end])
    except orjson.JSONDecodeError as error:
        raise Refusal("malformed_json", f"The record is not valid JSON: {error}.") from error
    if isinstance(data, list) and data:
        if len(data) > 1:
            detail = f"this is an array of {len(data)} records, and an import makes one game"
            raise fault("", f"{detail}; send each by itself, or use `hearts import`")
        [data] = data
    if not (text[:start] + text[end:]).strip() or not isinstance(data, dict):
        return Draft(data, [])
    around = read_transcript(text[:start] + "\n" * text.count("\n", start, end) + text[end:])
    for name, said in around.data.items():
        stated = data.setdefault(name, said)
        is_part = isinstance(stated, dict) and isinstance(said, dict) and stated | said == stated
        if stated != said and not is_part:
            raise fault("", f"the text around the JSON gives other {name} than the JSON does")
    if around.hands:
        raise fault("", "there are cards both in the JSON and in the text around it")
    return Draft(data, around.assumed)


def record_texts(file: IO[bytes]) -> Iterator[tuple[int | None, str]]:
    """Each record of a file, with the line where it starts if the file may hold many."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    encoding = json.detect_encoding(buffered.peek(4)[:4])
    with io.TextIOWrapper(buffered, encoding, errors="hearts-mark") as text:
        head = text.read(LARGEST_RECORD + 1)
        first_lines = head.split("\n", 100)[:100]
        if start := _ABOVE_AN_ARRAY.match(head):
            yield from ((n, start[0] + item) for n, item in _array_items(head, start.end(), text))
        elif any(map(_is_whole_record, first_lines)) or sum(map(_is_history, first_lines)) > 1:
            pieces = chain(io.StringIO(head), iter(lambda: text.readline(LARGEST_RECORD), ""))
            started, title = False, ""
            for number, line in enumerate(_bounded_lines(pieces), start=1):
                started = started or "{" in line or '":' in line or _is_history(line)
                if not started:
                    title += line
                elif line.strip() not in ("", "```"):
                    yield number, title + line.strip().lstrip("\ufeff")
        else:
            yield None, head


def _is_whole_record(line: str) -> bool:
    line = line.strip()
    return line.startswith("{") and line.endswith("}") and '"hands"' in line.lower()


def _is_history(line: str) -> bool:
    return len(open_spiel.actions_in(line)) >= open_spiel.SHORTEST


def _bounded_lines(pieces: Iterable[str]) -> Iterator[str]:
    """Lines, where one that is too long keeps only enough to be refused."""
    line = ""
    for piece in pieces:
        line = (line + piece)[: LARGEST_RECORD + 2]
        if piece.endswith("\n"):
            yield line
            line = ""
    yield line


def _array_items(text: str, at: int, rest: IO[str]) -> Iterator[tuple[int, str]]:
    """The records of a JSON array of any length, up to and with the first that is not JSON."""
    line, depth, decoder = text.count("\n", 0, at) + 1, 0, json.JSONDecoder()
    while True:
        if len(text) - at <= LARGEST_RECORD and (more := rest.read(2 * LARGEST_RECORD)):
            text, at = text[at:] + more, 0
        if at == len(text):
            break
        if (between := _BETWEEN_RECORDS.match(text, at)) and between[0]:
            piece = between[0]
            depth += piece.count("[") - piece.count("]")
        else:
            try:
                piece = text[at : decoder.raw_decode(text, at)[1]]
            except (ValueError, RecursionError):
                yield line, "[" + text[at : at + LARGEST_RECORD - 1]
                return
            yield line, piece
        line, at = line + piece.count("\n"), at + len(piece)
    if depth:
        yield line, "[{"  # The file was cut short, and this is refused as JSON that ends early.
