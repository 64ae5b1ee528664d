"""A league's rankings, or one fighter's record, as a page, as JSON and as CSV."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from titlebout_cli.reports.html import html_page
from titlebout_cli.reports.markdown import markdown_page
from titlebout_cli.reports.page import Page, PageTable, told_apart
from titlebout_cli.reports.spreadsheet import BOM, LINE_END, csv_cells
from titlebout_cli.saves.file_header import RANKINGS_FILE, file_header
from titlebout_cli.wording import counted
from titlebout_engine.files import TITLE_SEPARATOR
from titlebout_engine.league import FighterName, FighterRecord, League, TitleLine

_COUNTS = {
    "Won": "wins",
    "Lost": "losses",
    "Drawn": "draws",
    "NC": "no_contests",
    "Stoppages": "stoppages",
}
_FIGHTER_KEYS = ("name", "nickname", "rating", *_COUNTS.values(), "form", "division", "retired")
_OUTCOMES = {"W": "won", "L": "lost", "D": "drew", "N": "no contest"}
# A page of every fighter's record must stay small enough for a browser.
_BOUTS_EACH, _BOUTS_IN_ALL = 200, 50_000


class Rankings:
    """With a `fighter`, every format gives his record."""

    def __init__(self, league: League, files: Sequence[str], fighter: FighterRecord | None) -> None:
        self._league, self._files, self._fighter = league, files, fighter
        self._standings = league.standings()
        self._placed = list(zip(self._standings.places(), self._standings.fighters, strict=True))
        everyone = [each.who for each in self._standings.fighters]
        self._names = dict(zip(everyone, told_apart(everyone), strict=True))
        self._anchors = {who: f"fighter-{at}" for at, who in enumerate(everyone, 1)}

    def page(self, with_records: bool = False) -> Page:
        fighters, titles, bouts, date = self._standings
        summary = f"{counted(len(fighters), 'fighter')}, {counted(bouts, 'bout')} in "
        summary += counted(len(self._files), "file") + (f", to {date}." if date else ".")
        if self._fighter:
            return Page("Record", summary, [self._record(self._fighter)._replace(links={})])
        parts = [*self._tables(), *map(self._line, titles)]
        if with_records and fighters:
            most = max(1, min(_BOUTS_EACH, _BOUTS_IN_ALL // len(fighters)))
            parts += [self._record(each, most) for each in fighters]
        return Page("Rankings", summary, parts)

    def json(self) -> str:
        found = {"files": self._files, "bouts": self._standings.bouts, "fighters": self._fighters()}
        found["titles"] = list(map(self._title, self._standings.titles))
        if self._fighter:
            found["record"] = self._bouts(self._fighter)
        return json.dumps(file_header(RANKINGS_FILE) | found, indent=2) + "\n"

    def csv(self) -> str:
        rows = self._bouts(self._fighter) if self._fighter else self._fighters()
        headings = list(rows[0]) if rows else ["place", *_FIGHTER_KEYS]
        lines = [headings, *(["" if v is None else v for v in row.values()] for row in rows)]
        return BOM + "".join(csv_cells(line) + LINE_END for line in lines)

    def _tables(self) -> Iterator[PageTable]:
        divisions = defaultdict(list)
        for place, each in self._placed:
            divisions[each.retired, "" if each.retired else each.division].append((place, each))
        for (are_retired, division), placed in sorted(divisions.items()):
            fighters = [each for _, each in placed]
            columns = {
                "Place": [str(place) for place, _ in placed],
                "Name": [self._names[each.who] for each in fighters],
                "Elo": [f"{each.rating:.0f}" for each in fighters],
                **{h: [f"{getattr(f, count):,}" for f in fighters] for h, count in _COUNTS.items()},
                "Form": [each.form for each in fighters],
            }
            if not any(each.no_contests for each in fighters):
                del columns["NC"]
            if are_retired:
                del columns["Place"]
            title = "Retired" if are_retired else division or "Fighters"
            yield PageTable(
                title, columns, links={"Name": [self._anchors[f.who] for f in fighters]}
            )

    def _line(self, line: TitleLine) -> PageTable:
        reigns = line.reigns
        people = {"Champion": [r.champion for r in reigns], "Beat": [r.beat for r in reigns]}
        days = [reign.days(self._standings.date) for reign in reigns]
        columns = {
            **{head: [self._names[who] for who in each] for head, each in people.items()},
            "In": ["" if reign.start_date else Path(reign.file).name for reign in reigns],
            "From": [reign.start_date for reign in reigns],
            "To": [reign.end_date for reign in reigns],
            "Days": ["" if each is None else f"{each:,}" for each in days],
            "Defences": [f"{reign.defences:,}" for reign in reigns],
            "Status": [reign.ended or "holds it" for reign in reigns],
        }
        links = {head: [self._anchors[who] for who in each] for head, each in people.items()}
        note = "" if line.holder else "The title is vacant."
        return PageTable(f"Champions: {line.title}", _filled(columns), note, links)

    def _record(self, fighter: FighterRecord, most: int = 0) -> PageTable:
        bouts = self._league.bouts_of(fighter.who, most)
        columns = {
            "Date": [bout.result.date for bout in bouts],
            "Result": [_OUTCOMES[bout.outcome] for bout in bouts],
            "Opponent": [self._names[bout.opponent] for bout in bouts],
            "Method": [
                bout.result.method.phrase.replace("tko", "TKO").replace("ko", "KO")
                for bout in bouts
            ],
            "Title": [TITLE_SEPARATOR.join(bout.result.titles) for bout in bouts],
            "Elo": [f"{bout.rating_after:.0f}" for bout in bouts],
        }
        fought = fighter.wins + fighter.losses + fighter.draws + fighter.no_contests
        note = f"Won {fighter.wins:,}, lost {fighter.losses:,}, drew {fighter.draws:,}."
        note += " Retired." * fighter.retired
        note += "".join(f" Formerly {who}." for who in fighter.former_names)
        note += f" These are the last {len(bouts):,} bouts." * (fought > len(bouts))
        links = {"Opponent": [self._anchors[bout.opponent] for bout in bouts]}
        plot = [bout.rating_before for bout in bouts[:1]] + [bout.rating_after for bout in bouts]
        name, anchor = self._names[fighter.who], self._anchors[fighter.who]
        return PageTable(name, _filled(columns), note, links, anchor, plot)

    def _fighters(self) -> list[dict[str, Any]]:
        return [
            {"place": place, **{key: getattr(each, key) for key in _FIGHTER_KEYS}}
            | {"rating": round(each.rating, 1)}
            for place, each in self._placed
            if self._fighter in (None, each)
        ]

    def _title(self, line: TitleLine) -> dict[str, Any]:
        reigns = [
            {
                "champion": _who(reign.champion),
                "beat": _who(reign.beat),
                "file": Path(reign.file).name,
                "defences": reign.defences,
                "ended": reign.ended or None,
                "start_date": reign.start_date or None,
                "end_date": reign.end_date or None,
                "days": reign.days(self._standings.date),
            }
            for reign in line.reigns
        ]
        return {"title": line.title, "holder": _who(line.holder), "reigns": reigns}

    def _bouts(self, fighter: FighterRecord) -> list[dict[str, Any]]:
        return [
            {
                "date": bout.result.date or None,
                "outcome": bout.outcome,
                "opponent": bout.opponent.name,
                "opponent_nickname": bout.opponent.nickname,
                "method": bout.result.method.name,
                "title": TITLE_SEPARATOR.join(bout.result.titles),
                "rating": round(bout.rating_after, 1),
                "file": bout.result.file,
                "row": bout.result.row,
            }
            for bout in self._league.bouts_of(fighter.who)
        ]


def _who(who: FighterName | None) -> dict[str, str] | None:
    return who._asdict() if who else None


def _filled(columns: dict[str, list[str]]) -> dict[str, list[str]]:
    return {heading: cells for heading, cells in columns.items() if any(cells) or not cells}


FORMATS: dict[str, Callable[[Rankings], str]] = {
    ".md": lambda rankings: markdown_page(rankings.page()),
    ".html": lambda rankings: html_page(rankings.page(with_records=True)),
    ".csv": Rankings.csv,
    ".json": Rankings.json,
}
