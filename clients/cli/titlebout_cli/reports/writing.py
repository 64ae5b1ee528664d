"""Writes a report in the format that the file's extension names."""

from collections.abc import Callable

from titlebout import TitleBoutError
from titlebout_cli.reports.bracket_svg import bracket_svg
from titlebout_cli.reports.html import html_page
from titlebout_cli.reports.markdown import markdown_page
from titlebout_cli.reports.report import Report
from titlebout_cli.reports.summary import saved_json, standings_csv
from titlebout_cli.reports.tournament_page import tournament_page
from titlebout_cli.saves.destination import Begin, FilePath, checked_format

_FLAG = "--out"
_FORMATS: dict[str, Callable[[Report], str]] = {
    ".md": lambda report: markdown_page(tournament_page(report)),
    ".html": lambda report: html_page(tournament_page(report)),
    ".csv": standings_csv,
    ".json": saved_json,
    ".svg": bracket_svg,
}


def check_output_path(path: FilePath, flag: str, report_has_bracket: bool) -> None:
    if checked_format(path, _FORMATS, flag) is bracket_svg and not report_has_bracket:
        raise TitleBoutError(
            f"{flag}: an SVG shows a bracket, which only elimination or groups without "
            "--repeat has; use .md, .html, .csv or .json"
        )


def write_report(path: FilePath, report: Report, begin: Begin) -> None:
    check_output_path(path, _FLAG, report.has_bracket)
    begin(path)(checked_format(path, _FORMATS, _FLAG)(report))
