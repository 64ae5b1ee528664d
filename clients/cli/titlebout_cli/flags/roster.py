"""The flags that say where a command's fighters come from."""

from collections.abc import Callable
from typing import Any

from titlebout import TitleBoutError
from titlebout_cli.flags import options
from titlebout_cli.flags.signatures import parameter, with_flags_for
from titlebout_cli.inputs import RosterSource

_PARAMETERS = [
    parameter("roster", options.RosterFile),
    parameter("sheet", options.SheetNames),
    parameter("encoding", options.Encoding),
]
NAMES = {each.name for each in _PARAMETERS}


def roster_source(path: str | None, sheets: list[str] | None, encoding: str | None) -> RosterSource:
    if path is None and sheets:
        raise TitleBoutError("--sheet: needs a roster file")
    return RosterSource(path, sheets or (), encoding or "")


def with_roster_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Puts the flags in place of a command's keyword `source`."""

    def gather(given: dict[str, Any]) -> RosterSource:
        return roster_source(*given.values())

    return with_flags_for("source", command, _PARAMETERS, gather)
