"""Follows a running tournament with a progress bar, and writes its files."""

import os
from contextlib import ExitStack, closing

from titlebout import TitleBoutError, TournamentResult
from titlebout.toolkit import Updates
from titlebout.v1 import tournament_service_pb2 as wire
from titlebout_cli import reports
from titlebout_cli.views.progress import progress_bar
from titlebout_cli.views.wording import counted

_ELIMINATION = (
    wire.TOURNAMENT_FORMAT_SINGLE_ELIMINATION,
    wire.TOURNAMENT_FORMAT_DOUBLE_ELIMINATION,
)


def has_bracket(tournament: wire.Tournament) -> bool:
    return tournament.format in _ELIMINATION and tournament.repeat <= 1


def check_paths(
    asked: wire.Tournament, inputs: dict[str, str | None], out: str | None, bouts_out: str | None
) -> None:
    """Refuses a file that could not be written, or that would replace another of the run."""
    if out is not None:
        reports.check_output_path(out, "--out", has_bracket(asked))
    if bouts_out is not None:
        reports.check_bouts_path(bouts_out)
    flags: dict[str, str] = {}
    for flag, path in (*inputs.items(), ("--out", out), ("--bouts-out", bouts_out)):
        if path is not None and (first := flags.setdefault(os.path.realpath(path), flag)) != flag:
            raise TitleBoutError(f"{flag}: is the same file as {first}")


def follow(
    updates: Updates,
    asked: wire.Tournament,
    out: str | None,
    bouts_out: str | None,
    house_rules: str,
) -> reports.Report:
    result, fought = TournamentResult(asked), 0
    with closing(updates), ExitStack() as stack:
        result._add(next(updates))
        writer = None
        if bouts_out is not None:
            writer = stack.enter_context(reports.bouts_file(bouts_out, asked.entrants))
            writer.begin(result.start)
        total = result.start.scheduled_bouts
        advance = stack.enter_context(progress_bar(counted(total, "bout"), total))
        for update in updates:
            if writer is not None and update.HasField("bouts"):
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
        )
        # Inside the block, so that a failure here leaves the list of bouts as it was too.
        if out is not None:
            reports.write_report(out, report)
    return report
