"""The keywords that set up a bout, and the requests that they make."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeAlias, TypedDict, Unpack

from titlebout._requests.builders import Keyword, inputs_of, refuse_unknown
from titlebout._requests.fields import M, misfit, put
from titlebout.v1 import ring_pb2 as ring
from titlebout.v1.bout_service_pb2 import SimulateBoutRequest
from titlebout.v1.bouts_pb2 import BoutOptions, EventDetail, RoundOrders, ScoringSystem, Setup
from titlebout.v1.checks_pb2 import BodyInjury
from titlebout.v1.deck_pb2 import Deck
from titlebout.v1.rosters_pb2 import RosterEntry

Contender: TypeAlias = ring.Fighter | RosterEntry | str
_Switch: TypeAlias = bool | None
_Corner: TypeAlias = str | ring.CornerQuality.ValueType | None
_Tactic: TypeAlias = str | ring.Tactic.ValueType | None
_Injuries: TypeAlias = Iterable[str | BodyInjury.ValueType] | None
_Style: TypeAlias = str | ring.Style.ValueType | None


class RuleKeywords(TypedDict, total=False):
    """The fields of `BoutOptions`, flat. The command line makes a flag of each."""

    edition: Annotated[str | None, Keyword("The edition, such as revised, classic or realistic.")]
    rounds: Annotated[int | None, Keyword("The number of scheduled rounds.")]
    year: Annotated[int | None, Keyword("The year of the bout; this year if left out.")]
    scoring: Annotated[str | ScoringSystem.ValueType | None, Keyword("How rounds are scored.")]
    referee: Annotated[
        str | ring.RefereeType.ValueType | ring.Referee | None,
        Keyword("How strict the referee is.", "referee.type"),
    ]
    referee_quality: Annotated[
        str | ring.RefereeQuality.ValueType | None,
        Keyword("How seldom the referee errs, if errors are rolled.", "referee.quality"),
    ]
    referee_stoppage: Annotated[
        str | ring.RefereeStoppage.ValueType | None,
        Keyword("How soon the referee stops a bout on points.", "referee.stoppage"),
    ]
    doctor: Annotated[
        str | ring.DoctorReputation.ValueType | None,
        Keyword("How readily the doctor stops a bout."),
    ]
    draw_referee: Annotated[_Switch, Keyword("Draw the referee from the selection chart.")]
    draw_doctor: Annotated[_Switch, Keyword("Draw the doctor from the selection chart.")]
    red_corner: Annotated[_Corner, Keyword("How good red's corner is.")]
    blue_corner: Annotated[_Corner, Keyword("How good blue's corner is.")]
    red_style: Annotated[_Style, Keyword("How red fights, if the card leaves a choice.")]
    blue_style: Annotated[_Style, Keyword("How blue fights, if the card leaves a choice.")]
    reactions: Annotated[_Switch, Keyword("Roll reactions to deductions; on by default.")]
    control_conversion: Annotated[_Switch, Keyword("Convert the two control numbers.")]
    referee_errors: Annotated[_Switch, Keyword("Roll a referee error before each round.")]
    three_knockdown_rule: Annotated[_Switch, Keyword("Three knockdowns in a round end the bout.")]
    ignore_fouls_in_killer_instinct: Annotated[
        _Switch, Keyword("A fighter with killer instinct commits no fouls.")
    ]
    clinch_chart: Annotated[_Switch, Keyword("Use the clinch chart; by default, if it is printed.")]
    condition_chart: Annotated[
        _Switch, Keyword("Use the condition chart; by default, if it is printed.")
    ]
    red_tactic: Annotated[_Tactic, Keyword("Red's tactic in every round without orders.")]
    blue_tactic: Annotated[_Tactic, Keyword("Blue's tactic in every round without orders.")]
    red_trainer: Annotated[_Corner, Keyword("How well red's trainer gets a tactic across.")]
    blue_trainer: Annotated[_Corner, Keyword("How well blue's trainer gets a tactic across.")]
    distress_chart: Annotated[
        _Switch, Keyword("The referee may save a hurt fighter; on in realistic.")
    ]
    retirement_chart: Annotated[
        _Switch, Keyword("A corner may retire its fighter; on in realistic.")
    ]
    form_chart: Annotated[_Switch, Keyword("Roll each fighter's form; on in realistic.")]
    traits: Annotated[_Switch, Keyword("Give traits their effects; on in realistic.")]
    injuries: Annotated[_Switch, Keyword("Play the deck's injury card.")]
    special_actions: Annotated[_Switch, Keyword("Play the deck's special-action card.")]
    red_cut_points: Annotated[int | None, Keyword("The cut points with which red starts.")]
    blue_cut_points: Annotated[int | None, Keyword("The cut points with which blue starts.")]
    red_injuries: Annotated[_Injuries, Keyword("The injuries with which red starts.")]
    blue_injuries: Annotated[_Injuries, Keyword("The injuries with which blue starts.")]


class SetupKeywords(RuleKeywords, total=False):
    """What every call that fights bouts takes. A rule overrides its field of `options`."""

    options: BoutOptions | None
    deck: Deck | None
    seed: int | None
    expected_fingerprint: str | None


class BoutKeywords(SetupKeywords, total=False):
    """What a single bout takes."""

    index: int | None
    events: bool
    events_from_round: int | None
    through_round: int | None
    orders: Iterable[RoundOrders | Mapping[str, int | str | None]] | None
    cards: Iterable[int] | None
    manual: bool
    event_detail: str | EventDetail.ValueType | None
    resume: Setup | None
    language: str | None


RULES = inputs_of(RuleKeywords.__annotations__)


def bout_request(
    red: Contender | None = None, blue: Contender | None = None, **play: Unpack[BoutKeywords]
) -> SimulateBoutRequest:
    """A request for `bouts`, from the arguments of `bout`."""
    refuse_unknown(play, BoutKeywords.__annotations__, "a bout")
    request = set_up(paired(SimulateBoutRequest(), red, blue, play.get("resume") is not None), play)
    # The wire cannot tell an empty list from none.
    if play.get("cards") is not None and not request.cards:
        request.manual = True
    return request


def paired(request: M, red: Contender | None, blue: Contender | None, may_lack: bool) -> M:
    """A saved game brings its own fighters, and a friend picks his."""
    for side, contender in (("red", red), ("blue", blue)):
        if isinstance(contender, str):
            put(request, f"{side}_name", contender, "")
        elif isinstance(contender, RosterEntry):
            put(request, side, contender.fighter, "")
        elif isinstance(contender, ring.Fighter):
            put(request, side, contender, "")
        elif contender is not None or not may_lack:
            raise misfit(side, "a Fighter, a RosterEntry or a name", contender)
    return request


def set_up(request: M, keywords: Mapping[str, Any], where: str = "") -> M:
    # Whole messages go in first, so that single rules override them.
    for name, value in keywords.items():
        if name not in RULES:
            put(request, name, value, where)
    for name, rule in RULES.items():
        put(request, f"options.{rule.path}", keywords.get(name), where)
    return request
