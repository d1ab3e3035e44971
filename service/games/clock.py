"""Time as the log writes it: RFC 3339 in UTC, to the millisecond."""

import time
from datetime import UTC, datetime


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def as_text(ms: int) -> str:
    return datetime.fromtimestamp(ms // 1000, UTC).isoformat()[:19] + f".{ms % 1000:03}Z"


def as_ms(text: str) -> int:
    return round(datetime.fromisoformat(text).timestamp() * 1000)
