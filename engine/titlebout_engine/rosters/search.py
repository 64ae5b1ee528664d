"""Finds a fighter in a roster by what someone would type."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from heapq import nlargest
from typing import NamedTuple

from titlebout_engine.faults import Reason, Refusal, quoted
from titlebout_engine.rosters.roster_files import RosterEntry

CANDIDATES_SHOWN = 10
_ROW = re.compile(r"\s*row\s*:\s*([0-9]{1,9})\s*", re.IGNORECASE)
# Letters that Unicode does not split into a base and an accent, and marks that people leave out.
_PLAIN_LETTERS = str.maketrans(
    dict(zip("øđðłħ\u0131", "oddlhi", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)
_UNTYPED = re.compile("[\u0300-\u036f'`\u2018\u2019\u02bb\u02bc]")
_PUNCTUATION = re.compile(r"[\W_]+")
_COMPARED_CHARACTERS = 80
_COMPARED_CARDS = 100
_MISSPELLING_SIMILARITY = 0.6


class _Names(NamedTuple):
    name: str
    nickname: str
    both: str
    entry: RosterEntry


def find_fighter(entries: Sequence[RosterEntry], query: str, field: str = "name") -> RosterEntry:
    """`field` names the query in a refusal."""
    if row := _ROW.fullmatch(query):
        return _in_row(entries, int(row[1]), field)
    cards = [_names_of(entry) for entry in entries]
    wanted = _folded(query)
    for matches in _matches(cards, query, wanted):
        if len(matches) == 1:
            return matches[0].entry
        if matches:
            message = f"{quoted(query)} fits {len(matches)} cards: {_candidates(matches)}"
            raise Refusal.of(Reason.AMBIGUOUS_FIGHTER, field, message)
    message = f"{quoted(query)} fits no card"
    if wanted and (near := _nearest(cards, wanted[:_COMPARED_CHARACTERS])):
        message += f"; the nearest: {_candidates(near)}"
    elif cards:
        message += f"; the roster has {_candidates(cards)}"
    raise Refusal.of(Reason.UNKNOWN_FIGHTER, field, message)


def _in_row(entries: Sequence[RosterEntry], row: int, field: str) -> RosterEntry:
    for entry in entries:
        if entry.row == row:
            return entry
    message = f"row {row} has no card"
    if entries:
        message += f"; the cards are in rows {entries[0].row} to {entries[-1].row}"
    raise Refusal.of(Reason.UNKNOWN_FIGHTER, field, message)


def _folded(text: str) -> str:
    text = text.casefold()
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    return _PUNCTUATION.sub(" ", _UNTYPED.sub("", text)).strip()


def _names_of(entry: RosterEntry) -> _Names:
    name, nickname = _folded(entry.fighter.name), _folded(entry.fighter.nickname)
    return _Names(name, nickname, f" {name} {nickname} ", entry)


def _matches(cards: list[_Names], query: str, wanted: str) -> Iterator[list[_Names]]:
    """The cards that fit, by ever looser standards."""
    yield [card for card in cards if card.entry.fighter.name == query]
    if not wanted:
        return
    yield [card for card in cards if card.name == wanted]
    yield [card for card in cards if card.both == f" {wanted} "]
    words = set(wanted.split())
    for word in words:
        cards = [card for card in cards if word in card.both]
    yield [card for card in cards if wanted in card.both]
    yield cards


def _nearest(cards: list[_Names], wanted: str) -> list[_Names]:
    # Counting shared pairs of letters is cheap enough for every card; difflib is not.
    pairs = {f" {wanted} "[start : start + 2] for start in range(len(wanted) + 1)}
    texts = [card.both for card in cards]
    shared: Counter[int] = Counter()
    for pair in pairs:
        shared.update([place for place, text in enumerate(texts) if pair in text])
    similarity = {
        place: _similarity(cards[place], wanted) for place, _ in shared.most_common(_COMPARED_CARDS)
    }
    best = nlargest(CANDIDATES_SHOWN, similarity, key=similarity.__getitem__)
    return [cards[place] for place in best if similarity[place] >= _MISSPELLING_SIMILARITY]


def _similarity(card: _Names, wanted: str) -> float:
    both = card.both[:_COMPARED_CHARACTERS]
    texts = (card.name, card.nickname, both.strip(), *both.split())
    return max(SequenceMatcher(None, text[:_COMPARED_CHARACTERS], wanted).ratio() for text in texts)


def _candidates(cards: Sequence[_Names]) -> str:
    shown = ", ".join(_described(card.entry) for card in cards[:CANDIDATES_SHOWN])
    more = len(cards) - CANDIDATES_SHOWN
    return f"{shown} and {more} more" if more > 0 else shown


def _described(entry: RosterEntry) -> str:
    name, nickname = entry.fighter.name, entry.fighter.nickname
    label = _printable(name) + (f' "{_printable(nickname)}"' if nickname else "")
    return f"{label} (row:{entry.row})"


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else "\ufffd" for c in text[:_COMPARED_CHARACTERS])
