"""Reads the roster and deck files that a command names."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from titlebout.toolkit import Contender
from titlebout.v1.deck_pb2 import Deck
from titlebout.v1.rosters_pb2 import FileProblem
from titlebout_cli.backends.in_process import error_of
from titlebout_cli.failures import FaultyFileError, naming_flags, note
from titlebout_cli.inputs import RosterSource
from titlebout_engine import Refusal, rosters
from titlebout_engine.files import read_file
from titlebout_server.codec.cards import deck_message, fighter_message
from titlebout_server.settings import Limits


def contenders(red: str, blue: str, source: RosterSource) -> tuple[Contender, Contender]:
    """The two cards from the file; without a file, the names, for the server to look up."""
    if source.path is None:
        return red, blue
    roster = _sound_roster(source)
    with naming_flags(str.upper):
        return _card(roster, red, "red"), _card(roster, blue, "blue")


def cards_in(source: RosterSource) -> Sequence[rosters.RosterEntry]:
    """Every card of the file, or of the sample roster."""
    roster = rosters.sample_roster() if source.path is None else _sound_roster(source)
    return roster.entries


def _sound_roster(source: RosterSource) -> rosters.Roster:
    path, roster = source.path or "", roster_in(source)
    for warning in roster.warnings:
        warn(path, warning)
    if roster.faults:
        raise FaultyFileError(*(problem_line(path, fault) for fault in roster.faults))
    return roster


def _card(roster: rosters.Roster, query: str, side: str) -> Contender:
    try:
        return fighter_message(rosters.find_fighter(roster.entries, query, side).fighter)
    except Refusal as refusal:
        raise error_of(refusal) from refusal


def roster_in(source: RosterSource) -> rosters.Roster:
    path = source.path or ""
    content = content_of(path)
    with _reading(path):
        return rosters.parse_roster(
            content, source.sheets, Limits.max_text, encoding=source.encoding
        )


def deck_in(path: str | None, encoding: str = "") -> Deck:
    if path is None:
        return deck_message(rosters.house_deck())
    content = content_of(path)
    with _reading(path):
        return deck_message(
            rosters.parse_deck(content, lambda text: note(f"warning: {path}: {text}"), encoding)
        )


def content_of(path: str) -> bytes:
    with _reading(path):
        return read_file(path)


def warn(path: str, warning: rosters.FileProblem | FileProblem) -> None:
    note(f"warning: {problem_line(path, warning)}")


def problem_line(path: str, problem: rosters.FileProblem | FileProblem) -> str:
    return f"{path}: {rosters.FileProblem(problem.row, problem.column, problem.message)}"


@contextmanager
def _reading(path: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        prefix = "" if repr(path) in str(refusal) else f"{path}: "
        raise FaultyFileError(*(f"{prefix}{fault}" for fault in refusal.faults)) from refusal
