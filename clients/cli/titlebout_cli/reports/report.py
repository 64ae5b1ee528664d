"""All that is known of a finished tournament."""

from typing import Any, NamedTuple

from titlebout.toolkit import enum_words
from titlebout.v1 import tournament_service_pb2 as pb


class Report(NamedTuple):
    tournament: pb.Tournament
    start: pb.TournamentStart
    matches: list[pb.Match]
    standings: list[pb.Standing]
    summary: pb.TournamentSummary
    # The text of the house pack, if it was fought under one.
    house_rules: str = ""

    @property
    def is_repeated(self) -> bool:
        return self.start.tournament.repeat > 1

    @property
    def has_bracket(self) -> bool:
        return not self.is_repeated and any(stage.bracket for stage in self.start.stages)


def enum_names(enum: Any) -> dict[int, str]:
    """An enum's names without their prefix, by number."""
    words = enum_words(enum.DESCRIPTOR).items()
    return {number: word.upper() for word, number in words}
