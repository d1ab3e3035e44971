"""One request, in the terms that the use cases take."""

import codecs
import hmac
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import parse_qsl
from wsgiref.types import WSGIEnvironment

import orjson

from service.api.limits import Limits
from service.games.access import Caller, Credentials, identify, identify_anywhere
from service.games.hearts import Hearts
from service.games.retries import KEY_POINTER, Ask, retry_for
from service.games.table import Table
from service.rules.refusal import Refusal, invalid

LARGEST_BODY = 1024 * 1024
LONGEST_KEY = 255
MOST_PARAMETERS = 20

_BEARER = re.compile(r"bearer +([!-~]+) *", re.IGNORECASE)


class Call:
    __slots__ = ("_limits", "content", "credentials", "environ", "game_id", "hearts")

    def __init__(
        self, hearts: Hearts, limits: Limits, environ: WSGIEnvironment, game_id: str
    ) -> None:
        self.hearts = hearts
        self.environ = environ
        self.game_id = game_id
        self.credentials = Credentials()
        self.content: Any = {}
        """The body, as bytes or as parsed JSON."""
        self._limits = limits

    def authenticate(self) -> None:
        header = self.environ.get("HTTP_AUTHORIZATION")
        bearer = _BEARER.fullmatch(header) if header else None
        if header and not bearer:
            raise Refusal("invalid_token", "Send the token as `Authorization: Bearer TOKEN`.")
        self.present(bearer[1] if bearer else None)
        self.spend("requests")
        if (seat := self.environ.get("HTTP_HEARTS_SEAT")) is not None:
            if not self.credentials.is_operator:
                raise Refusal("forbidden", "Only the operator key may send Hearts-Seat.")
            if seat not in ("0", "1", "2", "3"):
                raise invalid("/Hearts-Seat", "Hearts-Seat must be 0, 1, 2 or 3.")
            self.credentials = self.credentials._replace(acting_seat=int(seat))

    def present(self, token: str | None) -> None:
        key = self.hearts.settings.operator_key
        is_operator = bool(key and token and hmac.compare_digest(key.encode(), token.encode()))
        self.credentials = Credentials(token, is_operator)

    def table(self) -> tuple[Table, Caller]:
        table = self.hearts.tables.load(self.game_id)
        return table, identify(table, self.credentials)

    def caller(self) -> Caller:
        """For routes that name no game."""
        return identify_anywhere(self.hearts.tables, self.credentials)

    def require_access(self, caller: Caller) -> None:
        if not self.hearts.settings.open_access:
            caller.require_operator()

    def ask(self) -> Ask:
        key = self.environ.get("HTTP_IDEMPOTENCY_KEY")
        if key is None:
            return Ask(self.credentials)
        if not 0 < len(key) <= LONGEST_KEY:
            raise invalid(KEY_POINTER, f"An Idempotency-Key has 1 to {LONGEST_KEY} characters.")
        body = self.content
        if not isinstance(body, bytes):
            body = orjson.dumps(body, option=orjson.OPT_SORT_KEYS)
        path = self.environ["PATH_INFO"]
        return Ask(self.credentials, retry_for(self.credentials, self.game_id, path, key, body))

    @property
    def _address(self) -> str | None:
        return None if self.credentials.is_operator else self.environ.get("REMOTE_ADDR", "")

    def spend(self, allowance: str) -> None:
        self._limits.spend(self._address, allowance)

    def begin_wait(self) -> Callable[[], None]:
        return self._limits.begin_wait(self._address)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        end_wait = self.begin_wait()
        try:
            yield
        finally:
            end_wait()

    def read_parameters(self) -> dict[str, str]:
        query = self.environ["QUERY_STRING"].encode("latin-1").decode(errors="replace")
        try:
            pairs = parse_qsl(query, keep_blank_values=True, max_num_fields=MOST_PARAMETERS)
        except ValueError as error:
            raise invalid("", f"A URL may have {MOST_PARAMETERS} parameters.") from error
        parameters = dict(pairs)
        for name, value in pairs:
            if parameters[name] != value:
                raise invalid(f"/{name[:80]}", "This parameter is given twice.")
        return parameters

    def read_bytes(self, largest: int = LARGEST_BODY) -> bytes:
        declared = self.environ.get("CONTENT_LENGTH", "")
        length = int(declared[:18]) if declared.isdecimal() else None
        if length is None and not self.environ.get("wsgi.input_terminated"):
            length = 0
        if length is None or length <= largest:
            try:
                body: bytes = self.environ["wsgi.input"].read(
                    largest + 1 if length is None else length
                )
            except OSError as error:
                raise _cut_short() from error
            if len(body) < (length or 0):
                raise _cut_short()
            if len(body) <= largest:
                self.content = body
                return body
        raise Refusal("too_large", f"The body may be at most {largest:,} bytes.")

    def read_json(self) -> Any:
        body = self.read_bytes().removeprefix(codecs.BOM_UTF8).strip()
        try:
            self.content = orjson.loads(body) if body else {}
        except orjson.JSONDecodeError as error:
            raise Refusal("malformed_json", f"The body is not valid JSON: {error}.") from error
        return self.content


def _cut_short() -> Refusal:
    return Refusal("malformed_json", "The body broke off before its end.")
