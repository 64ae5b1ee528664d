"""Finds whose record a name means."""

from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property

from titlebout_engine.faults import Reason, Refusal, quoted
from titlebout_engine.league.entries import FighterName
from titlebout_engine.league.records import FighterRecord
from titlebout_engine.rosters.search import CANDIDATES_SHOWN, folded

_MISSPELLING_SIMILARITY = 0.91
# Of the fighters who share one word, so that a common name takes no longer than a rare one.
_MOST_COMPARED = 20
# By a folded text, each record that it fits with the folded nickname that goes with it.
_Index = defaultdict[str, list[tuple[FighterRecord, str]]]


class RecordIndex:
    def __init__(self, records: Iterable[FighterRecord]) -> None:
        self.records = list(records)
        self._exact = {_key(who): r for r in self.records for who in (*r.former_names, r.who)}
        self._has_typed = any(record.is_typed for record in self.records)

    def add(self, record: FighterRecord) -> None:
        self.records.append(record)
        self.enter(record)

    def enter(self, record: FighterRecord, without: FighterName | None = None) -> None:
        """Notes a record's name, in place of a spelling that is not to be kept."""
        if without:
            self._exact.pop(_key(without), None)
        self._exact[_key(record.who)] = record
        self._has_typed |= record.is_typed
        if "_loose" in vars(self):
            _enter(*self._loose, record, record.who)

    def exactly(self, who: FighterName) -> FighterRecord | None:
        return self._exact.get(_key(who))

    def find(
        self, who: FighterName, is_typed: bool = True, opponent: FighterRecord | None = None
    ) -> FighterRecord | None:
        """Raises `Refusal` if several fit."""
        if (record := self.exactly(who)) or not (is_typed or self._has_typed):
            return record
        name, nickname = folded(who.name), folded(who.nickname)
        by_name, by_part = self._loose
        named = [
            (record, its)
            for record, its in by_name.get(name, [])
            if record is not opponent and (is_typed or record.is_typed)
        ]
        fits = [record for record, its in named if its == nickname and (its or not record.nickname)]
        if nickname:
            fits = fits or [r for r, _ in named if r.is_typed and not r.nickname]
        elif is_typed and not fits:
            fits = [r for r, _ in named or by_part.get(name, []) if r is not opponent]
        fits = list({id(record): record for record in fits}.values())
        if len(fits) > 1:
            shown = ", ".join(quoted(str(record.who)) for record in fits[:CANDIDATES_SHOWN])
            message = f"{quoted(who.name)} fits {shown}; give the whole name and the nickname"
            raise Refusal.of(Reason.AMBIGUOUS_FIGHTER, "", message)
        return fits[0] if fits else None

    def alike(self, who: FighterName) -> FighterRecord | None:
        """One whose name differs only in accents, punctuation or a blank nickname."""
        named, nickname = self._loose[0].get(folded(who.name), []), folded(who.nickname)
        return next((r for r, its in named if its == nickname or not (its and nickname)), None)

    def misspelt(self, who: FighterName) -> FighterRecord | None:
        """One who shares a word of the name, and nearly all its letters."""
        name, by_part = folded(who.name), self._loose[1]
        sharing = (r for word in name.split() for r, _ in by_part.get(word, [])[-_MOST_COMPARED:])
        named = {folded(r.name): r for r in sharing}
        near = get_close_matches(name, named.keys() - {name}, 1, _MISSPELLING_SIMILARITY)
        return named[near[0]] if near else None

    @cached_property
    def _loose(self) -> tuple[_Index, _Index]:
        """Made when first needed, since the names in the standings never need it."""
        indexes: tuple[_Index, _Index] = defaultdict(list), defaultdict(list)
        for record in self.records:
            for who in (*record.former_names, record.who):
                _enter(*indexes, record, who)
        return indexes


def _enter(by_name: _Index, by_part: _Index, record: FighterRecord, who: FighterName) -> None:
    name, nickname = folded(who.name), folded(who.nickname)
    if name:
        by_name[name].append((record, nickname))
        for part in {*name.split(), nickname, f"{name} {nickname}"} - {""}:
            by_part[part].append((record, nickname))


def _key(who: FighterName) -> tuple[str, str]:
    return who.name.casefold(), who.nickname.casefold()
