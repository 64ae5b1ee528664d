"""A tournament's page: its standings, groups, bracket and results."""

from collections.abc import Iterator, Mapping

from titlebout.v1 import tournament_service_pb2 as pb
from titlebout.v1.bouts_pb2 import METHOD_NO_CONTEST
from titlebout.v1.checks_pb2 import WINNER_BLUE, WINNER_EVEN
from titlebout_cli.reports.columns import METHODS, odds_columns, record_columns
from titlebout_cli.reports.page import Page, PageBracket, PageTable
from titlebout_cli.reports.report import Report, enum_names
from titlebout_cli.wording import counted


def tournament_page(report: Report) -> Page:
    rules, standings, names = report.start.tournament, report.standings, report.names()
    who = {"Place": [str(each.place) for each in standings], "Name": list(names.values())}
    is_swiss = rules.format == pb.TOURNAMENT_FORMAT_SWISS
    parts: list[PageTable | PageBracket] = [
        PageTable("Standings", who | record_columns(standings, is_swiss))
    ]
    if report.is_repeated:
        parts.append(
            PageTable("Title odds", who | odds_columns(standings, report.start.milestones))
        )
    parts += _groups(report, names)
    if report.has_bracket:
        parts.append(PageBracket(report))
    if report.bouts:
        parts.append(_results(report, names))
    runs = f" in {rules.repeat:,} runs" if report.is_repeated else ""
    return Page(
        enum_names(pb.TournamentFormat)[rules.format].replace("_", " ").capitalize(),
        f"{counted(len(standings), 'entrant')}, {counted(report.summary.bouts, 'bout')}{runs}. "
        f"Seed {rules.seed}, fingerprint {rules.expected_fingerprint}.",
        parts,
    )


def _groups(report: Report, names: Mapping[int, str]) -> Iterator[PageTable]:
    for group, members in report.groups().items():
        columns = {
            "Place": [str(each.group_place) for each in members],
            "Name": [names[each.entrant] for each in members],
            "Points": [f"{each.group_points:,}" for each in members],
        }
        yield PageTable(f"Group {group}", columns)


def _results(report: Report, names: Mapping[int, str]) -> PageTable:
    bouts = report.bouts
    pairs = [(b.blue, b.red) if b.winner == WINNER_BLUE else (b.red, b.blue) for b in bouts]
    columns = {
        "Bout": [str(bout.number) for bout in bouts],
        "Run": [str(bout.repeat) for bout in bouts if report.is_repeated],
        "Stage": [report.start.stages[bout.stage].name for bout in bouts],
        "Fighter": [names[first] for first, _ in pairs],
        "Result": list(map(_verb, bouts)),
        "Opponent": [names[second] for _, second in pairs],
        "Method": [METHODS[bout.method] for bout in bouts],
        "Round": [str(bout.round) for bout in bouts],
        "Title": [report.titles.get(bout.number, "") for bout in bouts],
    }
    total = report.summary.bouts
    note = f"These are the first {len(bouts):,} of {total:,} bouts." if len(bouts) < total else ""
    return PageTable(
        "Results", {name: cells for name, cells in columns.items() if any(cells)}, note
    )


def _verb(bout: pb.TournamentBout) -> str:
    if bout.winner != WINNER_EVEN:
        return "beat"
    return "met" if bout.method == METHOD_NO_CONTEST else "drew with"
