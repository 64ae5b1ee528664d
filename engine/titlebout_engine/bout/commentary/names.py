"""What the commentary calls the fighters."""

import re
from functools import lru_cache

from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.ring.wording import names_apart

_REMARKS = re.compile(r'\([^()]*\)|"[^"]*"|“[^“”]*”')
_SUFFIX = re.compile(r"[ ,]+((?i:[js]n?r)|[IVX]{2,4})\.?$")
# A given name, initials, and a surname with its particles. With more words, or a hyphen, the last
# may be an epithet, a second surname or a given name: "Joe the Great", "Kim Min-jae".
_PLAIN_NAME = re.compile(
    r"(?!(?:the|el|la|le|da|de|van|von|st\.?) )\S+ (?-i:[A-Z]\.? )*"
    r"((?:(?:da|de|del|della|den|der|di|dos|du|la|le|st\.?|van|von) )*((?:[^\W\d]|['\u2019]){2,}))",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def names_of(red: Fighter, blue: Fighter) -> tuple[tuple[str, str], tuple[str, str]]:
    """Both in full, and both in short. Short ones that would be alike stay in full."""
    full, short = names_apart(red, blue), (_short_name(red), _short_name(blue))
    return full, short if all(short) and short[0].casefold() != short[1].casefold() else full


def _short_name(fighter: Fighter) -> str:
    if given := fighter.short_name.strip():
        return given
    name = _SUFFIX.sub("", " ".join(_REMARKS.sub(" ", fighter.name).split()))
    if "," in name:
        return name.partition(",")[0].strip() or fighter.name
    plain = _PLAIN_NAME.fullmatch(name)
    # A script without capitals may put the family name first.
    return plain[1] if plain and plain[2] != plain[2].lower() else fighter.name
