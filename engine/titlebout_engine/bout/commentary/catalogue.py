"""One language's messages, in Fluent's format."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from titlebout_engine.bout.commentary.cues import Cue
from titlebout_engine.bout.commentary.plurals import bundle_for, parsed
from titlebout_engine.ring.bout_terms import Side

# Characters that no text can hold stand in for red's and blue's names, so that a message is
# formatted once for all fighters.
_RED, _BLUE = "\ud800", "\ud801"
_FIELDS = {"{": "{{", "}": "}}", _RED: "{0}", _BLUE: "{1}", f"{_RED}.": "{2}", f"{_BLUE}.": "{3}"}
_TO_FIELDS = re.compile(f"[{{}}]|[{_RED}{_BLUE}]\\.?")


def arguments(red: str, blue: str) -> tuple[str, ...]:
    """For a phrasing's fields. One that ends a sentence, as "Jr." may, has a single full stop."""
    return red, blue, f"{red.removesuffix('.')}.", f"{blue.removesuffix('.')}."


class Catalogue:
    """Each of `texts` overrides the messages of those before it. The first has them all."""

    def __init__(self, language: str, texts: Sequence[tuple[str, str]]) -> None:
        self.language = language
        self._bundle = bundle_for(language)
        for each in texts:
            self._bundle.add_resource(parsed(*each), allow_overrides=True)
        self.phrasings = lru_cache(maxsize=8192)(self._phrasings)

    def say(self, cue: Cue, names: tuple[str, str]) -> str:
        return self.phrasings(cue)[0].format(*arguments(*names))

    def _phrasings(self, cue: Cue) -> tuple[str, ...]:
        """Each is to be formatted with `arguments`."""
        me, foe = (_BLUE, _RED) if cue.side is Side.BLUE else (_RED, _BLUE)
        pattern: Any = self._bundle.get_message(cue.message).value
        # A catalogue that could give an error was refused when it was read.
        text, _ = self._bundle.format_pattern(pattern, dict(cue.variables, me=me, foe=foe))
        lines = _TO_FIELDS.sub(lambda found: _FIELDS[found[0]], str(text)).split("\n")
        return tuple(filter(None, map(str.strip, lines))) or ("",)
