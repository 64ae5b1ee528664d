"""The ranges of the checks' inputs, which suit any bout, and the inputs that several share."""

from typing import Annotated

from titlebout_engine.charts.kinds import YEARS
from titlebout_engine.checks.declaration import Input
from titlebout_engine.validation.terms import Span

POINTS = Span(0, 999)

Points = Annotated[int, POINTS]
Times = Annotated[int, Span(0, 99)]
Ordinal = Annotated[int, Span(1, 999)]
EarlierOrdinal = Annotated[int, Span(0, 998)]
RoundOrCard = Annotated[int, Span(1, 100)]
Year = Annotated[int, YEARS]

LONGEST_LIST = 100
SOME = Span(1, LONGEST_LIST)

KO = Input("The fighter's KO rating.", 4, "fighter.ratings.ko")
REFEREE = Input("How strict the referee is.", "normal", "referee.type")
