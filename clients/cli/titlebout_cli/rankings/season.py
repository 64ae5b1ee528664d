"""Keeps records, ratings and titles as the bouts of a season come in."""

from dataclasses import dataclass
from functools import lru_cache

from titlebout_engine.files import ListedBout
from titlebout_engine.ring.bout_terms import DECISIONS, Method

_FIRST_RATING = 1500.0
_MOST_AT_STAKE = 32
# A lead of so many points makes the odds ten to one.
_TENFOLD = 400
_FORM_BOUTS = 5
_NAMES_REMEMBERED = 4096


@dataclass(eq=False, slots=True)
class Fighter:
    name: str
    nickname: str
    rating: float = _FIRST_RATING
    wins: int = 0
    losses: int = 0
    draws: int = 0
    no_contests: int = 0
    stoppages: int = 0
    # A letter for each of the last bouts, the latest last.
    form: str = ""

    def book(self, score: float, method: Method, expected: float) -> None:
        if method is Method.NO_CONTEST:
            self.no_contests += 1
            letter, expected = "N", score
        elif score == 1:
            self.wins += 1
            self.stoppages += method not in DECISIONS
            letter = "W"
        elif score == 0:
            self.losses += 1
            letter = "L"
        else:
            self.draws += 1
            letter = "D"
        self.rating += _MOST_AT_STAKE * (score - expected)
        self.form = (self.form + letter)[-_FORM_BOUTS:]


@dataclass(slots=True)
class Reign:
    champion: Fighter
    beat: Fighter
    file: str
    defences: int = 0
    # "lost" or "vacated", once it is over.
    ended: str = ""


@dataclass
class Title:
    name: str
    reigns: list[Reign]

    @property
    def reign(self) -> Reign | None:
        return self.reigns[-1] if self.reigns and not self.reigns[-1].ended else None

    def contest(self, red: Fighter, blue: Fighter, bout: ListedBout, file: str) -> None:
        if self.reign and self.reign.champion not in (red, blue):
            self.reign.ended = "vacated"
        if bout.method is Method.NO_CONTEST:
            return
        winner, loser = {1.0: (red, blue), 0.0: (blue, red)}.get(bout.red_score, (None, None))
        if self.reign and self.reign.champion is not loser:
            self.reign.defences += 1
        elif winner and loser:
            if self.reign:
                self.reign.ended = "lost"
            self.reigns.append(Reign(winner, loser, file))


class Season:
    def __init__(self) -> None:
        self.files: list[str] = []
        self.bouts = 0
        self.titles: dict[str, Title] = {}
        self._fighters: dict[tuple[str, str], Fighter] = {}
        self._fighter = lru_cache(_NAMES_REMEMBERED)(self._find)

    def add(self, bout: ListedBout, file: str) -> bool:
        """Whether the bout counts, which it cannot if its fighters are not told apart."""
        red, blue = self._fighter(bout.red), self._fighter(bout.blue)
        if red is blue:
            return False
        self.bouts += 1
        expected = 1 / (1 + 10 ** ((blue.rating - red.rating) / _TENFOLD))
        red.book(bout.red_score, bout.method, expected)
        blue.book(1 - bout.red_score, bout.method, 1 - expected)
        if bout.title:
            title = self.titles.setdefault(bout.title.casefold(), Title(bout.title, []))
            title.contest(red, blue, bout, file)
        return True

    def ranked(self) -> list[Fighter]:
        return sorted(self._fighters.values(), key=lambda f: (-f.rating, f.name, f.nickname))

    def _find(self, names: tuple[str, str]) -> Fighter:
        key = names[0].casefold(), names[1].casefold()
        return self._fighters.get(key) or self._fighters.setdefault(key, Fighter(*names))
