"""A season's rankings as a page, as JSON and as CSV."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, fields
from typing import Any

from titlebout_cli.rankings.season import Fighter, Season, Title
from titlebout_cli.reports.html import html_page
from titlebout_cli.reports.markdown import markdown_page
from titlebout_cli.reports.page import Page, PageTable, told_apart
from titlebout_cli.reports.spreadsheet import BOM, LINE_END, csv_cells
from titlebout_cli.saves.file_header import RANKINGS_FILE, file_header
from titlebout_cli.wording import counted

_COUNTS = {
    "Won": "wins",
    "Lost": "losses",
    "Drawn": "draws",
    "NC": "no_contests",
    "Stoppages": "stoppages",
}


def rankings_page(season: Season) -> Page:
    ranked = season.ranked()
    names = dict(zip(ranked, told_apart([(f.name, f.nickname) for f in ranked]), strict=True))
    columns = {
        "Place": [str(place + 1) for place in range(len(ranked))],
        "Name": list(names.values()),
        "Elo": [f"{each.rating:.0f}" for each in ranked],
        **{head: [f"{getattr(f, count):,}" for f in ranked] for head, count in _COUNTS.items()},
        "Form": [each.form for each in ranked],
    }
    if not any(each.no_contests for each in ranked):
        del columns["NC"]
    return Page(
        "Rankings",
        f"{counted(len(ranked), 'fighter')}, {counted(season.bouts, 'bout')} in "
        f"{counted(len(season.files), 'file')}.",
        [
            PageTable("Fighters", columns),
            *(_line(title, names) for title in season.titles.values()),
        ],
    )


def _line(title: Title, names: Mapping[Fighter, str]) -> PageTable:
    columns = {
        "Champion": [names[reign.champion] for reign in title.reigns],
        "Beat": [names[reign.beat] for reign in title.reigns],
        "In": [reign.file for reign in title.reigns],
        "Defences": [f"{reign.defences:,}" for reign in title.reigns],
        "Status": [reign.ended or "holds it" for reign in title.reigns],
    }
    return PageTable(
        f"Champions: {title.name}", columns, "" if title.reign else "The title is vacant."
    )


def rankings_json(season: Season) -> str:
    def who(fighter: Fighter) -> dict[str, str]:
        return {"name": fighter.name, "nickname": fighter.nickname}

    titles = [
        {
            "title": title.name,
            "holder": who(title.reign.champion) if title.reign else None,
            "reigns": [
                {"champion": who(reign.champion), "beat": who(reign.beat), "file": reign.file}
                | {"defences": reign.defences, "ended": reign.ended or None}
                for reign in title.reigns
            ],
        }
        for title in season.titles.values()
    ]
    found = {"files": season.files, "bouts": season.bouts, "fighters": _records(season)}
    return json.dumps({**file_header(RANKINGS_FILE), **found, "titles": titles}, indent=2) + "\n"


def _rankings_csv(season: Season) -> str:
    headings = ["place", *(field.name for field in fields(Fighter))]
    lines = [headings, *(list(record.values()) for record in _records(season))]
    return BOM + "".join(csv_cells(line) + LINE_END for line in lines)


def _records(season: Season) -> list[dict[str, Any]]:
    return [
        {"place": place, **asdict(fighter), "rating": round(fighter.rating, 1)}
        for place, fighter in enumerate(season.ranked(), 1)
    ]


FORMATS: dict[str, Callable[[Season], str]] = {
    ".md": lambda season: markdown_page(rankings_page(season)),
    ".html": lambda season: html_page(rankings_page(season)),
    ".csv": _rankings_csv,
    ".json": rankings_json,
}
