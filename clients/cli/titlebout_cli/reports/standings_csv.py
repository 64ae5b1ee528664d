"""The standings as CSV."""

from typing import Any

from titlebout_cli.reports.report import Report
from titlebout_cli.reports.spreadsheet import BOM, LINE_END, csv_cells
from titlebout_cli.reports.summary import standing_object


def standings_csv(report: Report) -> str:
    rows = [_columns(standing_object(report, standing)) for standing in report.standings]
    lines = [list(rows[0]), *(list(row.values()) for row in rows)]
    return BOM + "".join(csv_cells(line) + LINE_END for line in lines)


def _columns(fields: dict[str, Any]) -> dict[str, Any]:
    del fields["entrant"]
    if "titles" in fields:
        shares = {"titles": fields.pop("titles"), **fields.pop("reached")}
        for name, share in shares.items():
            fields |= {f"{name}_{part}": value for part, value in share.items()}
    return fields
