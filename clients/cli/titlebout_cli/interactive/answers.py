"""Asks the player, and works out what the answer means."""

import io
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from titlebout import TitleBoutError
from titlebout.v1.bouts_pb2 import LegalOrders
from titlebout_cli.views.output import write
from titlebout_cli.wording import printable, style_word, tactic_word

COMMANDS = ("advice", "save", "help", "quit")
RETIRE = "retire"

_SPELLINGS = {"ko": "knockout", "?": "help", "exit": "quit"}
_LONGEST_LINE = 4_096


class Answer(NamedTuple):
    """A command with its file, or else an order, of which any part may be left out."""

    command: str | None = None
    file: str | None = None
    tactic: str | None = None
    style: str | None = None


class MistypedError(Exception):
    """The player is to be asked again."""


def accept_any_bytes() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


def ask(prompt: str) -> str | None:
    """The next line, or None at the end of the input."""
    write(prompt, end="")
    line = sys.stdin.readline(_LONGEST_LINE + 1) if sys.stdin else ""
    if len(line) > _LONGEST_LINE:
        raise TitleBoutError(f"a line of the input is longer than {_LONGEST_LINE:,} characters")
    text = line.lstrip("\ufeff").strip()
    if not (line and sys.stdin.isatty()):
        # No terminal has shown the line, or ended it.
        write(printable(text))
    return text if line else None


def understood(line: str, legal: LegalOrders, commands: Sequence[str] = COMMANDS) -> Answer:
    tactics, styles = list(map(tactic_word, legal.tactics)), list(map(style_word, legal.styles))
    known = [*tactics, *styles, *commands]
    first, rest = [*line.split(maxsplit=1), "", ""][:2]
    if first.lower() == RETIRE and not rest:
        if not legal.may_retire:
            raise MistypedError("A fighter cannot retire before the first round.")
        return Answer(RETIRE)
    if rest and len(first) > 1 and "save".startswith(first.lower()):
        return Answer("save", _file(rest))
    typed = re.sub(r"cover[ _]?up", "cover-up", line.lower().replace(",", " "))
    words = [_completed(word, known) for word in typed.split()]
    if len(words) == 1 and words[0] in commands:
        return Answer(words[0])
    tactic, style = (next((w for w in words if w in kind), None) for kind in (tactics, styles))
    if len(words) > bool(tactic) + bool(style):
        raise MistypedError("Give one tactic, one style, or one of each; or a command alone.")
    return Answer(tactic=tactic, style=style)


def _file(typed: str) -> str:
    """As a shell would take it."""
    try:
        path = Path(typed.strip("\"'")).expanduser()
    except RuntimeError:
        raise MistypedError(f"There is no home folder for {typed!r}.") from None
    if not typed.isprintable():
        raise MistypedError(f"{typed!r} cannot be the name of a file.")
    return str(path)


def _completed(word: str, known: list[str]) -> str:
    fitting = [each for each in known if each.startswith(_SPELLINGS.get(word, word))]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise MistypedError(f"{word!r} could be {' or '.join(fitting)}.")
    if RETIRE.startswith(word):
        raise MistypedError(f"To give up the bout, type {RETIRE!r} in full, and alone.")
    raise MistypedError(f"{word!r} is not one of {', '.join(known)}.")
