"""API keys: where they come from, and whether a call has one."""

import hashlib
import hmac
import re
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path
from typing import Any

from titlebout_engine import Reason, Refusal
from titlebout_server.settings import KEYS_VARIABLE, Access, StartError, read_setting

HeaderItems = Iterable[Any]
# Raises `Refusal` for a caller without a credential.
Guard = Callable[[HeaderItems], Awaitable[object]]

KEY_HEADERS = ("authorization", "x-api-key")

_FILE_FLAG = "--api-keys-file"
_KEY = re.compile(r"((?![\"',])[!-~]){16,256}")
_KEY_RULE = "a key is 16 to 256 visible ASCII characters, without quotes or commas"
_COMMENT = re.compile(r"(^|\s)#.*")
# Every call is compared with each of them.
_MOST_KEYS = 1_000


class Keys:
    """Keeps only digests, whose equal length also lets them be compared in constant time."""

    def __init__(self, keys: Iterable[str]) -> None:
        keys = list(keys)
        if not all(map(_KEY.fullmatch, keys)):
            raise ValueError(f"api_keys must be a list of keys, and {_KEY_RULE}")
        if not 0 < len(set(keys)) <= _MOST_KEYS:
            raise ValueError(f"there must be 1 to {_MOST_KEYS} API keys, not {len(set(keys))}")
        self._digests = [*map(digest_of, set(keys))]

    def check(self, headers: Iterable[Any] | None) -> bytes:
        """The digest of the key among these names and values. Raises `Refusal` if none is ours."""
        if not (keys := offered(headers or ())):
            message = "this server needs an API key; send the header 'authorization: Bearer KEY'"
            raise Refusal.of(Reason.API_KEY_MISSING, "", message)
        if not (digest := self.find(keys)):
            raise Refusal.of(Reason.API_KEY_INVALID, "", "the API key is not one of this server's")
        return digest

    def find(self, keys: Iterable[str]) -> bytes | None:
        # A list, because a search would stop at the match.
        found = [
            one
            for one in map(digest_of, keys)
            for known in self._digests
            if hmac.compare_digest(one, known)
        ]
        return found[0] if found else None

    async def caller(self, headers: HeaderItems) -> bytes:
        return self.check(headers)


def digest_of(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="replace")).digest()


def offered(headers: HeaderItems) -> list[str]:
    """The keys or tokens that a call has."""
    given = dict(headers)
    authorization, plain = (given.get(name, "").strip() for name in KEY_HEADERS)
    scheme, _, token = authorization.partition(" ")
    return list(filter(None, [token.strip() if scheme.lower() == "bearer" else "", plain]))


def read_keys(access: Access) -> Keys | None:
    """The keys of the file and of the environment together. No error quotes one."""
    if access.api_keys is None and access.api_keys_file is None:
        return None
    keys = []
    if access.api_keys is not None:
        keys += _checked(KEYS_VARIABLE, "item", access.api_keys.replace(",", " ").split())
    if path := access.api_keys_file:
        keys += _checked(f"{_FILE_FLAG}: {path}", "line", key_lines(_FILE_FLAG, path))
    try:
        return Keys(keys)
    except ValueError as error:
        raise StartError(str(error)) from None


def key_lines(flag: str, path: Path) -> list[str]:
    """Each line of a file of keys, without its comment. Raises `StartError`."""
    from titlebout_engine.files import Unreadable, decoded

    try:
        text = decoded(read_setting(flag, path))
    except Unreadable:
        raise StartError(f"{flag}: {path} is not a text file") from None
    # Files that were joined have a byte order mark in the middle.
    return [_COMMENT.sub("", line).strip() for line in text.replace("\ufeff", "").split("\n")]


def _checked(source: str, unit: str, entries: list[str]) -> list[str]:
    for number, entry in enumerate(entries, 1):
        if entry and not _KEY.fullmatch(entry):
            raise StartError(f"{source}, {unit} {number}: {_KEY_RULE}")
    if not any(entries):
        raise StartError(f"{source} holds no key")
    return list(filter(None, entries))
