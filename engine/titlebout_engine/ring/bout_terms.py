"""The words in which a bout is told."""

from typing import Annotated

from titlebout_engine.validation.terms import Span, Term

MAX_ROUNDS = 15
RoundNumber = Annotated[int, Span(1, MAX_ROUNDS)]


class Side(Term):
    RED = 1
    BLUE = 2


class ScoringSystem(Term):
    TEN_POINT = 1
    ROUNDS = 2


class Method(Term):
    KO = 1
    TKO = 2
    TKO_CUTS = 3
    UNANIMOUS_DECISION = 4
    SPLIT_DECISION = 5
    MAJORITY_DECISION = 6
    DRAW = 7
    DISQUALIFICATION = 8
    TECHNICAL_DECISION = 9
    TECHNICAL_DRAW = 10
    NO_CONTEST = 11
    RETIREMENT = 12
    TKO_INJURY = 13


# The endings that go to the judges after a last bell.
DECISIONS = (
    Method.UNANIMOUS_DECISION,
    Method.SPLIT_DECISION,
    Method.MAJORITY_DECISION,
    Method.DRAW,
)


class Punch(Term):
    JAB = 1
    HOOK = 2
    CROSS = 3
    COMBINATION = 4
    UPPERCUT = 5
    BLOCKED = 6


class EventKind(Term):
    REFEREE_DRAWN = 1
    DOCTOR_DRAWN = 2
    CONTROL_CONVERSION = 3
    REFEREE_ERROR = 4
    INITIATIVE = 5
    ROUND_START = 6
    CONTROL = 7
    NO_CONTROL = 8
    ACTION = 9
    COUNTER = 10
    LULL = 11
    SLIP = 12
    PUNCH = 13
    MISS = 14
    CLINCH = 15
    MOVEMENT = 16
    ESCAPE = 17
    HEAVY_PUNCH = 18
    KNOCKDOWN = 19
    KNOCKOUT_CHECK = 20
    COUNT = 21
    KILLER_INSTINCT = 22
    MISCALL = 23
    TECHNICAL_KNOCKOUT = 24
    CUT = 25
    CUT_INSPECTION = 26
    DOCTOR = 27
    FOUL = 28
    FOUL_TYPE = 29
    DISQUALIFICATION_CHECK = 30
    REACTION = 31
    HEAD_BUTT_RULING = 32
    BELL = 33
    SCORE = 34
    FATIGUE = 35
    CONDITION = 36
    CORNER_WORK = 37
    RECOVERY = 38
    RESULT = 39
    COMPUTER_PLAN = 40
    TACTIC = 41
    DISTRESS = 42
    RETIREMENT_CHECK = 43
    FORM = 44
    TRAIT = 45
    INJURY = 46
    SPECIAL_ACTION = 47
    EXTRA_POINTS = 48


class EventDetail(Term):
    HIGHLIGHTS = 1
    ACTION = 2
    ALL = 3
