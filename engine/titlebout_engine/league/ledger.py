"""Keeps records, ratings and titles as a league's entries come in."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from typing import Any, NamedTuple

from titlebout_engine.faults import FAULTS_SHOWN, Fault, Reason, Refusal, quoted
from titlebout_engine.league.entries import (
    WITHOUT_WINNER,
    Announcement,
    AnnouncementKind,
    BoutResult,
    FighterName,
    LeagueEntry,
)
from titlebout_engine.league.names import RecordIndex
from titlebout_engine.league.records import Elo, FighterRecord, LeagueStandings, RecordedBout
from titlebout_engine.league.titles import Titles
from titlebout_engine.ring.bout_terms import DECISIONS, Method
from titlebout_engine.ring.calls import Winner
from titlebout_engine.rosters.search import folded

_FORM_BOUTS = 5
_MOST_WARNINGS = 100
_DECISIONS = frozenset(DECISIONS)
# Reading an enum's member is slow enough to show in a long list.
_RED, _EVEN, _NO_CONTEST = Winner.RED, Winner.EVEN, Method.NO_CONTEST


class Ranked(NamedTuple):
    standings: LeagueStandings
    warnings: tuple[str, ...]


def rank(
    entries: Iterable[LeagueEntry], standings: LeagueStandings | None = None, elo: Elo | None = None
) -> Ranked:
    """The standings after the entries, which come in order of time. Raises `Refusal`.

    Entries give the same standings in one call as in many, each on the standings of the last.
    """
    league = League(standings, elo)
    warnings = league.add(entries)
    return Ranked(league.standings(), warnings)


class League:
    """`rank` for a caller with many batches, which spares copying the standings for each."""

    def __init__(
        self,
        standings: LeagueStandings | None = None,
        elo: Elo | None = None,
        keeps_bouts: bool = False,
    ) -> None:
        fighters, lines, self._bouts, self._date = standings or LeagueStandings()
        self._elo = elo or Elo()
        self._index = RecordIndex(map(copy, fighters))
        self.titles = Titles(lines)
        self._divisions = {each.division.casefold(): each.division for each in fighters}
        # What each name has meant: first those from cards, then the typed.
        self._meant: tuple[dict[FighterName, FighterRecord], ...] = ({}, {})
        self._warnings: list[str] = []
        self._at = 0
        self._keeps_bouts = keeps_bouts
        # By a record's id: each result, opponent and letter in turn, and every rating he has had.
        self._kept: defaultdict[int, tuple[list[Any], array[float]]]
        self._kept = defaultdict(lambda: ([], array("d", [self._elo.first_rating])))
        if keeps_bouts:
            self._kept |= {id(r): ([], array("d", [r.rating])) for r in self._index.records}

    def add(self, entries: Iterable[LeagueEntry]) -> tuple[str, ...]:
        """Gives warnings. After a `Refusal`, the league holds the entries that had no fault."""
        faults, self._warnings = [], []
        for self._at, entry in enumerate(entries):
            try:
                if entry.date and entry.date < self._date:
                    message = f"is dated {entry.date}, but comes after {self._date}"
                    raise _conflict(f"{message}; give the entries in order of time")
                if isinstance(entry, BoutResult):
                    self._book(entry)
                else:
                    self._announce(entry)
                self._date = entry.date or self._date
            except Refusal as refusal:
                faults.append(Fault(refusal.reason, self._place(entry), str(refusal)))
                if len(faults) > FAULTS_SHOWN:
                    break
        if faults:
            raise Refusal(faults)
        if (more := len(self._warnings) - _MOST_WARNINGS) > 0:
            self._warnings[_MOST_WARNINGS:] = [f"and {more:,} more"]
        return tuple(self._warnings)

    def standings(self) -> LeagueStandings:
        ranked = sorted(self._index.records, key=lambda r: (-r.rating, r.name, r.nickname))
        return LeagueStandings(
            tuple(map(copy, ranked)), self.titles.lines(), self._bouts, self._date
        )

    def record(self, who: FighterName) -> FighterRecord | None:
        """The league's own record of exactly that name, which later entries change."""
        return self._index.exactly(who)

    def find(self, who: FighterName) -> FighterRecord:
        """Like `record`, for a typed name. Raises `Refusal` unless one fighter fits."""
        if record := self._index.find(who):
            return record
        message = f"{quoted(str(who))} has had no bout; check the spelling and the date"
        raise Refusal.of(Reason.UNKNOWN_FIGHTER, "", message)

    def bouts_of(self, who: FighterName, most: int = 0) -> list[RecordedBout]:
        """His bouts, or the `most` latest, among those added to a league that `keeps_bouts`."""
        kept, ratings = self._kept[id(self.find(who))]
        kept = kept[-3 * most :]
        opponents = (record.who for record in kept[1::3])
        before, after = ratings[:-1][-most:], ratings[1:][-most:]
        return list(map(RecordedBout, kept[::3], opponents, kept[2::3], before, after))

    def _book(self, bout: BoutResult) -> None:
        red_name, blue_name, winner, method, _, titles, division, is_typed, _, _ = bout
        if (method in WITHOUT_WINNER) != (winner is _EVEN):
            raise _conflict(f"the winner {winner.name} does not fit the method {method.name}")
        meant = self._meant[is_typed]
        red, blue = meant.get(red_name), meant.get(blue_name)
        if red is None or blue is None or red is blue:
            red = self._fighter(red_name, bout, self._index.exactly(blue_name))
            blue = self._fighter(blue_name, bout, red)
            if red is blue:
                return self._warn(bout, "both fighters have the same name and nickname; left out")
        self._bouts += 1
        red_letter, blue_letter = self._score(red, blue, winner, method)
        if division:
            red.division = blue.division = self._divisions.setdefault(division.casefold(), division)
        red.form = red.form[1 - _FORM_BOUTS :] + red_letter
        blue.form = blue.form[1 - _FORM_BOUTS :] + blue_letter
        if red.retired or blue.retired or self._keeps_bouts:
            self._note(bout, red, blue, red_letter)
            self._note(bout, blue, red, blue_letter)
        for title in titles and {title.casefold(): title for title in titles}.values():
            self._contest(title, red.who, blue.who, bout)
        return None

    def _note(
        self, bout: BoutResult, record: FighterRecord, opponent: FighterRecord, letter: str
    ) -> None:
        if record.retired:
            record.retired = False
            self._warn(bout, f"{quoted(record.name)} had retired, and is ranked again")
        if self._keeps_bouts:
            kept, ratings = self._kept[id(record)]
            kept += bout, opponent, letter
            ratings.append(record.rating)

    def _score(
        self, red: FighterRecord, blue: FighterRecord, winner: Winner, method: Method
    ) -> tuple[str, str]:
        """Gives the letters of red's and blue's form."""
        if method is _NO_CONTEST:
            red.no_contests += 1
            blue.no_contests += 1
            return "N", "N"
        if winner is _EVEN:
            red.draws += 1
            blue.draws += 1
            score, letters = 0.5, ("D", "D")
        else:
            won, lost, score, letters = (
                (red, blue, 1.0, ("W", "L")) if winner is _RED else (blue, red, 0.0, ("L", "W"))
            )
            won.wins += 1
            won.stoppages += method not in _DECISIONS
            lost.losses += 1
        _, at_stake, tenfold = self._elo
        lead = (blue.rating - red.rating) / tenfold
        # Past this lead, the power overflows.
        change = at_stake * (score - (1.0 / (1.0 + 10.0**lead) if lead < 300.0 else 0.0))
        red.rating += change
        blue.rating -= change
        return letters

    def _contest(self, title: str, red: FighterName, blue: FighterName, bout: BoutResult) -> None:
        if (holder := self.titles.holder(title)) and holder not in (red, blue):
            message = f"{quoted(str(holder))} holds {quoted(title)} but is not in this bout for it"
            self._warn(bout, f"{message}, so it counts as vacated; check the names")
            self.titles.end_reign(title, "vacated", bout.date)
        self.titles.contest(title, red, blue, bout)

    def _fighter(
        self, who: FighterName, bout: BoutResult, opponent: FighterRecord | None
    ) -> FighterRecord:
        record = self._index.find(who, bout.is_typed, opponent)
        if record is None:
            record = FighterRecord(*who, self._elo.first_rating, is_typed=bout.is_typed)
            if alike := (self._index.misspelt if bout.is_typed else self._index.alike)(who):
                message = f"{quoted(str(who))} starts a record apart from {quoted(str(alike.who))}"
                advice = "correct the name" if bout.is_typed else "rename him in a row above"
                self._warn(bout, f"{message}; if they are one fighter, {advice}")
            self._index.add(record)
            # A typed name that fitted one fighter may fit two.
            self._meant[True].clear()
        elif record is not self._index.exactly(who):
            if record.is_typed and (not bout.is_typed or (who.nickname and not record.nickname)):
                self._rename(record, who, is_respelt=True)
            elif folded(who.name) not in (
                folded(n.name) for n in (record.who, *record.former_names)
            ):
                self._warn(bout, f"{quoted(who.name)} is taken for {quoted(str(record.who))}")
        record.is_typed &= bout.is_typed
        self._meant[bout.is_typed][who] = record
        return record

    def _announce(self, news: Announcement) -> None:
        record = self.find(news.fighter)
        name, held = quoted(str(record.who)), self.titles.held_by(record.who)
        if news.kind is AnnouncementKind.RENAMED:
            new = FighterName(
                news.new_name.name or record.name, news.new_name.nickname or record.nickname
            )
            for taken in filter(None, map(self._index.exactly, (new, news.new_name))):
                if taken is not record:
                    message = f"{quoted(str(taken.who))} already has a record"
                    raise _conflict(f"{message}; rename {name} before his first bout by that name")
            record.is_typed = True
            self._rename(record, new, is_respelt=False)
        elif news.kind is AnnouncementKind.VACATES:
            for title in news.titles:
                if self.titles.holder(title) != record.who:
                    raise _conflict(f"{name} does not hold {quoted(title)}")
            if not held:
                raise _conflict(f"{name} holds no title")
            for title in news.titles or held:
                self.titles.end_reign(title, "vacated", news.date)
        else:
            record.retired = news.kind is AnnouncementKind.RETIRES
            for title in held if record.retired else ():
                self.titles.end_reign(title, "retired", news.date)

    def _rename(self, record: FighterRecord, new: FighterName, is_respelt: bool) -> None:
        old = record.who
        record.name, record.nickname = new
        if not is_respelt:
            record.former_names += (old,)
        self._index.enter(record, without=old if is_respelt else None)
        self.titles.rename(old, new)
        self._meant[True].clear()

    def _warn(self, entry: LeagueEntry, message: str) -> None:
        self._warnings.append(f"{self._place(entry)}: {message}")

    def _place(self, entry: LeagueEntry) -> str:
        return (
            f"{entry.file}: row {entry.row}".removeprefix(": ")
            if entry.row
            else f"entries[{self._at}]"
        )


def _conflict(message: str) -> Refusal:
    return Refusal.of(Reason.CONFLICTING_FIELDS, "", message)
