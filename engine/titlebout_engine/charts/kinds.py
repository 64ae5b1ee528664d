"""The charts that a pack has, and the shape that the checks expect of each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from titlebout_engine.charts import rows
from titlebout_engine.charts.schema import Entry, RowT, SettingsT
from titlebout_engine.ring import cards
from titlebout_engine.ring.calls import BodyInjury
from titlebout_engine.ring.cards import D20, RN
from titlebout_engine.ring.fighters import GRID_COLUMNS, FoulRating
from titlebout_engine.ring.officials import (
    CornerQuality,
    DoctorReputation,
    RefereeQuality,
    RefereeType,
)
from titlebout_engine.ring.tactics import RATED, Situation
from titlebout_engine.validation.terms import Span

ONLY_COLUMN = "any"
YEARS = Span(rows.FIRST_YEAR, rows.LAST_YEAR)


@dataclass(frozen=True, eq=False)
class ChartKind(Generic[RowT, SettingsT]):
    id: str
    row: type[RowT]
    settings: type[SettingsT]
    # What the bands may count, the default first, and the numbers that they must cover.
    keys: dict[str, Span]
    # The columns' ids, or the numbers that their ids must cover. None: another chart names them.
    columns: tuple[str, ...] | Span | None = (ONLY_COLUMN,)
    optional: bool = False
    # The ids that its rows must have, if the code reads a row by its id.
    row_ids: tuple[str, ...] = ()


_RN = {RN.name: RN.span}
_D20 = {D20.name: D20.span}
_NAME = {"name": Span(0)}
_REFEREES = RefereeType.words()

KNOCKDOWN = ChartKind("knockdown", rows.GridRow, rows.GridSettings, _D20, GRID_COLUMNS)
KNOCKDOWN_SECOND_CARD = ChartKind(
    "knockdown_second_card", rows.SecondCardRow, Entry, _D20 | _RN, None, optional=True
)
RECOVERY = ChartKind("recovery", rows.RecoveryRow, Entry, _RN, Span(1))
TECHNICAL_KNOCKOUT = ChartKind(
    "technical_knockout",
    rows.StoppageRow,
    rows.StoppageSettings,
    {"points_against": Span(0)},
    ("1", "2", "3"),
)
CLOCK = ChartKind("clock", rows.ClockRow, rows.ClockSettings, {"card": Span(1)})
CUTS = ChartKind("cuts", rows.CutRow, Entry, _RN)
CUT_CAUSE = ChartKind("cut_cause", rows.CutCauseRow, Entry, _D20 | _RN, optional=True)
CUT_INSPECTION = ChartKind(
    "cut_inspection", rows.InspectionRow, Entry, {"cut_points": Span(0)}, _REFEREES
)
DOCTOR_CALL = ChartKind("doctor_call", rows.DoctorCallRow, Entry, _D20, _REFEREES)
DOCTOR = ChartKind("doctor", rows.DoctorRow, Entry, _D20, DoctorReputation.words())
CORNER = ChartKind("corner", rows.CornerRow, Entry, _RN, CornerQuality.words())
CONDITION = ChartKind("condition", rows.ConditionRow, rows.ConditionSettings, _RN, Span(0))
SCORING = ChartKind("scoring", rows.ScoringRow, rows.ScoringSettings, {"lead": Span(0)})
CONTROL_FACTORS = ChartKind(
    "control_factors", rows.ControlRow, rows.ControlSettings, {"gap": Span(0)}
)
CLINCH = ChartKind("clinch", rows.ClinchRow, Entry, _RN, _REFEREES)
REFEREE_ERROR = ChartKind("referee_error", rows.RefereeErrorRow, Entry, _RN, RefereeQuality.words())
FOUL = ChartKind("foul", rows.FoulRow, rows.FoulSettings, _RN, tuple(FoulRating.__members__))
FOUL_ERA = ChartKind("foul_era", rows.EraRow, Entry, {"year": Span(0)})
DISQUALIFICATION = ChartKind(
    "disqualification", rows.DisqualificationRow, rows.DisqualificationSettings, _RN, _REFEREES
)
REACTION = ChartKind("reaction", rows.ReactionRow, Entry, _RN, Span(1))
REACTION_SECOND_CARD = ChartKind(
    "reaction_second_card", rows.PenaltyRow, Entry, _RN | _D20, None, optional=True
)
FOUL_TYPE = ChartKind("foul_type", rows.FoulTypeRow, Entry, _RN)
HEAD_BUTT = ChartKind(
    "head_butt",
    rows.HeadButtRow,
    Entry,
    {"round": Span(1)},
    ("unintentional", "intentional", "intentional_stopped_later"),
)
REFEREE_FOR_CUTS = ChartKind("referee_for_cuts", rows.RefereeRow, Entry, _RN)
REFEREE_FOR_FOULS = ChartKind("referee_for_fouls", rows.RefereeRow, Entry, _RN)
DOCTOR_SELECTION = ChartKind("doctor_selection", rows.ReputationRow, Entry, _RN)
TACTIC = ChartKind("tactic", rows.TacticRow, rows.TacticSettings, _D20, Span(0))
TACTIC_EFFECTS = ChartKind(
    "tactic_effects",
    rows.TacticEffectsRow,
    Entry,
    _NAME,
    (),
    row_ids=tuple(tactic.word for tactic in RATED),
)
COMPUTER_PLAN = ChartKind("computer_plan", rows.PlanRow, rows.PlanSettings, _D20, Situation.words())
DISTRESS = ChartKind("distress", rows.StoppageRow, Entry, _RN, Span(0))
RETIREMENT = ChartKind("retirement", rows.RetirementRow, rows.RetirementSettings, _RN)
FORM = ChartKind("form", rows.FormRow, Entry, _D20)
TRAITS = ChartKind("traits", rows.TraitRow, Entry, _NAME, ())
INJURY = ChartKind(
    "injury",
    rows.InjuryRow,
    Entry,
    {cards.INJURY.name: cards.INJURY.span},
    row_ids=("none", *BodyInjury.words()),
)
INJURY_SECOND_CARD = ChartKind("injury_second_card", rows.InjurySecondCardRow, Entry, _RN, None)
SPECIAL_ACTION = ChartKind(
    "special_action",
    rows.SpecialActionRow,
    rows.SpecialActionSettings,
    {cards.SPECIAL.name: cards.SPECIAL.span},
)

# The charts that a bout uses only if an option says so, and that option.
SWITCHED = {kind.id: f"{kind.id}_chart" for kind in (DISTRESS, RETIREMENT, FORM)}
SWITCHED |= {
    INJURY.id: "injuries",
    INJURY_SECOND_CARD.id: "injuries",
    SPECIAL_ACTION.id: "special_actions",
}

# A chart, the chart with a column for each of its rows that asks for a second card, and which do.
SECOND_CARDS: tuple[tuple[ChartKind[Any, Any], ChartKind[Any, Any], Callable[[Any], bool]], ...] = (
    (KNOCKDOWN, KNOCKDOWN_SECOND_CARD, lambda row: bool(row.fall) or row.knockout == "second_card"),
    (REACTION, REACTION_SECOND_CARD, lambda row: row.second_card),
    (INJURY, INJURY_SECOND_CARD, lambda row: row.second_card != "never"),
)

KINDS: dict[str, ChartKind[Any, Any]] = {
    kind.id: kind for kind in list(globals().values()) if isinstance(kind, ChartKind)
}
