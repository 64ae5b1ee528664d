"""The words in which people type a result."""

import re

from titlebout_engine.faults import quoted
from titlebout_engine.files import key_of
from titlebout_engine.league.entries import WITHOUT_WINNER, AnnouncementKind, FighterName
from titlebout_engine.ring.bout_terms import Method
from titlebout_engine.ring.calls import Winner
from titlebout_engine.rosters.search import folded

_METHOD_WORDS = {
    Method.KO: "knockout",
    Method.TKO: "technicalknockout stoppage rsc",
    Method.TKO_CUTS: "cuts tkooncuts",
    Method.TKO_INJURY: "injury inj injured tkobyinjury tkooninjury",
    Method.UNANIMOUS_DECISION: "ud unanimous decision dec points onpoints pts",
    Method.SPLIT_DECISION: "sd split",
    Method.MAJORITY_DECISION: "md majority",
    Method.DRAW: "d drawn splitdraw majoritydraw",
    Method.DISQUALIFICATION: "dq dsq disqualified",
    Method.TECHNICAL_DECISION: "td",
    Method.NO_CONTEST: "nc",
    Method.RETIREMENT: "rtd ret retired",
}
_METHODS = {
    word: method
    for method in Method
    for word in (key_of(method.name), *_METHOD_WORDS.get(method, "").split())
}
_NEWS = {key_of(kind.name): kind for kind in AnnouncementKind} | {
    "retired": AnnouncementKind.RETIRES,
    "comeback": AnnouncementKind.COMES_BACK,
    "vacated": AnnouncementKind.VACATES,
}
_ROUND = re.compile(r"(in)?(r|rd|round)?\d+(st|nd|rd|th)?(round)?$")
_NOBODY = ("", "even", "draw", "drawn", "none", "nobody", "nc", "nocontest", "na")
_CORNERS = {word + end: Winner[word.upper()] for word in ("red", "blue") for end in ("", "corner")}


class BadRow(Exception):
    """Its arguments are a column, and what is wrong with it."""


def method_of(cell: str, has_opponent: bool) -> Method | AnnouncementKind:
    key = key_of(cell)
    # The round may follow, as in "KO 5". "Retired" is a method only against an opponent.
    method, news = _METHODS.get(_ROUND.sub("", key)), _NEWS.get(key)
    found = (method or news) if has_opponent else (news or method)
    if not found:
        news_words = ", ".join(kind.phrase for kind in AnnouncementKind)
        allowed = f"KO, TKO, UD, SD, MD, TD, DQ, RTD, draw, technical draw, NC, {news_words}"
        raise BadRow("method", f"is {quoted(cell)}; must be one of {allowed}")
    if found is not news and not has_opponent:
        raise BadRow("blue_name", "is missing; a bout needs two fighters")
    return found


def winner_of(cell: str, name: str, method: Method, red: FighterName, blue: FighterName) -> Winner:
    """`name` is the cell of winner_name, which must agree."""
    if method not in WITHOUT_WINNER and (cell, name) in (("RED", red.name), ("BLUE", blue.name)):
        return Winner[cell]
    named = _corners_named(name, red, blue)
    if (key := key_of(cell)) in _CORNERS:
        fits = [_CORNERS[key]]
    elif not cell and name:
        fits = named
    else:
        fits = _corners_named(cell, red, blue) or [Winner.EVEN] * (key in _NOBODY)
    if len(fits) != 1 or not (cell or name or method in WITHOUT_WINNER):
        found = f"is {quoted(cell)}" if cell else "is missing"
        raise BadRow("winner", f"{found}; must be red, blue, draw or the name of one of the two")
    (winner,) = fits
    if name and winner not in named:
        message = f"is {quoted(name)}, but winner is {quoted(cell)}; correct both, or blank this"
        raise BadRow("winner_name", message)
    if (method in WITHOUT_WINNER) != (winner is Winner.EVEN):
        raise BadRow("winner", f"is {winner.name}, which does not fit the method {method.name}")
    return winner


def _corners_named(text: str, red: FighterName, blue: FighterName) -> list[Winner]:
    """Those that fit best: by the whole name, or else by some of its words."""
    corners, wanted = {Winner.RED: red, Winner.BLUE: blue}, folded(text)
    if (fits := [c for c, who in corners.items() if who.name == text]) or not wanted:
        return fits
    words = set(wanted.split())
    return [c for c, who in corners.items() if folded(who.name) == wanted] or [
        c for c, who in corners.items() if words.issubset(folded(str(who)).split())
    ]
