"""`make generate` refuses a declaration that disagrees with the contract."""

from typing import Annotated, NamedTuple

import pytest

from scripts.checks.declared import declared
from titlebout_engine import checks
from titlebout_engine.checks import declaration
from titlebout_engine.checks.declaration import DECLARATIONS, Input, declare
from titlebout_engine.validation.terms import Span


@pytest.mark.parametrize(
    ("name", "span", "path", "complaint"),
    [
        (
            "Towel",
            Span(1, 100),
            "card",
            "stoppage_time, towel: must be both declared and a member of Check.kind",
        ),
        ("StoppageTime", Span(1, 50), "card", "StoppageTimeCheck.card must give the range 1-50"),
        ("StoppageTime", Span(1, 100), "cards", "lacks 'cards'.*\n.*no input reads .*Check.card"),
    ],
)
def test_a_disagreement_is_named(name, span, path, complaint, monkeypatch):
    monkeypatch.setattr(declaration, "DECLARATIONS", changed := {})
    check = declare()(NamedTuple(name, [("card", Annotated[int, span, Input("A.", path=path)])]))
    monkeypatch.setitem(DECLARATIONS, checks.StoppageTime, changed[check])
    with pytest.raises(SystemExit, match=complaint):
        declared.__wrapped__()


def test_an_input_must_be_described():
    with pytest.raises(TypeError, match="card is not annotated with an Input"):
        declare()(NamedTuple("Towel", [("card", int)]))
