"""The flags of every command that fights bouts: the rules, the deck and the seed."""

import re
from collections.abc import Callable
from inspect import signature
from itertools import pairwise
from typing import Annotated, Any, cast

import typer

from titlebout.toolkit import RULES, SetupKeywords
from titlebout.v1.bouts_pb2 import BoutOptions
from titlebout_cli.backends.access import Remote
from titlebout_cli.flags import options
from titlebout_cli.flags.flag import Flag, flag_at
from titlebout_cli.flags.server import remote_in
from titlebout_cli.flags.signatures import parameter, with_flags_for, with_parameters

_DRAW = "draw"
# An official's flag takes that word, in place of a switch of its own.
_SWITCHES = {"referee": "draw_referee", "doctor": "draw_doctor"}
# The flags that also take a name, each with the list of `Officials` that has it.
_ROLES = {
    "referee": "referees",
    "red_corner": "corners",
    "blue_corner": "corners",
    "red_trainer": "trainers",
    "blue_trainer": "trainers",
}
_RULE_FLAGS = [
    Flag(
        BoutOptions,
        name,
        rule.path,
        rule.about + " It may be a name from --officials." * (name in _ROLES),
        more_words=(_DRAW,) * (name in _SWITCHES),
    )
    for name, rule in RULES.items()
    if name not in _SWITCHES.values()
]
TACTICS = ("red_tactic", "blue_tactic")
_ONE_FIGHTERS = ("_style", "_tactic", "_cut_points", "_injuries")
TACTIC_FLAG = Flag(BoutOptions, "tactic", "red_tactic", "Everyone's tactic in every round.")
_Deck = Annotated[str | None, typer.Option(metavar="FILE", help="Replaces the house deck.")]
_Officials = Annotated[
    list[str] | None,
    typer.Option(
        metavar="FILE",
        help="Referees, cut men and trainers to name; may be repeated. Otherwise the server's.",
    ),
]
_Fingerprint = Annotated[
    str | None,
    typer.Option(
        options.FINGERPRINT_FLAG, metavar="HASH", help="Refuse other charts, deck or rules."
    ),
]
_PARAMETERS = [
    parameter("seed", options.SeedNumber),
    parameter("deck", _Deck),
    parameter("officials", _Officials),
    *(parameter(flag.name, flag.annotation, flag.default) for flag in _RULE_FLAGS),
    parameter("expected_fingerprint", _Fingerprint),
]


def with_setup_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Puts the flags in place of a command's keyword `setup`, which gets the SDK's keywords."""
    return _with_names(with_flags_for("setup", command, _PARAMETERS, _setup))


def with_tournament_setup_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Entrants change corners, so no corner has a style or injury, and all have one tactic."""

    def gather(given: dict[str, Any]) -> SetupKeywords:
        tactic = given.pop(TACTIC_FLAG.name)
        return _setup(given | dict.fromkeys(TACTICS, tactic))

    flags = [each for each in _PARAMETERS if not each.name.endswith(_ONE_FIGHTERS)]
    flags.append(parameter(TACTIC_FLAG.name, TACTIC_FLAG.annotation))
    return _with_names(with_flags_for("setup", command, flags, gather))


def flag_of(field: str) -> str | None:
    """The argument or flag that sets a field of a request."""
    head, _, rest = re.sub(r"\[\d+]", "", field).partition(".")
    if head == "options":
        return flag_at(rest, _RULE_FLAGS)
    if field in ("red_name", "blue_name"):
        return field.removesuffix("_name").upper()
    if field in ("seed", "deck", "index", "bouts", "threads", "language"):
        return f"--{field}"
    return options.FINGERPRINT_FLAG if field == "expected_fingerprint" else None


def _with_names(command: Callable[..., None]) -> Callable[..., None]:
    """Hands the command its deck, and each named official's ratings as if they had been typed."""

    def with_ratings(**values: Any) -> None:
        if values["deck"] is not None:
            from titlebout_cli.inputs.files import deck_in

            values["deck"] = deck_in(values["deck"], values["encoding"] or "")
        command(**values | _ratings(values, remote_in(values)))

    with_ratings.__name__, with_ratings.__doc__ = command.__name__, command.__doc__
    return with_parameters(with_ratings, list(signature(command).parameters.values()))


def _ratings(given: dict[str, Any], server: Remote | None) -> dict[str, str]:
    flags = {flag.name: flag for flag in _RULE_FLAGS}
    names = {
        key: given[key]
        for key in _ROLES
        if given.get(key) is not None and flags[key].word_for(given[key]) is None
    }
    if not (names or given["officials"]):
        return {}
    from titlebout_cli.inputs.official_names import named, officials_from

    officials = officials_from(given["officials"], given["encoding"], server)
    ratings: dict[str, str] = {}
    for key, name in names.items():
        person = named(officials, _ROLES[key], flags[key].spelling, flags[key].choices, name)
        if key == "referee":
            options = BoutOptions(referee=person.referee)
            parts = [key, *(f for f in ("referee_quality", "referee_stoppage") if given[f] is None)]
        else:
            options, parts = BoutOptions(**{key: person.quality}), [key]
        ratings |= {
            part: word for part in parts for _, word in pairwise(flags[part].words(options))
        }
    return ratings


def _setup(given: dict[str, Any]) -> SetupKeywords:
    del given["officials"]
    setup = given | {flag.name: flag.parse(given.get(flag.name)) for flag in _RULE_FLAGS}
    for official, switch in _SWITCHES.items():
        if str(setup[official]).lower() == _DRAW:
            setup |= {official: None, switch: True}
    return cast(SetupKeywords, setup)
