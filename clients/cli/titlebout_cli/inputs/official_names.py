"""Finds the officials that a command names, in its files or on its server."""

from collections.abc import Sequence
from typing import Any

from titlebout import TitleBoutError
from titlebout.v1.rosters_pb2 import Officials
from titlebout_cli.backends.access import Remote
from titlebout_cli.backends.in_process import listing_faults
from titlebout_cli.backends.selection import backend
from titlebout_cli.failures import note
from titlebout_engine import Refusal
from titlebout_engine.files import read_officials
from titlebout_engine.rosters import find_official
from titlebout_server.codec.cards import officials_message
from titlebout_server.settings import Limits


def officials_from(
    paths: Sequence[str] | None, encoding: str | None, server: Remote | None, warns: bool = True
) -> Officials:
    def warn(text: str) -> None:
        if warns:
            note(f"warning: {text}")

    if server and not paths:
        with backend(server) as client:
            return client.officials()
    with listing_faults():
        found = read_officials(paths or (), Limits.max_text, warn, encoding or "")
    return officials_message(found)


def named(officials: Officials, role: str, flag: str, words: Sequence[str], name: str) -> Any:
    """The person whom a flag names, from the list `role`, in place of one of its `words`."""
    if isinstance(found := official(officials, role, words, name), str):
        raise TitleBoutError(f"{flag}: {found}")
    return found


def official(officials: Officials, role: str, words: Sequence[str], name: str) -> Any:
    """The person, or else what is wrong with the name."""
    people = getattr(officials, role)
    cause = f"{name!r} is none of these, and there are no {role} from --officials"
    if people:
        try:
            return people[find_official([person.name for person in people], name)]
        except Refusal as refusal:
            cause = refusal.faults[0].message
    return f"must be one of {', '.join(words)}, or a name; {cause}"
