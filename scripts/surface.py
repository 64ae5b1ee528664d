"""Lists the public names of the Python packages, the command line, its variables and the metrics.

Each name has parts: members, arguments or flags. `2:blue` is also the second by position, and
`red!` must be given.
"""

import inspect
from collections.abc import Iterator
from enum import Enum
from importlib import import_module
from typing import Any, get_args, get_type_hints
from unittest.mock import Mock

import typer

from titlebout_cli.backends.selection import RULES_VARIABLE
from titlebout_cli.flags import server as server_flags
from titlebout_cli.main import app
from titlebout_server import Services
from titlebout_server.process.endpoint import EXPIRY_METRIC
from titlebout_server.settings import KEYS_VARIABLE

Entries = Iterator[tuple[str, list[str]]]

REQUIRED = "!"
_MODULES = (
    "titlebout",
    "titlebout.checks",
    "titlebout_engine",
    "titlebout_engine.checks",
    "titlebout_engine.rosters",
    "titlebout_server",
)
# Members that one of our packages uses from another, and that are not for callers.
_INTERNAL = {"advance", "describe", "needs", "of", "resolved", "rule", "threads_for", "under"}
# Callers get these from us, and never make one.
_ONLY_READ = {
    "Bout", "Chance", "Event", "Fault", "FileProblem", "FollowUp", "Match", "Matchup", "Odds",
    "Refusal", "Roster", "Ruling", "Standing", "Step", "TournamentBouts", "TournamentResult",
}  # fmt: skip


def python_names() -> Entries:
    exported: dict[str, Any] = {}
    for module in map(import_module, _MODULES):
        yield module.__name__, sorted(module.__all__)
        exported |= {f"{module.__name__}.{name}": getattr(module, name) for name in module.__all__}
    seen = {id(each) for each in exported.values()}
    for name, each in exported.items():
        if inspect.isclass(each):
            yield from _class(name, each, seen)
        elif inspect.isfunction(inspect.unwrap(each)):
            yield f"{name}()", _arguments(each)


def _class(name: str, kind: type, seen: set[int]) -> Entries:
    if issubclass(kind, Enum):
        yield name, list(kind.__members__)
        return
    ours = [base for base in reversed(kind.__mro__) if _is_ours(base)]
    members = {key: value for base in ours for key, value in vars(base).items()}
    fields = [key for base in ours for key in inspect.get_annotations(base)]
    # On a check, this is how the engine finds them; on a ruling, it is a field.
    hidden = _INTERNAL | ({"follow_ups"} if "rule" in members else set())
    public = sorted({key for key in (*members, *fields) if key[0] != "_"} - hidden)
    yield name, public
    if ("__init__" in members or "_fields" in members) and kind.__name__ not in _ONLY_READ:
        yield f"{name}()", _arguments(kind)
    for key in public:
        if inspect.isfunction(member := members.get(key)) or inspect.ismethoddescriptor(member):
            yield f"{name}.{key}()", _arguments(member.__get__(Mock(), kind))
    hints = [*get_type_hints(kind).values()] if "_fields" in members else []
    if "rule" in members:
        hints.append(get_type_hints(members["rule"])["return"])
    yield from _held(hints, seen)


def _held(hints: list[Any], seen: set[int]) -> Entries:
    """Results that public ones hold. Their fields are public, though they cannot be imported."""
    for hint in hints:
        if inspect.isclass(hint) and _is_ours(hint) and id(hint) not in seen:
            seen.add(id(hint))
            if fields := getattr(hint, "_fields", None) or getattr(hint, "__members__", None):
                yield f"({hint.__name__})", sorted(fields)
                yield from _held([*get_type_hints(hint).values()], seen)
        yield from _held([*get_args(hint)], seen)


def _is_ours(kind: type) -> bool:
    return kind.__module__.startswith("titlebout")


def _arguments(function: Any) -> list[str]:
    parts: list[str] = []
    for place, each in enumerate(inspect.signature(function).parameters.values(), 1):
        if each.kind is each.VAR_KEYWORD:
            parts += (name for typed in get_args(each.annotation) for name in typed.__annotations__)
        else:
            position = "" if each.kind is each.KEYWORD_ONLY else f"{place}:"
            parts.append(position + each.name + REQUIRED * (each.default is each.empty))
    return parts


def command_names(name: str = "titlebout", command: Any = None) -> Entries:
    command = command or typer.main.get_command(app)
    parts, place = [], 0
    for each in command.params:
        if each.param_type_name == "argument":
            parts.append(f"{(place := place + 1)}:argument" + REQUIRED * each.required)
        else:
            parts += [
                flag + REQUIRED * each.required for flag in (*each.opts, *each.secondary_opts)
            ]
        if each.envvar:
            parts.append(f"${each.envvar}")
    yield name, parts
    if hasattr(command, "list_commands"):
        # Some groups build their commands as they parse.
        context = command.make_context(name, ["?"], resilient_parsing=True)
        for word in command.list_commands(context):
            yield from command_names(f"{name} {word}", command.get_command(context, word))


def variable_names() -> Entries:
    """Those that the code reads itself. One that a flag reads is listed with its command."""
    names = (KEYS_VARIABLE, RULES_VARIABLE, *server_flags.VARIABLES)
    yield "variables", sorted(f"${name}" for name in names)


def metric_names() -> Entries:
    families = Services().metrics.collect()
    yield "metrics", sorted([EXPIRY_METRIC, *(family.name for family in families)])
