"""The flags of every command that fights bouts: the rules, the deck and the seed."""

import re
from collections.abc import Callable
from typing import Annotated, Any, cast

import typer

from titlebout.toolkit import RULES, Setup
from titlebout.v1.bouts_pb2 import BoutOptions
from titlebout_cli.flags import options
from titlebout_cli.flags.flag import Flag, flag_at
from titlebout_cli.flags.signatures import parameter, with_flags_for

_DRAW = "draw"
# An official's flag takes that word, in place of a switch of its own.
_SWITCHES = {"referee": "draw_referee", "doctor": "draw_doctor"}
_RULE_FLAGS = [
    Flag(BoutOptions, name, rule.path, rule.about, more_words=(_DRAW,) * (name in _SWITCHES))
    for name, rule in RULES.items()
    if name not in _SWITCHES.values()
]
TACTICS = ("red_tactic", "blue_tactic")
TACTIC_FLAG = Flag(BoutOptions, "tactic", "red_tactic", "Everyone's tactic in every round.")
_Deck = Annotated[str | None, typer.Option(metavar="FILE", help="Replaces the house deck.")]
_Fingerprint = Annotated[
    str | None,
    typer.Option(
        options.FINGERPRINT_FLAG, metavar="HASH", help="Refuse other charts, deck or rules."
    ),
]
_PARAMETERS = [
    parameter("seed", options.Seed),
    parameter("deck", _Deck),
    *(parameter(flag.name, flag.annotation, flag.default) for flag in _RULE_FLAGS),
    parameter("expected_fingerprint", _Fingerprint),
]


def with_setup_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Puts the flags in place of a command's keyword `setup`, which gets the SDK's keywords."""
    return with_flags_for("setup", command, _PARAMETERS, _setup)


def with_tournament_setup_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Entrants change corners, so no corner has a style, and one tactic is everyone's."""

    def gather(given: dict[str, Any]) -> Setup:
        tactic = given.pop(TACTIC_FLAG.name)
        return _setup(given | dict.fromkeys(TACTICS, tactic))

    flags = [each for each in _PARAMETERS if each.name not in ("red_style", "blue_style", *TACTICS)]
    flags.append(parameter(TACTIC_FLAG.name, TACTIC_FLAG.annotation))
    return with_flags_for("setup", command, flags, gather)


def flag_of(field: str) -> str | None:
    """The argument or flag that sets a field of a request."""
    head, _, rest = re.sub(r"\[\d+]", "", field).partition(".")
    if head == "options":
        return flag_at(rest, _RULE_FLAGS)
    if field in ("red_name", "blue_name"):
        return field.removesuffix("_name").upper()
    if field in ("seed", "deck", "index", "bouts", "threads"):
        return f"--{field}"
    return options.FINGERPRINT_FLAG if field == "expected_fingerprint" else None


def _setup(given: dict[str, Any]) -> Setup:
    setup = given | {flag.name: flag.parse(given.get(flag.name)) for flag in _RULE_FLAGS}
    for official, switch in _SWITCHES.items():
        if str(setup[official]).lower() == _DRAW:
            setup |= {official: None, switch: True}
    if given["deck"] is not None:
        from titlebout_cli.files import deck_in

        setup["deck"] = deck_in(given["deck"])
    return cast(Setup, setup)
