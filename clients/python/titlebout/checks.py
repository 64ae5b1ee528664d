# `make generate` writes this file from the checks' declarations. Do not edit it.
"""One builder for each check. Each returns a `Check` message from flat keyword arguments.

Every builder also takes `edition`, `seed`, `manual`, and the cards that were turned: either
`d20`, `rn`, `judge`, `injury` and `special` (each a value or a list) or `cards`. An enum is a word
in any case, or its proto value. Ranges and required inputs are the server's to judge.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, Unpack

from titlebout._requests.builders import Keyword, Options, builder
from titlebout.v1 import checks_pb2, ring_pb2

__all__ = [
    "clinch",
    "computer_plan",
    "condition",
    "control_factors",
    "corner",
    "cut",
    "cut_inspection",
    "decision",
    "disqualification",
    "distress",
    "doctor",
    "doctor_call",
    "form",
    "foul",
    "foul_type",
    "head_butt",
    "injury",
    "knockdown",
    "knockout",
    "reaction",
    "recovery",
    "referee_error",
    "retirement",
    "round_score",
    "select_doctor",
    "select_referee",
    "special_action",
    "stoppage_time",
    "tactic",
    "technical_knockout",
]


@builder("d20", "rn")
def knockdown(
    *,
    kd1: Annotated[
        int | None, Keyword("The struck fighter's KD1. It is 0-10.", "fighter.ratings.kd1")
    ] = None,
    kd2: Annotated[
        int | None, Keyword("The struck fighter's KD2. It is 0-10.", "fighter.ratings.kd2")
    ] = None,
    kd2_added: Annotated[bool, Keyword("The fighter was shaken earlier in this round.")] = False,
    carry_over: Annotated[bool, Keyword("A knockdown carries over from the last round.")] = False,
    kp: Annotated[
        int | None,
        Keyword("The puncher's knockdown power (classic). It is 0-80.", "puncher.ratings.kp"),
    ] = None,
    fighter: Annotated[
        ring_pb2.Fighter | None, Keyword("A whole fighter card.", needs_whole_card=True)
    ] = None,
    puncher: Annotated[
        ring_pb2.Fighter | None, Keyword("A whole fighter card.", needs_whole_card=True)
    ] = None,
    fatigued: Annotated[bool, Keyword("Read its fatigued ratings.", needs_whole_card=True)] = False,
    puncher_fatigued: Annotated[
        bool, Keyword("Read its fatigued ratings.", needs_whole_card=True)
    ] = False,
    **options: Unpack[Options],
) -> None:
    """What a heavy punch does."""


@builder("d20", "rn")
def knockout(
    *,
    ko: Annotated[
        int | None, Keyword("The fighter's KO rating. It is 0-10.", "fighter.ratings.ko")
    ] = None,
    kp: Annotated[
        int | None,
        Keyword("The puncher's knockdown power (classic). It is 0-80.", "puncher.ratings.kp"),
    ] = None,
    fighter: Annotated[
        ring_pb2.Fighter | None, Keyword("A whole fighter card.", needs_whole_card=True)
    ] = None,
    puncher: Annotated[
        ring_pb2.Fighter | None, Keyword("A whole fighter card.", needs_whole_card=True)
    ] = None,
    fatigued: Annotated[bool, Keyword("Read its fatigued ratings.", needs_whole_card=True)] = False,
    puncher_fatigued: Annotated[
        bool, Keyword("Read its fatigued ratings.", needs_whole_card=True)
    ] = False,
    **options: Unpack[Options],
) -> None:
    """Whether a fallen fighter is counted out."""


@builder("rn")
def recovery(
    *,
    counts: Annotated[
        Iterable[int] | None, Keyword("The counts taken in this round. Each is 1-9.")
    ] = None,
    **options: Unpack[Options],
) -> None:
    """Whether knockdowns carry over to the next round."""


@builder()
def technical_knockout(
    *,
    points_against: Annotated[
        Iterable[int] | None, Keyword("Points by round, the current one last. Each is 0-999.")
    ] = None,
    referee_stoppage: Annotated[
        str | ring_pb2.RefereeStoppage.ValueType | None,
        Keyword("How soon the referee stops a bout.", "referee.stoppage"),
    ] = None,
    **options: Unpack[Options],
) -> None:
    """Whether the points against a fighter stop the bout."""


@builder()
def stoppage_time(
    *,
    card: Annotated[int | None, Keyword("How many cards the round has used. It is 1-100.")] = None,
    **options: Unpack[Options],
) -> None:
    """The time on the clock."""


@builder("rn", "d20")
def cut(
    *,
    earlier_cut_points: Annotated[
        int | None, Keyword("Cut points so far, for the follow-up. It is 0-999.")
    ] = None,
    referee: Annotated[
        str | ring_pb2.RefereeType.ValueType | ring_pb2.Referee | None,
        Keyword("How strict the referee is.", "referee.type"),
    ] = None,
    **options: Unpack[Options],
) -> None:
    """The injury that a punch causes."""


@builder("d20")
def cut_inspection(
    *,
    cut_points: Annotated[
        int | None, Keyword("The fighter's total cut points. It is 0-999.")
    ] = None,
    referee: Annotated[
        str | ring_pb2.RefereeType.ValueType | ring_pb2.Referee | None,
        Keyword("How strict the referee is.", "referee.type"),
    ] = None,
    **options: Unpack[Options],
) -> None:
    """What the referee does about cuts."""


@builder("d20")
def doctor_call(
    *,
    referee: Annotated[
        str | ring_pb2.RefereeType.ValueType | ring_pb2.Referee | None,
        Keyword("How strict the referee is.", "referee.type"),
    ] = None,
    **options: Unpack[Options],
) -> None:
    """Whether a referee who has the choice calls the doctor."""


@builder("d20")
def doctor(
    *,
    reputation: Annotated[
        str | ring_pb2.DoctorReputation.ValueType | None,
        Keyword("How readily the doctor stops a bout."),
    ] = None,
    **options: Unpack[Options],
) -> None:
    """What the doctor decides."""


@builder("rn")
def corner(
    *,
    quality: Annotated[
        str | ring_pb2.CornerQuality.ValueType | None, Keyword("How good the corner is.")
    ] = None,
    cut_points: Annotated[
        int | None, Keyword("The fighter's total cut points. It is 0-999.")
    ] = None,
    **options: Unpack[Options],
) -> None:
    """What the corner does for cuts between rounds."""


@builder("rn")
def condition(
    *,
    ko: Annotated[
        int | None, Keyword("The fighter's KO rating. It is 0-10.", "fighter.ratings.ko")
    ] = None,
    fighter: Annotated[
        ring_pb2.Fighter | None, Keyword("A whole fighter card.", needs_whole_card=True)
    ] = None,
    fatigued: Annotated[bool, Keyword("Read its fatigued ratings.", needs_whole_card=True)] = False,
    **options: Unpack[Options],
) -> None:
    """How a fighter comes out after a punishing round."""


@builder("judge")
def round_score(
    *,
    red_points: Annotated[int | None, Keyword("The points that red scored. It is 0-999.")] = None,
    blue_points: Annotated[int | None, Keyword("The points that blue scored. It is 0-999.")] = None,
    red_times_down: Annotated[
        int | None, Keyword("How often red was knocked down. It is 0-99.")
    ] = None,
    blue_times_down: Annotated[
        int | None, Keyword("How often blue was knocked down. It is 0-99.")
    ] = None,
    red_deductions: Annotated[int | None, Keyword("The points taken from red. It is 0-99.")] = None,
    blue_deductions: Annotated[
        int | None, Keyword("The points taken from blue. It is 0-99.")
    ] = None,
    **options: Unpack[Options],
) -> None:
    """One judge's score for a round."""


