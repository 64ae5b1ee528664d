"""Finds the rows of a pack's `traits` chart for the traits on a card."""

import re
from collections.abc import Iterable
from functools import lru_cache

from titlebout_engine.charts import kinds
from titlebout_engine.charts.pack import Pack
from titlebout_engine.ring.fighters import has_anger


def _words(name: str) -> str:
    return " ".join(re.split(r"[\s\-_:;,.()/]+", name.casefold())).strip() + " "


@lru_cache(maxsize=128)
def _names(pack: Pack) -> list[tuple[str, str]]:
    """Each name and its trait, longest first."""
    rows = pack[kinds.TRAITS].rows
    names = {(_words(n), row.trait) for row in rows for n in (row.trait, row.also_called) if n}
    return sorted(names, key=lambda each: (-len(each[0]), each))


def ruled_trait(pack: Pack, written: str) -> str | None:
    """The pack's name for a trait. A card may follow the name with a remark."""
    words = _words(written)
    return next((trait for name, trait in _names(pack) if words.startswith(name)), None)


def trait_rows(pack: Pack, traits: Iterable[str]) -> list[int]:
    ruled = {_words(trait) for written in traits if (trait := ruled_trait(pack, written))}
    return [at for at, row in enumerate(pack[kinds.TRAITS].rows) if _words(row.trait) in ruled]


def unruled_traits(pack: Pack, traits: Iterable[str]) -> list[str]:
    """Each once, as it was first written."""
    first: dict[str, str] = {}
    for written in dict.fromkeys(traits):
        if not ruled_trait(pack, written) and not has_anger([written]):
            first.setdefault(_words(written), written)
    return list(first.values())


def foul_modifiers(pack: Pack) -> list[int]:
    """All that traits can add to a foul roll, weakest first. Only a fighter's strongest counts."""
    return sorted(
        {0, *(row.foul_roll for row in pack[kinds.TRAITS].rows)}, key=lambda n: (abs(n), n)
    )
