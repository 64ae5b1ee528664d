"""Follows a running tournament with a progress bar, and writes its files."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import Any, NamedTuple

from titlebout import TitleBoutError, TournamentResult
from titlebout.toolkit import Updates, listed
from titlebout.v1 import tournament_service_pb2 as wire
from titlebout_cli import reports
from titlebout_cli.inputs.billing import Billing
from titlebout_cli.reports.report import Titles
from titlebout_cli.saves.destination import check_replaceable, replacing
from titlebout_cli.views.progress import progress_bar
from titlebout_cli.wording import counted

_WITH_BRACKET = (
    wire.TOURNAMENT_FORMAT_SINGLE_ELIMINATION,
    wire.TOURNAMENT_FORMAT_DOUBLE_ELIMINATION,
    wire.TOURNAMENT_FORMAT_GROUPS,
)
_PAGES = (".md", ".html")
_KEPT = ("roster", "deck", "officials", "pairings", "save", "resume")
_MOST_BOUTS_KEPT = 10_000


class Files(NamedTuple):
    out: Sequence[str] = ()
    bouts_out: Sequence[str] = ()
    overwrite: bool = False

    def with_flags(self) -> list[tuple[str, str]]:
        by_flag = {"--out": self.out, "--bouts-out": self.bouts_out}
        return [(path, flag) for flag, paths in by_flag.items() for path in paths]

    def check_replaceable(self) -> None:
        if not self.overwrite:
            for path, flag in self.with_flags():
                check_replaceable(path, flag)


def has_bracket(tournament: wire.Tournament) -> bool:
    return tournament.format in _WITH_BRACKET and tournament.repeat <= 1


def shows_bouts(tournament: wire.Tournament, files: Files) -> bool:
    is_card = tournament.format == wire.TOURNAMENT_FORMAT_PAIRINGS and tournament.repeat <= 1
    return is_card or any(path.lower().endswith(_PAGES) for path in files.out)


def check_paths(params: dict[str, Any], files: Files, draws_bracket: bool = False) -> None:
    """Refuses a file that could not be written, or that would replace what must be kept."""
    flags = {
        os.path.realpath(path): f"--{name}"
        for name in _KEPT
        for path in listed(params.get(name) or ())
    }
    for path in files.out:
        reports.check_output_path(path, "--out", draws_bracket)
    for path in files.bouts_out:
        reports.check_bouts_path(path)
    for path, flag in files.with_flags():
        if (first := flags.setdefault(os.path.realpath(path), flag)) != flag:
            raise TitleBoutError(f"{flag}: is the same file as {first}")
    files.check_replaceable()


def follow(
    updates: Updates,
    asked: wire.Tournament,
    files: Files,
    house_rules: str = "",
    billings: Sequence[Billing] = (),
) -> reports.Report:
    result, fought = TournamentResult(asked), 0
    most_kept = _MOST_BOUTS_KEPT if shows_bouts(asked, files) else 0
    with closing(updates), replacing() as begin, ExitStack() as stack:
        result._add(next(updates))
        settings = result.tournament
        titles = Titles(
            [each.title for each in billings], settings.bouts_per_pairing, settings.repeat
        )
        writers = [reports.bouts_file(path, asked.entrants, begin) for path in files.bouts_out]
        for writer in writers:
            writer.begin(result.start, billings)
        total = result.start.scheduled_bouts
        advance = stack.enter_context(progress_bar(counted(total, "bout"), total))
        for update in updates:
            if update.HasField("bouts"):
                result.bouts += update.bouts.bouts[: most_kept - len(result.bouts)]
                for writer in writers:
                    writer.add(update.bouts)
            elif advance and update.HasField("progress"):
                advance(update.progress.bouts - fought)
                fought = update.progress.bouts
            else:
                result._add(update)
        report = reports.Report(
            result.tournament,
            result.start,
            result.matches,
            result.standings,
            result.summary,
            house_rules,
            result.bouts,
            titles,
        )
        for writer in writers:
            writer.end()
        for path in files.out:
            reports.write_report(path, report, begin)
        # Another run may have taken a name in the meantime.
        files.check_replaceable()
    return report