@builder()
def decision(
    *,
    scorecards: Annotated[
        Iterable[tuple[int, int] | Mapping[str, int] | checks_pb2.Scorecard] | None,
        Keyword("Each judge's totals for red and blue."),
    ] = None,
    **options: Unpack[Options],
) -> None:
    """The verdict of three scorecards."""


@builder()
def control_factors(
    *,
    red: Annotated[int | None, Keyword("Red's control number. It is 1-20.")] = None,
    blue: Annotated[int | None, Keyword("Blue's control number. It is 1-20.")] = None,
    **options: Unpack[Options],
) -> None:
    """Two control numbers, converted to a common scale."""


@builder("rn")
def clinch(
    *,
    referee: Annotated[
        str | ring_pb2.RefereeType.ValueType | ring_pb2.Referee | None,
        Keyword("How strict the referee is.", "referee.type"),
    ] = None,
    **options: Unpack[Options],
) -> None:
    """The time that a clinch takes."""


@builder("rn")
def referee_error(
    *,
    referee: Annotated[
        str | ring_pb2.RefereeQuality.ValueType | ring_pb2.Referee | None,
        Keyword("How good the referee is.", "referee.quality"),
    ] = None,
    **options: Unpack[Options],
) -> None:
    """The mistake that a referee makes in a round."""


