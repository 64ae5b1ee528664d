"""One builder for each check. Each returns a `Check` message from flat keyword arguments.

Every builder also takes `edition`, `seed`, `manual`, and the cards that were turned: either
`d20`, `rn` and `judge` (each a value or a list) or `cards`. An enum is a word in any case, or its
proto value. Ranges and required inputs are the server's to judge.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, Unpack

from titlebout._requests.builders import Input, Options, builder
from titlebout.v1 import checks_pb2 as wire
from titlebout.v1 import ring_pb2 as ring

__all__ = [
    "clinch",
    "condition",
    "control_factors",
    "corner",
    "cut",
    "cut_inspection",
    "decision",
    "disqualification",
    "doctor",
    "doctor_call",
    "foul",
    "foul_type",
    "head_butt",
    "knockdown",
    "knockout",
    "reaction",
    "recovery",
    "referee_error",
    "round_score",
    "select_doctor",
    "select_referee",
    "stoppage_time",
    "technical_knockout",
]

_Number = int | None
_Fighter = Annotated[ring.Fighter | None, Input("A whole fighter card.", needs_whole_card=True)]
_Fatigued = Annotated[bool, Input("Read the card's fatigued ratings.", needs_whole_card=True)]
_Kp = Annotated[_Number, Input("The puncher's knockdown power (classic).", "puncher.ratings.kp")]
_Ko = Annotated[_Number, Input("The fighter's KO rating.", "fighter.ratings.ko")]
_CutPoints = Annotated[_Number, Input("The fighter's total cut points.")]
_Deduction = Annotated[_Number, Input("Which of the fighter's deductions this is.")]
_Referee = Annotated[
    str | ring.RefereeType.ValueType | ring.Referee | None,
    Input("How strict the referee is.", "referee.type"),
]


@builder("d20", "rn")
def knockdown(
    *,
    kd1: Annotated[_Number, Input("The struck fighter's KD1.", "fighter.ratings.kd1")] = None,
    kd2: Annotated[_Number, Input("The struck fighter's KD2.", "fighter.ratings.kd2")] = None,
    kp: _Kp = None,
    kd2_added: Annotated[bool, Input("The fighter was shaken earlier in this round.")] = False,
    carry_over: Annotated[bool, Input("A knockdown carries over from the last round.")] = False,
    fighter: _Fighter = None,
    puncher: _Fighter = None,
    fatigued: _Fatigued = False,
    puncher_fatigued: _Fatigued = False,
    **options: Unpack[Options],
) -> None:
    """What a heavy punch does."""


@builder("d20", "rn")
def knockout(
    *,
    ko: _Ko = None,
    kp: _Kp = None,
    fighter: _Fighter = None,
    puncher: _Fighter = None,
    fatigued: _Fatigued = False,
    puncher_fatigued: _Fatigued = False,
    **options: Unpack[Options],
) -> None:
    """Whether a fallen fighter is counted out."""


@builder("rn")
def recovery(
    *,
    counts: Annotated[Iterable[int], Input("The counts taken in this round.")] = (),
    **options: Unpack[Options],
) -> None:
    """Whether knockdowns carry over to the next round."""


@builder()
def technical_knockout(
    *,
    points_against: Annotated[Iterable[int], Input("Points by round, the current one last.")] = (),
    **options: Unpack[Options],
) -> None:
    """Whether the points against a fighter stop the bout."""


@builder()
def stoppage_time(
    *,
    card: Annotated[_Number, Input("How many cards the round has used.")] = None,
    **options: Unpack[Options],
) -> None:
    """The time on the clock."""


@builder("rn", "d20")
def cut(
    *,
    earlier_cut_points: Annotated[_Number, Input("Cut points so far, for the follow-up.")] = None,
    referee: _Referee = None,
    **options: Unpack[Options],
) -> None:
    """The injury that a punch causes."""


@builder("d20")
def cut_inspection(
    *, cut_points: _CutPoints = None, referee: _Referee = None, **options: Unpack[Options]
) -> None:
    """What the referee does about cuts."""


@builder("d20")
def doctor_call(*, referee: _Referee = None, **options: Unpack[Options]) -> None:
    """Whether the referee calls the doctor."""


@builder("d20")
def doctor(
    *,
    reputation: Annotated[
        str | ring.DoctorReputation.ValueType | None, Input("How readily the doctor stops a bout.")
    ] = None,
    **options: Unpack[Options],
) -> None:
    """What the doctor decides."""


@builder("rn")
def corner(
    *,
    quality: Annotated[
        str | ring.CornerQuality.ValueType | None, Input("How good the corner is.")
    ] = None,
    cut_points: _CutPoints = None,
    **options: Unpack[Options],
) -> None:
    """What the corner does for cuts."""


@builder("rn")
def condition(
    *,
    ko: _Ko = None,
    fighter: _Fighter = None,
    fatigued: _Fatigued = False,
    **options: Unpack[Options],
) -> None:
    """The toll of a punishing round."""


@builder("judge")
def round_score(
    *,
    red_points: Annotated[_Number, Input("The points that red scored.")] = None,
    blue_points: Annotated[_Number, Input("The points that blue scored.")] = None,
    red_times_down: Annotated[_Number, Input("How often red was knocked down.")] = None,
    blue_times_down: Annotated[_Number, Input("How often blue was knocked down.")] = None,
    red_deductions: Annotated[_Number, Input("The points taken from red.")] = None,
    blue_deductions: Annotated[_Number, Input("The points taken from blue.")] = None,
    **options: Unpack[Options],
) -> None:
    """One judge's score for a round."""


