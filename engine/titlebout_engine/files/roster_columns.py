"""The columns of a roster, and the fighter that a row of them makes."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from titlebout_engine.files.cells import RawCell, Spelling, key_of
from titlebout_engine.files.columns import Columns, column_for
from titlebout_engine.files.rows import FileLayout, FileRow
from titlebout_engine.ring.fighters import (
    ACTION_BANDS,
    Division,
    Fighter,
    HittingBands,
    Ratings,
    Strategy,
)
from titlebout_engine.ring.officials import CornerQuality
from titlebout_engine.ring.tactics import RATED
from titlebout_engine.validation.terms import Span, Term

_CARD_HEADINGS = {
    "name": ("Name", "Fighter"),
    "style": ("Style",),
    "endurance": ("END", "Endurance"),
    "nickname": ("Nickname",),
    "short_name": ("Short Name",),
    "overall": ("OR", "Overall"),
    "traits": ("Special", "Traits"),
    "corner": ("Corner",),
    "trainer": ("Trainer",),
    "usual_style": ("Usual Style",),
    "tactic": ("Tactic",),
    "division": ("Division",),
}
# These columns are lenient. Each has its words beside those of its term.
_OWN_WORDS: dict[str, dict[str, Term]] = {
    "corner": {"fair": CornerQuality.AVERAGE},
    "trainer": {"fair": CornerQuality.AVERAGE},
    "usual_style": {},
    "division": {each.word.removesuffix("weight").replace("_", ""): each for each in Division},
    "tactic": dict(zip(Strategy._fields, RATED, strict=True)),
}
_RATING_HEADINGS = {
    "control_vs_boxers": "CFB",
    "control_vs_sluggers": "CFS",
    "defense": "DEF",
    "aggression": "AGG",
    "killer_instinct": "KI",
    "counterpunch": "CP",
    "punches_landed": "PL",
    "punches_missed": "PM",
    "open_to_counter": "CPD",
    "clinch": "C",
}

# Every way of heading a roster has its columns in this order.
_FIELDS = [
    *(("", Fighter, field) for field in _CARD_HEADINGS),
    *(("ratings", Ratings, field) for field in Ratings._fields),
    *(("fatigued_ratings", Ratings, field) for field in Ratings._fields),
    *(("hitting", HittingBands, field) for field in HittingBands._fields),
    *(("strategy", Strategy, field) for field in Strategy._fields),
]


def _places(group: str, fields: tuple[str, ...] = ()) -> list[int]:
    places = {field: place for place, (part, _, field) in enumerate(_FIELDS) if part == group}
    return [places[field] for field in fields or places]


_CARD, _FRESH, _FATIGUED, _HITTING, _STRATEGY = (
    slice(places[0], places[-1] + 1)
    for places in map(_places, ("", "ratings", "fatigued_ratings", "hitting", "strategy"))
)
_BAND_SERIES = (
    _places("ratings", ACTION_BANDS),
    _places("fatigued_ratings", ACTION_BANDS),
    _places("hitting"),
)
# Well beyond any fighter's, though the rules can play them.
_PLAUSIBLE_RATINGS = {
    "control_vs_boxers": Span(1, 16),
    "control_vs_sluggers": Span(1, 16),
    "defense": Span(-10, 10),
    "kp": Span(0, 20),
    "endurance": Span(0, 300),
}
_PLAUSIBLE = [
    (place, _PLAUSIBLE_RATINGS[field])
    for place, (_, _, field) in enumerate(_FIELDS)
    if field in _PLAUSIBLE_RATINGS
]
TRAITS_PLACE = _places("", ("traits",))[0]


def _headings(group: str, field: str, says_fresh: bool) -> tuple[str, ...]:
    short = _RATING_HEADINGS.get(field, field.upper())
    # Only beside "Fresh KO" is a bare KO the strategy rating.
    is_shared = field in Ratings._fields and field in Strategy._fields
    match group:
        case "ratings" if says_fresh:
            return (f"Fresh {short}",) if is_shared else (f"Fresh {short}", short)
        case "ratings":
            return (short,)
        case "fatigued_ratings":
            return (f"Fatigued {short}",)
        case "hitting":
            return (f"{field[:-1].title()} {field[-1]}",)
        case "strategy":
            return (f"Strategy {short}",) if is_shared and not says_fresh else (short,)
    return _CARD_HEADINGS[field]


def _own_word(words: dict[str, Term], spelling: Spelling, cell: RawCell) -> Any:
    return (isinstance(cell, str) and words.get(key_of(cell))) or spelling(cell)


def _layout(headings: list[tuple[str, ...]]) -> Columns:
    columns = []
    for (group, record, field), names in zip(_FIELDS, headings, strict=True):
        column = column_for(record, field, *names)
        if field in _OWN_WORDS:
            spelling = partial(_own_word, _OWN_WORDS[field], column.spelling)
            column = column._replace(spelling=spelling, lenient=True)
        has_default = group == "fatigued_ratings" or (
            not group and field in Fighter._field_defaults
        )
        columns.append(column.optional() if has_default else column)
    return tuple(columns)


ROSTER = FileLayout(
    noun="roster",
    list_key="fighters",
    item_key="fighter",
    table_columns=tuple(
        _layout([_headings(group, field, says_fresh) for group, _, field in _FIELDS])
        for says_fresh in (True, False)
    ),
    message_columns=_layout([(f"{group}.{field}".lstrip("."),) for group, _, field in _FIELDS]),
    takes_sheet=True,
    names_unread=True,
    keeps_errors=True,
)


def fighter_of(values: list[Any]) -> Fighter:
    card = zip(_CARD_HEADINGS, values[_CARD], strict=True)
    fresh, fatigued, strategy = values[_FRESH], values[_FATIGUED], values[_STRATEGY]
    merged = [old if new is None else new for old, new in zip(fresh, fatigued, strict=True)]
    return Fighter(
        ratings=Ratings._make(fresh),
        hitting=HittingBands._make(values[_HITTING]),
        fatigued_ratings=Ratings._make(merged) if _has_any(fatigued) else None,
        strategy=Strategy._make(strategy) if _has_any(strategy) else None,
        **{field: value for field, value in card if value is not None},
    )


def values_of(fighter: Fighter) -> list[Any]:
    """The reverse of `fighter_of`."""
    parts = ((getattr(fighter, group) if group else fighter, field) for group, _, field in _FIELDS)
    return [part and getattr(part, field) for part, field in parts]


def _has_any(values: list[Any]) -> bool:
    return values.count(None) < len(values)


def outlandish_ratings(record: FileRow) -> list[str]:
    return [
        f"{record.columns[place].heading} {value} (usually {span})"
        for place, span in _PLAUSIBLE
        if (value := record.values[place]) is not None and not span.holds(value)
    ]


def empty_bands(record: FileRow) -> Iterator[tuple[str, str]]:
    """The heading of each band whose top lies below an earlier one, and a warning about it."""
    for series in _BAND_SERIES:
        highest, highest_place = -1, series[0]
        for place in series:
            if record.values[place] is None:
                place += _FRESH.start - _FATIGUED.start
            top = record.values[place]
            if top >= highest:
                highest, highest_place = top, place
            elif place in series or highest_place in series:
                earlier = f"the {highest} of {record.columns[highest_place].heading}"
                yield record.columns[place].heading, f"is {top}, below {earlier}; the band is empty"
