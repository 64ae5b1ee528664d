"""Notices a trait that is nearly a known one, and so would have no effect."""

import re
from difflib import SequenceMatcher

from titlebout_engine.ring.fighters import has_anger
from titlebout_engine.rosters.cells import LONGEST_WORD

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
