"""The words in which rulings are given."""

from titlebout_engine.validation.terms import Term


class InjuryKind(Term):
    NONE = 1
    CUT = 2
    SWELLING = 3


class InjuryPlace(Term):
    CHEEK = 1
    FOREHEAD = 2
    NOSE = 3
    LIP = 4
    MOUTH = 5
    UNDER_EYE = 6
    OVER_EYE = 7


class InjurySide(Term):
    LEFT = 1
    RIGHT = 2


class InjurySeverity(Term):
    MINOR = 1
    MAJOR = 2


class InspectionAction(Term):
    CONTINUE = 1
    CALL_DOCTOR = 2
    STOP = 3


class DoctorDecision(Term):
    CONTINUE = 1
    ONE_MORE_ROUND = 2
    STOP = 3


class Winner(Term):
    RED = 1
    BLUE = 2
    EVEN = 3


class Verdict(Term):
    UNANIMOUS_DECISION = 1
    SPLIT_DECISION = 2
    MAJORITY_DECISION = 3
    UNANIMOUS_DRAW = 4
    SPLIT_DRAW = 5
    MAJORITY_DRAW = 6


class RefereeError(Term):
    NONE = 1
    MISSES_FLASH_KNOCKDOWN = 2
    CALLS_SLIP_KNOCKDOWN = 3
    MISSES_FOULS = 4
    FAVORS_NAMED_FIGHTER = 5
    IGNORES_LOW_BLOWS = 6
    LOVES_SPOTLIGHT = 7
    ENDS_ROUND_EARLY = 8
    ENDS_ROUND_LATE = 9


class FoulCall(Term):
    NO_FOUL = 1
    CAUTION = 2
    WARNING = 3
    DEDUCTION = 4


class FoulKind(Term):
    LOW_BLOW = 1
    HEAD_BUTT = 2
    RABBIT_PUNCH = 3
    PUSHING_HEAD_DOWN = 4
    ELBOW = 5
    LACING = 6
    HITTING_ON_BREAK = 7
    HOLDING_AND_HITTING = 8
    EYE_GOUGING = 9
    SHOULDER = 10


class ButtResult(Term):
    TECHNICAL_DRAW = 1
    TECHNICAL_DECISION = 2
    DISQUALIFICATION = 3
    NO_CONTEST = 4


class ButtParty(Term):
    FOULER = 1
    INJURED = 2
    NEITHER = 3


class BodyInjury(Term):
    HEAD_CLASH = 1
    RIB = 2
    LEG = 3
    NOSE = 4
    HAND_SLIGHT = 5
    HAND_SEVERE = 6
    HAND_MODERATE = 7
    JAW = 8
    SHOULDER = 9
    ANKLE = 10


class SpecialActionKind(Term):
    PAUSE = 1
    BITE = 2
    COMPLAINT = 3
    EXCHANGE = 4
    HIT_ON_BREAK = 5
    EARLY_BELL = 6
