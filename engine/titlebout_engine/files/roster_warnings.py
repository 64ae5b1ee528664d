"""Notices what a fighter may have but is hardly meant to, such as a misspelt trait."""

import re
from difflib import SequenceMatcher

from titlebout_engine.faults import quoted
from titlebout_engine.files.cells import ERRORS, LONGEST_WORD
from titlebout_engine.files.columns import failed_formula
from titlebout_engine.files.problems import Problems
from titlebout_engine.files.roster_columns import TRAITS_PLACE, empty_bands, outlandish_ratings
from titlebout_engine.files.rows import FileRow
from titlebout_engine.ring.fighters import has_anger
from titlebout_engine.ring.wording import listed

KNOWN_TRAITS = (
    *("Anger", "Strong Closer", "Absorber", "Southpaw", "Intellect", "Ring Smarts", "Inconsistent"),
    *("Safety First", "Stealth Fouler", "Clever Fouler", "Second Wind", "Fast Start"),
    # No edition has a rule for these.
    *("Fights Down", "Freezes", "Overly Cautious", "Constant Clincher", "Fireplug", "Head Case"),
    *("Plays to Crowd", "Showboat", "Self-Doubts", "Careless", "Intimidation"),
)
_SIMILARITY = 0.8
# Comparing is slow, and a league has a few dozen traits.
_MOST_COMPARED = 500


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text[:LONGEST_WORD].casefold())


_KNOWN_WORDS = {name: _words(name) for name in KNOWN_TRAITS}


class MeantTraits(dict[str, str]):
    """The known name that each written trait seems to misspell, or an empty text."""

    def __missing__(self, written: str) -> str:
        if len(self) >= _MOST_COMPARED or has_anger([written]):
            return ""
        words = _words(written)

        def similarity(name: str) -> float:
            # A card may follow the name with a remark.
            known = _KNOWN_WORDS[name]
            texts = {" ".join(words[: len(known)]), " ".join(words)}
            return max(SequenceMatcher(None, text, " ".join(known)).ratio() for text in texts)

        nearest = max(KNOWN_TRAITS, key=similarity)
        self[written] = nearest if _SIMILARITY <= similarity(nearest) < 1 else ""
        return self[written]


def warn_about_fighter(record: FileRow, meant: MeantTraits, warnings: Problems) -> None:
    for heading, message in empty_bands(record):
        warnings.add(record.row, heading, message)
    if ratings := outlandish_ratings(record):
        warnings.add(record.row, "", f"has outlandish ratings: {listed(ratings)}")
    for column, cell in zip(record.columns, record.values[: TRAITS_PLACE + 1], strict=False):
        for text in cell if type(cell) is tuple else (cell,):
            if text in ERRORS:
                warnings.gather(record.row, column.heading, failed_formula(text), text)
    for trait in dict.fromkeys(record.values[TRAITS_PLACE] or ()):
        if meant[trait]:
            message = f"has {quoted(trait)}, which is no known trait; perhaps {meant[trait]}"
            warnings.gather(record.row, record.columns[TRAITS_PLACE].heading, message, trait)