@builder("rn")
def foul(
    *,
    rating: Annotated[
        str | ring_pb2.FoulRating.ValueType | None,
        Keyword("The fighter's foul rating.", "fighter.ratings.foul"),
    ] = None,
    referee: Annotated[
        str | ring_pb2.RefereeType.ValueType | ring_pb2.Referee | None,
        Keyword("How strict the referee is.", "referee.type"),
    ] = None,
    year: Annotated[
        int | None, Keyword("The year of the bout; today if left out. It is 1000-9999.")
    ] = None,
    warnings: Annotated[int | None, Keyword("The fighter's earlier warnings. It is 0-999.")] = None,
    traits: Annotated[
        Iterable[str] | None,
        Keyword("The fighter's traits. Only Anger is read here.", "fighter.traits"),
    ] = None,
    deductions: Annotated[
        int | None, Keyword("Points lost so far, for the follow-ups. It is 0-998.")
    ] = None,
    trait_modifier: Annotated[
        int | None, Keyword("What other traits add to the roll. It is -80 to 80.")
    ] = None,
    fighter: Annotated[
        ring_pb2.Fighter | None, Keyword("A whole fighter card.", needs_whole_card=True)
    ] = None,
    fatigued: Annotated[bool, Keyword("Read its fatigued ratings.", needs_whole_card=True)] = False,
    **options: Unpack[Options],
) -> None:
    """The referee's call on a foul."""


@builder("rn")
def disqualification(
    *,
    referee: Annotated[
        str | ring_pb2.RefereeType.ValueType | ring_pb2.Referee | None,
        Keyword("How strict the referee is.", "referee.type"),
    ] = None,
    deduction: Annotated[
        int | None, Keyword("Which of the fighter's deductions this is. It is 1-999.")
    ] = None,
    **options: Unpack[Options],
) -> None:
    """Whether a deduction ends the bout."""


@builder("rn", "d20")
def reaction(
    *,
    deduction: Annotated[
        int | None, Keyword("Which of the fighter's deductions this is. It is 1-999.")
    ] = None,
    **options: Unpack[Options],
) -> None:
    """How a fighter takes a deduction."""


@builder("rn")
def foul_type(
    *,
    style: Annotated[
        str | ring_pb2.Style.ValueType | None, Keyword("The fighter's style.", "fighter.style")
    ] = None,
    fighter: Annotated[
        ring_pb2.Fighter | None, Keyword("A whole fighter card.", needs_whole_card=True)
    ] = None,
    **options: Unpack[Options],
) -> None:
    """Which foul was committed."""


@builder()
def head_butt(
    *,
    intentional: Annotated[bool, Keyword("The butt was deliberate.")] = False,
    round: Annotated[int | None, Keyword("The round of the stoppage. It is 1-100.")] = None,
    stopped_later: Annotated[bool, Keyword("The bout went on, and was stopped later.")] = False,
    leader: Annotated[
        str | checks_pb2.ButtParty.ValueType | None, Keyword("Who leads on the scorecards.")
    ] = None,
    **options: Unpack[Options],
) -> None:
    """The result when a head butt stops the bout."""


