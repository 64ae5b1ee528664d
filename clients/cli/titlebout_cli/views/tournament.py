"""A finished tournament, for people."""

from collections.abc import Iterable, Mapping, Sequence

from rich.console import Console

from titlebout.v1 import tournament_service_pb2 as wire
from titlebout.v1.bouts_pb2 import Method
from titlebout.v1.checks_pb2 import WINNER_BLUE, WINNER_RED
from titlebout_cli.reports import Report, bracket_lines
from titlebout_cli.views.output import Grid, View, heading, plain, table, unwrapped
from titlebout_cli.views.setup import replay_keys, tactics
from titlebout_cli.views.wording import counted, enum_word, interval, percent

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
    names = report.names()
    if rules.format == wire.TOURNAMENT_FORMAT_PAIRINGS and not repeats:
        yield from _results(report, names)
    if report.has_bracket and not unshown:
        for group, members in report.groups().items():
            points = {"Points": [f"{each.group_points:,}" for each in members]}
            yield _grid(members, names, points, f"Group {group}")
        yield ""
        yield from map(unwrapped, bracket_lines(report, Console().width))
    yield _grid(shown, names, _records(shown, rules.format == wire.TOURNAMENT_FORMAT_SWISS))
    if repeats:
        yield from heading("Title odds")
        yield _grid(shown, names, _odds(shown, report.start.milestones))
    if unshown:
        yield ""
        yield plain(f"And {unshown:,} more; --json and --out have them all.")
    yield from replay_keys(rules.options.edition, rules.seed, rules.expected_fingerprint)


def _results(report: Report, names: Mapping[int, str]) -> View:
    shown, rows = report.bouts[:_MOST_BOUTS_SHOWN], []
    for bout in shown:
        red, blue = names[bout.red], names[bout.blue]
        verbs = {WINNER_RED: f"{red} beat {blue}", WINNER_BLUE: f"{blue} beat {red}"}
        method = enum_word(Method.DESCRIPTOR, bout.method).replace("_", " ").replace("tko", "TKO")
        rounds = bout.scheduled_rounds or report.tournament.options.rounds
        rows.append(
            [
                str(bout.number),
                verbs.get(bout.winner, f"{red} and {blue}"),
                "KO" if method == "ko" else method,
                f"{bout.round} of {rounds}",
                report.titles.get(bout.number, ""),
            ]
        )
    header = ["Bout", "Result", "Method", "Round"] + ["Title"] * any(row[-1] for row in rows)
    yield ""
    yield table(header, (row[: len(header)] for row in rows))
    if unshown := report.summary.bouts - len(shown):
        yield plain(f"And {unshown:,} more; --bouts-out lists them all.")


def _records(standings: Sequence[wire.Standing], is_swiss: bool) -> dict[str, list[str]]:
    fields = {"Row": "row", "Won": "wins", "Lost": "losses", "Drawn": "draws"}
    if any(each.no_contests for each in standings):
        fields["NC"] = "no_contests"
    if any(each.byes for each in standings):
        fields["Byes"] = "byes"
    fields["Points"] = "points"
    if is_swiss:
        fields["Opponents"] = "opponents_points"
    fields["Stoppages"] = "stoppages"
    return {title: [f"{getattr(s, name):,}" for s in standings] for title, name in fields.items()}


def _odds(standings: Sequence[wire.Standing], milestones: Iterable[str]) -> dict[str, list[str]]:
    columns = {
        "Title": [percent(each.titles) for each in standings],
        "95% interval": [interval(each.titles) for each in standings],
    }
    for index, milestone in reversed(list(enumerate(milestones))):
        if any(each.reached[index].fraction < 1 for each in standings):
            columns[milestone] = [percent(each.reached[index]) for each in standings]
    return columns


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
