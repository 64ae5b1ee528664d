"""Reads one cell the way that people type it. What is allowed is for the field's rule to say."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from functools import cache, partial
from typing import Any, get_args, get_origin

from titlebout_engine.validation.terms import Term


class Nested:
    """Stands for a JSON value that is deeper than any field."""

    def __repr__(self) -> str:
        return "nested"


# Only JSON has anything but text.
RawCell = str | Nested | tuple[str | Nested, ...]
# Gives None for a blank, and what it cannot read unchanged, for the rule to refuse.
Spelling = Callable[[Any], Any]

_INVISIBLE = dict.fromkeys(map(ord, "\0\ufeff\u200b\u200e\u200f\u2060\xad"))
_MINUS_SIGNS = dict.fromkeys(map(ord, "\u2212\u2010\u2011\u2012\u2013\u2014"), "-")
_BLANKS = frozenset(["", "-", "n/a", "na", "nan", "none", "null"])
# "1,000" is left out: it is as likely a thousand as one.
_NUMBER = re.compile(r"(?!.*,000$)[+-]? ?\d{1,15}([.,]\d{0,20})?(e[+-]?\d\d?)?", re.ASCII)
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_LIST_SEPARATORS = re.compile(r"[;,|\n]")
# What a spreadsheet shows for a formula that failed.
ERRORS = frozenset(
    [
        "#CALC!",
        "#DIV/0!",
        "#ERROR!",
        "#N/A",
        "#NAME?",
        "#NULL!",
        "#NUM!",
        "#REF!",
        "#SPILL!",
        "#VALUE!",
    ]
)
LONGEST_WORD = 100
# Normalizing takes time for the square of a run of accents, and no other thread runs meanwhile.
_LONGEST_NORMALIZED = 1_000


def tidied(text: str) -> str:
    if text.isascii():
        return " ".join(text.replace("\0", "").split())
    text = " ".join(text.translate(_INVISIBLE).split())
    return text if len(text) > _LONGEST_NORMALIZED else unicodedata.normalize("NFC", text)


def key_of(text: str) -> str:
    """What is left of a heading or a word without case, spaces and punctuation."""
    plain = unicodedata.normalize("NFKC", text.strip()[:LONGEST_WORD])
    return _NOT_ALPHANUMERIC.sub("", plain).casefold()


def spelling_for(hint: Any) -> Spelling:
    if get_origin(hint) is tuple:
        return partial(_items, spelling_for(get_args(hint)[0]))
    if get_origin(hint):
        return spelling_for(get_args(hint)[0])
    if hint is str:
        return _text
    return _number if hint is int else partial(term, hint)


def term(terms: type[Term], cell: RawCell) -> Any:
    if not isinstance(cell, str):
        return cell
    return None if _plain(cell) in _BLANKS else _words_for(terms).get(key_of(cell), cell)


@cache
def _words_for(terms: type[Term]) -> dict[str, Term | None]:
    prefix = key_of(terms.__name__)
    words: dict[str, Term | None] = {f"{prefix}unspecified": None}
    initials = [member.word[0] for member in terms]
    for member in terms:
        key = key_of(member.word)
        spellings = [key, prefix + key, member.phrase.split()[0], key.replace("centre", "center")]
        if initials.count(key[0]) == 1:
            spellings.append(key[0])
        words |= dict.fromkeys(spellings, member)
    return words


def _plain(text: str) -> str:
    # Spreadsheets keep a number as text with '7 or ="7".
    plain = unicodedata.normalize("NFKC", tidied(text)[:LONGEST_WORD]).translate(_MINUS_SIGNS)
    if plain.startswith('="') and plain.endswith('"'):
        plain = plain[2:-1]
    return plain.removeprefix("'").lower()


def _number(cell: RawCell) -> Any:
    if not isinstance(cell, str):
        return cell
    plain = _plain(cell)
    if plain in _BLANKS:
        return None
    if _NUMBER.fullmatch(plain):
        number = Decimal(plain.replace(",", ".").replace(" ", ""))
        if number == int(number):
            return int(number)
    return cell


def _text(cell: RawCell) -> Any:
    return (tidied(cell) or None) if isinstance(cell, str) else cell


def _items(spelling: Spelling, cell: RawCell) -> Any:
    if isinstance(cell, Nested):
        return cell
    parts = _LIST_SEPARATORS.split(cell) if isinstance(cell, str) else cell
    return tuple(item for item in map(spelling, filter(None, parts)) if item is not None) or None
