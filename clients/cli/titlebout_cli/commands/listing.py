"""Lists the one bout of `bout`, `play` or `table`, as a tournament lists its own."""

import hashlib
import shlex
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

import typer

from titlebout import TitleBoutError
from titlebout.v1 import tournament_service_pb2 as wire
from titlebout.v1.bouts_pb2 import Bout, Setup
from titlebout.v1.rosters_pb2 import RosterEntry
from titlebout_cli.flags.signatures import parameter, with_flags_for

Date = Annotated[
    str | None,
    typer.Option(
        "--date", metavar="DATE", help="Such as 1980-06-21, for the list; it sets the year."
    ),
]
_Paths = Annotated[
    list[str] | None, typer.Option(metavar="FILE", help="List the finished bout in this file.")
]
_Title = Annotated[
    str | None, typer.Option(metavar="NAME;...", help="The titles at stake, for --bouts-out.")
]
_Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a list of bouts.")]
_PARAMETERS = [
    parameter("bouts_out", _Paths),
    parameter("date", Date),
    parameter("title", _Title),
    parameter("overwrite", _Overwrite, False),
]
SAVED_YEAR = "the saved game's year"
# Enough to tell two bouts apart, and few enough that a corrected ending leaves them alone.
_OPENING_CARDS = 8


@dataclass
class Listing:
    bouts_out: list[str] | None
    date: str | None
    title: str | None
    overwrite: bool

    def check(self, params: dict[str, Any], year: int | None, source: str = "--year") -> int | None:
        """Refuses, before the bout, what could not be listed after it. Gives the bout's year."""
        if self.title is not None and not self.bouts_out:
            raise TitleBoutError("--title: needs --bouts-out, whose list holds it")
        if self.date is None and not self.bouts_out:
            return year
        from titlebout_cli.commands.tournament_run import Files, check_paths
        from titlebout_cli.inputs.billing import dated
        from titlebout_engine.files import TITLE_SEPARATOR, titles_of

        if not (self.title or "").isprintable():
            raise TitleBoutError("--title: must be one line of valid Unicode")
        title = TITLE_SEPARATOR.join(titles_of(self.title or ""))
        self._billing = dated(self.date, year, source)._replace(title=title)
        self._files = Files((), self.bouts_out or (), self.overwrite)
        check_paths(params, self._files)
        return self._billing.year or year

    @property
    def flags(self) -> str:
        """As they are typed again beside --resume."""
        pairs = [("--bouts-out", path) for path in self.bouts_out or ()]
        pairs += [("--date", self.date or ""), ("--title", self.title or "")] * bool(pairs)
        typed = "".join(f" {flag} {shlex.quote(value)}" for flag, value in pairs if value)
        return typed + " --overwrite" * self.overwrite

    def write(self, bout: Bout) -> None:
        if not self.bouts_out:
            return
        from titlebout_cli.reports import bouts_file
        from titlebout_cli.saves.destination import replacing

        setup, seed = bout.setup, _seed_of(bout.setup)
        entrants = [RosterEntry(fighter=setup.red), RosterEntry(fighter=setup.blue)]
        origin = wire.Tournament(seed=seed, expected_fingerprint=setup.fingerprint)
        listed = wire.TournamentBout(
            number=1, repeat=1, blue=1, seed=seed, winner=bout.winner, method=bout.method
        )
        listed.round = bout.round
        for card in bout.scorecards:
            listed.scorecards.add(red=card.red, blue=card.blue)
        start = wire.TournamentStart(tournament=origin, stages=[wire.Stage(name="Bout")])
        with replacing() as begin:
            for path in self.bouts_out:
                writer = bouts_file(path, entrants, begin)
                writer.begin(start, [self._billing])
                writer.add(wire.TournamentBouts(bouts=[listed]))
                writer.end()
            # Another run may have taken a name in the meantime.
            self._files.check_replaceable()


def _seed_of(setup: Setup) -> int:
    """Rankings know a bout that is listed twice by its seed. At a table, the cards give one."""
    if setup.HasField("seed"):
        return setup.seed
    return int.from_bytes(hashlib.sha256(bytes(setup.cards[:_OPENING_CARDS])).digest()[:8])


def with_listing_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Puts the flags in place of a command's keyword `listing`."""
    return with_flags_for("listing", command, _PARAMETERS, lambda given: Listing(**given))
