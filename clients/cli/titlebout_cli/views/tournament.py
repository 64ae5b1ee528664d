"""A finished tournament, for people."""

from collections.abc import Mapping, Sequence

from rich.console import Console

from titlebout.v1 import tournament_service_pb2 as wire
from titlebout.v1.checks_pb2 import WINNER_BLUE, WINNER_RED
from titlebout_cli.reports import Report, bracket_lines
from titlebout_cli.reports.columns import METHODS, odds_columns, record_columns
from titlebout_cli.views.output import Grid, View, heading, plain, table, unwrapped
from titlebout_cli.views.setup import replay_keys, tactics
from titlebout_cli.wording import counted, enum_word

# Past this, a table takes seconds to lay out, and a terminal keeps little of it.
_MOST_ENTRANTS_SHOWN = 1_000
_MOST_BOUTS_SHOWN = 100


def tournament_view(report: Report) -> View:
    rules, shown = report.tournament, report.standings[:_MOST_ENTRANTS_SHOWN]
    unshown = len(report.standings) - len(shown)
    name = enum_word(wire.TournamentFormat.DESCRIPTOR, rules.format).replace("_", " ").capitalize()
    repeats = f" in {rules.repeat:,} runs" if rules.repeat > 1 else ""
    size = counted(report.start.entrant_count, "entrant")
    bouts = counted(report.summary.bouts, "bout")
    yield plain(f"{name}: {size}, {bouts}{repeats}", "bold")
    yield from tactics(rules.options)
    yield from map(plain, report.start.notes)
    names = report.names()
    if rules.format == wire.TOURNAMENT_FORMAT_PAIRINGS and not repeats:
        yield from _results(report, names)
    if report.has_bracket and not unshown:
        for group, members in report.groups().items():
            points = {"Points": [f"{each.group_points:,}" for each in members]}
            yield _grid(members, names, points, f"Group {group}")
        yield ""
        yield from map(unwrapped, bracket_lines(report, Console().width))
    records = record_columns(shown, rules.format == wire.TOURNAMENT_FORMAT_SWISS)
    yield _grid(shown, names, {"Row": [f"{each.row:,}" for each in shown], **records})
    if repeats:
        yield from heading("Title odds")
        yield _grid(shown, names, odds_columns(shown, report.start.milestones))
    if unshown:
        yield ""
        yield plain(f"And {unshown:,} more; --json and --out have them all.")
    yield from replay_keys(rules.options.edition, rules.seed, rules.expected_fingerprint)


def _results(report: Report, names: Mapping[int, str]) -> View:
    shown, rows = report.bouts[:_MOST_BOUTS_SHOWN], []
    for bout in shown:
        red, blue = names[bout.red], names[bout.blue]
        verbs = {WINNER_RED: f"{red} beat {blue}", WINNER_BLUE: f"{blue} beat {red}"}
        rounds = bout.scheduled_rounds or report.tournament.options.rounds
        rows.append(
            [
                str(bout.number),
                verbs.get(bout.winner, f"{red} and {blue}"),
                METHODS[bout.method],
                f"{bout.round} of {rounds}",
                report.titles.get(bout.number, ""),
            ]
        )
    header = ["Bout", "Result", "Method", "Round"] + ["Title"] * any(row[-1] for row in rows)
    yield ""
    yield table(header, (row[: len(header)] for row in rows))
    if unshown := report.summary.bouts - len(shown):
        yield plain(f"And {unshown:,} more; --bouts-out lists them all.")


def _grid(
    standings: Sequence[wire.Standing],
    names: Mapping[int, str],
    columns: Mapping[str, list[str]],
    title: str = "Name",
) -> Grid:
    digits = len(str(len(standings)))
    labels = [
        f"{place:>{digits}}  {names[each.entrant]}" for place, each in enumerate(standings, 1)
    ]
    aligned = [_right_aligned([head, *cells]) for head, cells in columns.items()]
    header, *rows = zip([f"{'':{digits}}  {title}", *labels], *aligned, strict=True)
    return Grid(list(header), [list(map(plain, row)) for row in rows])


def _right_aligned(cells: list[str]) -> list[str]:
    width = max(map(len, cells))
    return [cell.rjust(width) for cell in cells]
