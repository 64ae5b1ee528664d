"""Changed copies of the sample files, and what reading them gives."""

from itertools import pairwise

import pytest

from load.harness.sample_files import sample_rows
from titlebout_engine import Refusal
from titlebout_engine.rosters import parse_roster, sample_roster

FIGHTERS = [entry.fighter for entry in sample_roster().entries]
HEADINGS = sample_rows()[0]


def changed(*changes, name="roster"):
    """The sample with cells replaced, each given as (row number, heading, text)."""
    rows = sample_rows(name)
    headings = list(rows[0])
    for row, heading, text in changes:
        rows[row - 1][headings.index(heading)] = text
    return rows


def without(rows, is_dropped):
    kept = [place for place, heading in enumerate(rows[0]) if not is_dropped(heading)]
    return [[row[place] for place in kept] for row in rows]


def fighters_in(content, **options):
    roster = parse_roster(content, **options)
    assert roster.faults == ()
    return [entry.fighter for entry in roster.entries]


def places(problems):
    return [(problem.row, problem.column) for problem in problems]


def whole_file_fault(content, **options):
    roster = parse_roster(content, **options)
    assert (roster.entries, places(roster.faults)) == ((), [(0, "")])
    return roster.faults[0].message


def refusal_of(call, *arguments):
    with pytest.raises(Refusal) as raised:
        call(*arguments)
    return raised.value


def two_row_headings():
    """The sample's headings as labels above short ones, with each label once for a run."""
    split = [h.split() if h.startswith(("Fresh", "Fatigued", "Jab")) else ["", h] for h in HEADINGS]
    labels, short = map(list, zip(*split, strict=True))
    return [now * (now != before) for before, now in pairwise(["", *labels])], short
