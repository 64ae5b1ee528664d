"""Lays a bracket out in columns and rows, for a terminal and for SVG alike."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from titlebout.v1 import tournament_service_pb2 as pb
from titlebout_cli.reports.report import Report
from titlebout_cli.wording import printable

# A line for each entrant, the rule between them, and a gap.
_ROWS_A_MATCH = 4
_BY_SEED = "*"
_TITLES = {
    pb.BRACKET_WINNERS: "Winners' bracket",
    pb.BRACKET_LOSERS: "Losers' bracket",
    pb.BRACKET_GRAND_FINAL: "Grand final",
}


class BracketLine(NamedTuple):
    label: str
    score: str = ""
    won: bool = False


class Box(NamedTuple):
    """A match. Its rule is on `row`, with one side above it and one below."""

    column: int
    row: int
    sides: tuple[BracketLine, BracketLine]
    # The rows of the boxes in the column before, whose winners meet here.
    feeders: list[int]


class Section(NamedTuple):
    title: str
    headings: list[str]
    boxes: list[Box]
    hidden_stages: int

    @property
    def rows(self) -> int:
        return max(box.row for box in self.boxes) + 2


def sections(report: Report, most_stages: int | None = None) -> list[Section]:
    """The parts of the bracket, each cut to its last stages."""
    labels = _labels(report)
    parts: dict[pb.Bracket.ValueType, dict[int, list[pb.Match]]] = {}
    for match in report.matches:
        part = parts.setdefault(report.start.stages[match.stage].bracket, {})
        part.setdefault(match.stage, []).append(match)
    result = []
    for bracket, stages in sorted(parts.items()):
        shown = sorted(stages)[-(most_stages or len(stages)) :]
        result.append(
            Section(
                _TITLES[bracket] if len(parts) > 1 else "",
                [printable(report.start.stages[stage].name) for stage in shown],
                _boxes([stages[stage] for stage in shown], labels),
                len(stages) - len(shown),
            )
        )
    return result


def group_tables(report: Report) -> dict[str, list[BracketLine]]:
    """Each group's entrants with their points there. Those who went on count as having won."""
    labels, advancing = _labels(report), report.start.tournament.advancing
    return {
        f"Group {group}": [
            BracketLine(
                labels[each.entrant], f"{each.group_points:,}", each.group_place <= advancing
            )
            for each in members
        ]
        for group, members in report.groups().items()
    }


def notes(report: Report, drawn: list[Section]) -> Iterator[str]:
    """The champion, and a key to what is drawn."""
    sides = [side for section in drawn for box in section.boxes for side in box.sides]
    yield f"Champion: {_in_full(report.standings[0])}"
    yield "Seeds stand before the names, and bouts won after them."
    if report.standings[0].group:
        yield "The groups show the points won in them."
    if any(_BY_SEED in side.score for side in sides):
        yield f"{_BY_SEED} Level after the rematches, so the higher seed advanced."
    labels, shown = _labels(report), {side.label for side in sides}
    for standing in sorted(report.namesakes(), key=lambda each: each.seeded):
        if labels[standing.entrant] in shown:
            yield f"Seed {standing.seeded} is {_in_full(standing)}."


def widest_side(drawn: list[Section]) -> int:
    sides = (side for section in drawn for box in section.boxes for side in box.sides)
    return max(cell_len(f"{side.label} {side.score}") for side in sides)


def fitted(side: BracketLine, cells: int) -> str:
    """The label, shortened so that it and the score fit in so many cells."""
    room = cells - len(side.score) - 1
    return side.label if cell_len(side.label) <= room else set_cell_size(side.label, room - 1) + "~"


def _boxes(columns: list[list[pb.Match]], labels: Mapping[int, str]) -> list[Box]:
    won = [{match.winner: match for match in column} for column in columns]
    free_rows = count(1, _ROWS_A_MATCH)
    boxes = []

    def place(match: pb.Match, column: int) -> int:
        earlier = won[column - 1] if column else {}
        entrants = [match.first, match.second] if match.HasField("second") else [match.first]
        feeders = [place(earlier[each], column - 1) for each in entrants if each in earlier]
        row = sum(feeders) // len(feeders) if feeders else next(free_rows)
        boxes.append(Box(column, row, _sides(match, labels), feeders))
        return row

    for last in columns[-1]:
        place(last, len(columns) - 1)
    return boxes


def _sides(match: pb.Match, labels: Mapping[int, str]) -> tuple[BracketLine, BracketLine]:
    if not match.HasField("second"):
        return BracketLine(labels[match.first], won=True), BracketLine("(bye)")

    def side(entrant: int, wins: int) -> BracketLine:
        won = entrant == match.winner
        return BracketLine(
            labels[entrant], f"{_BY_SEED * (won and match.decided_by_seeding)}{wins}", won
        )

    return side(match.first, match.first_wins), side(match.second, match.second_wins)


def _labels(report: Report) -> dict[int, str]:
    """The seed comes first, so that labels differ however much of them is cut."""
    names = report.names(beside_seeds=True)
    return {s.entrant: printable(f"{s.seeded} {names[s.entrant]}") for s in report.standings}


def _in_full(standing: pb.Standing) -> str:
    nickname = f' "{standing.nickname}"' if standing.nickname else ""
    return printable(standing.name + nickname + (f", row {standing.row}" if standing.row else ""))
