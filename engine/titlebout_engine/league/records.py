"""What a league knows. It is all plain data, so a caller can store it and give it back."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from titlebout_engine.league.entries import BoutResult, FighterName

# Ratings that differ only by the order of their sums are level.
_LEVEL_DIGITS = 6


class Elo(NamedTuple):
    first_rating: float = 1500.0
    most_at_stake: float = 32.0
    # A lead of so many points makes the odds ten to one.
    tenfold_lead: float = 400.0


@dataclass(slots=True)
class FighterRecord:
    name: str
    nickname: str
    rating: float
    wins: int = 0
    losses: int = 0
    draws: int = 0
    no_contests: int = 0
    stoppages: int = 0
    # A letter for each of the last bouts, the latest last.
    form: str = ""
    # That of his latest bout that had one.
    division: str = ""
    retired: bool = False
    former_names: tuple[FighterName, ...] = ()
    # Whether his name has only been typed, so that a card may yet spell it better.
    is_typed: bool = False

    @property
    def who(self) -> FighterName:
        return FighterName(self.name, self.nickname)


class Reign(NamedTuple):
    champion: FighterName
    beat: FighterName
    file: str = ""
    defences: int = 0
    # "lost", "vacated" or "retired", once it is over.
    ended: str = ""
    start_date: str = ""
    end_date: str = ""

    def days(self, today: str) -> int | None:
        """Its length, up to `today` if it is not over. None without the dates."""
        end = self.end_date if self.ended else today
        if not (self.start_date and end):
            return None
        return (date.fromisoformat(end) - date.fromisoformat(self.start_date)).days


class TitleLine(NamedTuple):
    title: str
    reigns: tuple[Reign, ...] = ()

    @property
    def holder(self) -> FighterName | None:
        return self.reigns[-1].champion if self.reigns and not self.reigns[-1].ended else None


class LeagueStandings(NamedTuple):
    # By rating, the best first.
    fighters: tuple[FighterRecord, ...] = ()
    titles: tuple[TitleLine, ...] = ()
    bouts: int = 0
    # That of the latest entry that had one.
    date: str = ""

    def places(self) -> list[int | None]:
        """Each fighter's place in his division. Equals share one, and the retired have none."""
        counts: Counter[str] = Counter()
        first_with: dict[tuple[str, float], int] = {}
        places: list[int | None] = []
        for each in self.fighters:
            if each.retired:
                places.append(None)
                continue
            counts[each.division] += 1
            level = each.division, round(each.rating, _LEVEL_DIGITS)
            places.append(first_with.setdefault(level, counts[each.division]))
        return places

    def active(self) -> "LeagueStandings":
        """Without the retired and the reigns that are over, so that it does not grow with time."""
        return self._replace(
            fighters=tuple(replace(each) for each in self.fighters if not each.retired),
            titles=tuple(
                TitleLine(line.title, line.reigns[-1:] if line.holder else ())
                for line in self.titles
            ),
        )


class RecordedBout(NamedTuple):
    """A bout as one of its fighters saw it."""

    result: BoutResult
    opponent: FighterName
    # A letter, as in his form.
    outcome: str
    rating_before: float
    rating_after: float
