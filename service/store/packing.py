"""The compact form of an ended log. Stored packs must open in every later release.

The log's last event stays a row of `events`, where it holds the game's place in the feed.
"""

import math
import struct
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import orjson

from service.store import clock
from service.store.chain import link
from service.store.rows import EventRow, as_event_row

GAME_ENDED = "game_ended"
EVENTS_IN_A_PACK = 1024
EVENTS_TO_AN_ANCHOR = 64
HASH_BYTES = 32
CHECK_BYTES = 2


class Pack(NamedTuple):
    first_seq: int
    last_seq: int
    ended_at: str
    """The time of the log's last event."""
    anchors: bytes
    """The hash before every 64th event, from which the others are worked out again."""
    checks: bytes
    """The start of each event's hash, by which an audit names one that was changed."""
    body: bytes
    """zlib of which distinct event each is, the milliseconds between them, and those as JSON."""


def packed(previous_hash: bytes, rows: Sequence[EventRow], ended_at: str) -> Pack:
    contents = [(row.type, row.actor_kind, row.actor_seat, row.data, row.format) for row in rows]
    distinct = sorted(set(contents), key=repr)  # Like beside like, for zlib.
    numbers = {content: number for number, content in enumerate(distinct)}
    times = [0, *[clock.as_ms(row.at) for row in rows]]
    gaps = [later - earlier for earlier, later in pairwise(times)]
    parts = [*_planes([numbers[each] for each in contents]), *_planes(gaps), orjson.dumps(distinct)]
    stream = zlib.compressobj()
    # A block for each part, since each has its own commonest bytes.
    body = b"".join([stream.compress(part) + stream.flush(zlib.Z_BLOCK) for part in parts])
    hashes = [row.hash for row in rows]
    return Pack(
        first_seq=rows[0].seq,
        last_seq=rows[-1].seq,
        ended_at=ended_at,
        anchors=b"".join([previous_hash, *hashes[:-1]][::EVENTS_TO_AN_ANCHOR]),
        checks=b"".join([digest[:CHECK_BYTES] for digest in hashes]),
        body=body + stream.flush(),
    )


def unpacked(pack: Pack, after: int, through: int) -> list[EventRow]:
    """An event that was changed, or cannot be read, has a hash that no audit accepts."""
    if not _has_bounds(pack):
        return []  # As rows that were removed.
    seqs = range(max(after + 1, pack.first_seq), min(through, pack.last_seq) + 1)
    skipped = seqs.start - pack.first_seq
    start = skipped - skipped % EVENTS_TO_AN_ANCHOR
    try:
        return list(_rows(pack, range(start, skipped + len(seqs))))[skipped - start :]
    except (zlib.error, struct.error, OSError, ArithmeticError, LookupError, TypeError, ValueError):
        return [_unreadable(pack, seq) for seq in seqs]


def _has_bounds(pack: Pack) -> bool:
    """SQLite lets a column hold a value of any type."""
    first, last = pack.first_seq, pack.last_seq
    return type(first) is type(last) is int and 0 < first <= last < first + EVENTS_IN_A_PACK


def _unreadable(pack: Pack, seq: int) -> EventRow:
    return EventRow(seq, "", str(pack.ended_at), "", None, "", 0, b"")


def _rows(pack: Pack, places: range) -> Iterator[EventRow]:
    first_seq, last_seq, _, anchors, checks, body = pack
    count = last_seq - first_seq + 1
    sizes = HASH_BYTES * math.ceil(count / EVENTS_TO_AN_ANCHOR), CHECK_BYTES * count
    if not type(anchors) is type(checks) is bytes or (len(anchors), len(checks)) != sizes:
        raise ValueError
    distinct, numbers, times = _opened(body, count)
    time, at, digest = None, "", b""
    for place in places:
        if not place % EVENTS_TO_AN_ANCHOR:
            digest = anchors[place // EVENTS_TO_AN_ANCHOR * HASH_BYTES :][:HASH_BYTES]
        if time != times[place]:
            at = clock.as_text(time := times[place])
        seq, (type_, kind, seat, data, format_) = first_seq + place, distinct[numbers[place]]
        is_typed = type(type_) is type(kind) is type(data) is str and type(format_) is int
        if not is_typed or not (seat is None or type(seat) is int):
            yield _unreadable(pack, seq)
            continue
        digest = link(digest, seq, type_, at, kind, seat, data)
        check = checks[place * CHECK_BYTES : (place + 1) * CHECK_BYTES]
        stored = digest if digest[:CHECK_BYTES] == check else check
        yield as_event_row((seq, type_, at, kind, seat, data, format_, stored))


@lru_cache(maxsize=4)  # One request often reads a game several times.
def _opened(body: bytes, count: int) -> tuple[Any, Sequence[int], Sequence[int]]:
    raw, size = zlib.decompress(body), 8 * count
    numbers, gaps = _from_planes(raw[:size], count), _from_planes(raw[size:], count)
    return orjson.loads(raw[2 * size :]), numbers, list(accumulate(gaps))


def _planes(values: Sequence[int]) -> list[bytes]:
    """Every value's lowest byte, then every next one, up to 8. Most planes are all zeros."""
    raw = struct.pack(f"<{len(values)}q", *values)
    return [raw[plane::8] for plane in range(8)]


def _from_planes(planes: bytes, count: int) -> Sequence[int]:
    raw = bytearray(8 * count)
    for plane in range(8):
        raw[plane::8] = planes[plane * count : (plane + 1) * count]
    return struct.unpack(f"<{count}q", raw)
