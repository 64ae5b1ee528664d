"""What the commentary calls the fighters."""

import re
from functools import lru_cache

from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.ring.wording import names_apart

_REMARKS = re.compile(r'\([^()]*\)|"[^"]*"|“[^“”]*”')
_SUFFIXES = {"jr", "sr", "jnr", "snr", "ii", "iii", "iv"}
_PARTICLES = {"da", "de", "del", "della", "den", "der", "di", "dos", "du", "la", "le", "st"}
_PARTICLES |= {"van", "von"}


@lru_cache(maxsize=1024)
def names_of(red: Fighter, blue: Fighter) -> tuple[tuple[str, str], tuple[str, str]]:
    """Both in full, and both in short. Short ones that would be alike stay in full."""
    full, short = names_apart(red, blue), (_surname(red.name), _surname(blue.name))
    return full, short if all(short) and short[0].casefold() != short[1].casefold() else full


def _surname(name: str) -> str:
    """What comes before a comma is either the surname, or the name without a suffix."""
    words = _REMARKS.sub(" ", name).partition(",")[0].split()
    bare = [word.rstrip(".").casefold() for word in words]
    end = len(words) - (len(words) > 1 and bare[-1] in _SUFFIXES)
    start = end - 1
    while start > 0 and bare[start - 1] in _PARTICLES:
        start -= 1
    # A name that ends in a number or an initial, as "Fighter 7" does, has no surname.
    return (
        " ".join(words[start:end])
        if sum(map(str.isalpha, bare[end - 1] if bare else "")) > 1
        else name
    )
