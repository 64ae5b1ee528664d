"""A tournament's results as files and drawings."""

from titlebout_cli.reports.bouts import bouts_file, check_bouts_path
from titlebout_cli.reports.bracket_text import bracket_lines
from titlebout_cli.reports.report import Report
from titlebout_cli.reports.summary import summary_json
from titlebout_cli.reports.writing import check_output_path, write_report

__all__ = [
    "Report",
    "bouts_file",
    "bracket_lines",
    "check_bouts_path",
    "check_output_path",
    "summary_json",
    "write_report",
]
