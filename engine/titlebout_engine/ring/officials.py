"""Referees, doctors and corners."""

from titlebout_engine.validation.terms import Term


class RefereeType(Term):
    VERY_LENIENT = 1
    LENIENT = 2
    NORMAL = 3
    STRICT = 4


class RefereeQuality(Term):
    EXCELLENT = 1
    VERY_GOOD = 2
    GOOD = 3
    AVERAGE = 4
    BELOW_AVERAGE = 5


class RefereeStoppage(Term):
    EARLY = 1
    NORMAL = 2
    LATE = 3
    VERY_LATE = 4


class RefereePurpose(Term):
    CUTS = 1
    FOULS = 2


class DoctorReputation(Term):
    CAUTIOUS = 1
    BALANCED = 2
    PERMISSIVE = 3


class CornerQuality(Term):
    EXCELLENT = 1
    VERY_GOOD = 2
    GOOD = 3
    AVERAGE = 4
    POOR = 5
