import re

import pytest

from scripts.generated import ROOT
from scripts.stable import breaks

RECORDED = {"bout()": ["1:red!", "2:blue!", "seed"]}


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ("1:red! 2:blue! seed events", []),
        ("1:red! 2:blue seed", []),
        ("1:red! 2:blue!", ["has lost seed"]),
        ("1:red! 2:blue! seed!", ["now requires seed!"]),
        ("1:red! 2:blue! seed deck!", ["now requires deck!"]),
        ("1:red! blue seed", ["has lost 2:blue!"]),
    ],
)
def test_only_what_could_break_a_caller_is_a_break(parts, expected):
    found = breaks(RECORDED, {"bout()": parts.split()})
    assert [line.removeprefix("bout() ") for line in found] == expected


def test_a_name_may_come_but_not_go():
    assert list(breaks(RECORDED, {"fight()": []})) == ["bout() is gone"]


def test_every_variable_and_metric_in_the_manual_is_recorded():
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    variables = re.findall(r"\bTITLEBOUT_[A-Z_]*[A-Z]\b", manual)
    metrics = re.findall(r"^\| `(titlebout_[a-z_]+?)(?:_total)?`", manual, re.MULTILINE)
    recorded = re.findall(r"\w+", (ROOT / "stable/commands.txt").read_text(encoding="utf-8"))
    assert variables
    assert metrics
    assert {*variables, *metrics} - {*recorded} == set()