@builder("rn")
def select_referee(
    *,
    purpose: Annotated[
        str | checks_pb2.RefereePurpose.ValueType | None, Keyword("Which selection chart to use.")
    ] = None,
    **options: Unpack[Options],
) -> None:
    """A referee, drawn from one of the two selection charts."""


@builder("rn")
def select_doctor(**options: Unpack[Options]) -> None:
    """A ringside doctor, drawn at random."""


@builder("d20")
def tactic(
    *,
    tactic: Annotated[
        str | ring_pb2.Tactic.ValueType | None,
        Keyword("The order. One of: inside, outside, cover_up, knockout."),
    ] = None,
    rating: Annotated[
        int | None, Keyword("The card's strategy rating for that tactic. It is 0-999.")
    ] = None,
    trainer: Annotated[
        str | ring_pb2.CornerQuality.ValueType | None, Keyword("How good the trainer is.")
    ] = None,
    opponent_tactic: Annotated[
        str | ring_pb2.Tactic.ValueType | None,
        Keyword("The other corner's order. One of: none, inside, outside, cover_up, knockout."),
    ] = None,
    **options: Unpack[Options],
) -> None:
    """Whether a fighter carries out the corner's tactic."""


@builder("d20")
def computer_plan(
    *,
    situation: Annotated[
        str | checks_pb2.Situation.ValueType | None, Keyword("Where its fighter stands.")
    ] = None,
    **options: Unpack[Options],
) -> None:
    """The tactic that the computer's corner orders."""


@builder("rn")
def distress(
    *,
    earlier_punches: Annotated[
        int | None, Keyword("Earlier punches that hurt the fighter. It is 0-999.")
    ] = None,
    times_down: Annotated[
        int | None, Keyword("The fighter's knockdowns in this round. It is 0-99.")
    ] = None,
    fatigued: Annotated[bool, Keyword("The fighter is fatigued.")] = False,
    killer_instinct: Annotated[bool, Keyword("The puncher already had killer instinct.")] = False,
    **options: Unpack[Options],
) -> None:
    """Whether the referee saves a fighter from a punch that gave killer instinct."""


@builder("rn")
def retirement(
    *,
    lost_by: Annotated[
        int | None, Keyword("By how many points the fighter lost the round. It is 0-999.")
    ] = None,
    **options: Unpack[Options],
) -> None:
    """Whether the corner retires a fatigued fighter between rounds."""


@builder("d20")
def form(
    *,
    swing: Annotated[int | None, Keyword("How many times the result counts. It is 1-3.")] = None,
    **options: Unpack[Options],
) -> None:
    """A fighter's form on the night, which holds for the whole bout."""


@builder("injury", "rn")
def injury(
    *,
    carried: Annotated[
        str | checks_pb2.BodyInjury.ValueType | None, Keyword("An injury to roll for at the bell.")
    ] = None,
    **options: Unpack[Options],
) -> None:
    """What the injury card does, or whether an injury stops the bout at the bell."""


@builder("special")
def special_action(
    *,
    killer_instinct: Annotated[bool, Keyword("Either fighter has killer instinct.")] = False,
    angry: Annotated[bool, Keyword("The acting fighter has Anger.")] = False,
    foul: Annotated[
        str | ring_pb2.FoulRating.ValueType | None, Keyword("The acting fighter's foul rating.")
    ] = None,
    higher_kp: Annotated[bool, Keyword("The acting fighter has the higher KP.")] = False,
    lower_kp: Annotated[bool, Keyword("The opponent has the higher KP.")] = False,
    earlier_hits: Annotated[
        int | None, Keyword("The fighter's earlier hits on the break. It is 0-999.")
    ] = None,
    cards_left: Annotated[int | None, Keyword("The cards left in the round. It is 0-99.")] = None,
    **options: Unpack[Options],
) -> None:
    """What the special-action card does."""