@builder()
def decision(
    *,
    scorecards: Annotated[
        Iterable[tuple[int, int] | Mapping[str, int] | wire.Scorecard],
        Input("Each judge's totals for red and blue."),
    ] = (),
    **options: Unpack[Options],
) -> None:
    """The verdict of three scorecards."""


@builder()
def control_factors(
    *,
    red: Annotated[_Number, Input("Red's control number.")] = None,
    blue: Annotated[_Number, Input("Blue's control number.")] = None,
    **options: Unpack[Options],
) -> None:
    """Two control numbers, converted."""


@builder("rn")
def clinch(*, referee: _Referee = None, **options: Unpack[Options]) -> None:
    """The time that a clinch takes."""


@builder("rn")
def referee_error(
    *,
    referee: Annotated[
        str | ring.RefereeQuality.ValueType | ring.Referee | None,
        Input("How good the referee is.", "referee.quality"),
    ] = None,
    **options: Unpack[Options],
) -> None:
    """The referee's mistake in a round."""


@builder("rn")
def foul(
    *,
    rating: Annotated[
        str | ring.FoulRating.ValueType | None,
        Input("The fighter's foul rating.", "fighter.ratings.foul"),
    ] = None,
    referee: _Referee = None,
    traits: Annotated[
        Iterable[str] | None, Input("The fighter's traits, such as anger.", "fighter.traits")
    ] = None,
    year: Annotated[_Number, Input("The year of the bout; today if left out.")] = None,
    warnings: Annotated[_Number, Input("The fighter's earlier warnings.")] = None,
    deductions: Annotated[_Number, Input("Points lost so far, for the follow-ups.")] = None,
    fighter: _Fighter = None,
    fatigued: _Fatigued = False,
    **options: Unpack[Options],
) -> None:
    """The referee's call on a foul."""


@builder("rn")
def disqualification(
    *, referee: _Referee = None, deduction: _Deduction = None, **options: Unpack[Options]
) -> None:
    """Whether a deduction ends the bout."""


@builder("rn", "d20")
def reaction(*, deduction: _Deduction = None, **options: Unpack[Options]) -> None:
    """How a fighter takes a deduction."""


@builder("rn")
def foul_type(
    *,
    style: Annotated[
        str | ring.Style.ValueType | None, Input("The fighter's style.", "fighter.style")
    ] = None,
    fighter: _Fighter = None,
    **options: Unpack[Options],
) -> None:
    """Which foul was committed."""


@builder()
def head_butt(
    *,
    round: Annotated[_Number, Input("The round of the stoppage.")] = None,
    intentional: Annotated[bool, Input("The butt was deliberate.")] = False,
    stopped_later: Annotated[bool, Input("The bout went on, and was stopped later.")] = False,
    leader: Annotated[
        str | wire.ButtParty.ValueType | None, Input("Who leads on the scorecards.")
    ] = None,
    **options: Unpack[Options],
) -> None:
    """The result when a head butt stops the bout."""


@builder("rn")
def select_referee(
    *,
    purpose: Annotated[
        str | wire.RefereePurpose.ValueType | None, Input("Which selection chart to use.")
    ] = None,
    **options: Unpack[Options],
) -> None:
    """A referee, drawn at random."""


@builder("rn")
def select_doctor(**options: Unpack[Options]) -> None:
    """A doctor, drawn at random."""
