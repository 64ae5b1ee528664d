"""What a league is told: the results of bouts, and what happens outside the ring.

A date is ISO 8601 text, such as "1980-06-01", or "" if it is not known.
"""

from typing import NamedTuple

from titlebout_engine.ring.bout_terms import Method
from titlebout_engine.ring.calls import Winner
from titlebout_engine.validation.terms import Term

WITHOUT_WINNER = frozenset([Method.DRAW, Method.TECHNICAL_DRAW, Method.NO_CONTEST])


class FighterName(NamedTuple):
    name: str
    nickname: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.nickname})" if self.nickname else self.name


class BoutResult(NamedTuple):
    red: FighterName
    blue: FighterName
    winner: Winner
    method: Method
    date: str = ""
    titles: tuple[str, ...] = ()
    division: str = ""
    # Names that a person typed are matched loosely. Those from cards are matched but for case.
    is_typed: bool = False
    # Where it stands, for messages.
    file: str = ""
    row: int = 0


class AnnouncementKind(Term):
    RETIRES = 1
    COMES_BACK = 2
    VACATES = 3
    RENAMED = 4


class Announcement(NamedTuple):
    """News of a fighter who has a record."""

    kind: AnnouncementKind
    fighter: FighterName
    date: str = ""
    # Those that he vacates; without any, all that he holds.
    titles: tuple[str, ...] = ()
    # A blank part stays as it was.
    new_name: FighterName = FighterName("")
    file: str = ""
    row: int = 0


LeagueEntry = BoutResult | Announcement
