"""Finds what is well formed, but would make a bout overflow or disagree with the checks."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise, product
from typing import Any

from titlebout_engine.bout.kernel.records import (
    MAX_CLOCK,
    MAX_FOUL_MODIFIERS,
    MAX_OUTCOMES,
    MAX_TRAIT_ROWS,
    RULES,
)
from titlebout_engine.charts import kinds, rows
from titlebout_engine.charts.chart import named_values
from titlebout_engine.charts.draft import Draft
from titlebout_engine.charts.kinds import ChartKind
from titlebout_engine.charts.problems import PackProblem, place, under
from titlebout_engine.charts.schema import parse_band
from titlebout_engine.checks.amounts import LONGEST_LIST
from titlebout_engine.ring.calls import (
    ButtResult,
    FoulCall,
    InjuryKind,
    InspectionAction,
    RefereeError,
)
from titlebout_engine.ring.cards import D20
from titlebout_engine.ring.fighters import GRID_COLUMNS
from titlebout_engine.ring.tactics import Tactic
from titlebout_engine.validation.terms import Span

# The highest number at which a band may start: no check, or no bout, reads past it.
_LAST_BAND = {
    kinds.SCORING: RULES["margins"].shape[0] - 1,
    kinds.CUT_INSPECTION: 255,
    kinds.CONTROL_FACTORS: len(D20.faces) - 1,
    kinds.HEAD_BUTT: LONGEST_LIST,
}
_LAST_COLUMN = {
    kinds.CONDITION: GRID_COLUMNS.high,
    kinds.RECOVERY: 50,
    kinds.REACTION: 50,
    kinds.TACTIC: 20,
    kinds.DISTRESS: 20,
}
# The mistakes to which each value of a referee's error belongs.
_VALUES_OF_MISTAKES = {
    "points": (RefereeError.CALLS_SLIP_KNOCKDOWN,),
    "acts_as": (RefereeError.MISSES_FOULS,),
    "endurance": (RefereeError.LOVES_SPOTLIGHT,),
    "killer_instinct_cards": (RefereeError.LOVES_SPOTLIGHT,),
    "round_cards": (RefereeError.ENDS_ROUND_EARLY, RefereeError.ENDS_ROUND_LATE),
}


def play_problems(drafts: Mapping[str, Draft]) -> Iterator[PackProblem]:
    for name, draft in drafts.items():
        found = [*_out_of_reach(draft), *_too_many_results(draft)]
        if rule := _CHART_RULES.get(draft.kind):
            found += rule(draft)
        if row_rule := _ROW_RULES.get(draft.kind):
            for row_id, row in draft.rows.items():
                found += under(place("rows", row_id), row_rule(row))
        yield from under(f"charts.{name}", found)
    if kinds.CLOCK.id in drafts and kinds.REFEREE_ERROR.id in drafts:
        yield from _round_length(drafts[kinds.CLOCK.id], drafts[kinds.REFEREE_ERROR.id])


def _columns(draft: Draft) -> Iterator[tuple[str, list[tuple[Span, Any]]]]:
    """The place of each column whose rows are all sound, and its bands with their rows."""
    for column in draft.columns or ():
        cells = draft.cells(column)
        if cells and all(name in draft.rows for _, name in cells):
            yield place("columns", column), [(band, draft.rows[name]) for band, name in cells]


def _out_of_reach(draft: Draft) -> Iterator[PackProblem]:
    last = _LAST_BAND.get(draft.kind)
    for column in draft.columns or ():
        for band, row_id in draft.cells(column):
            where = place("rows", row_id, "bands", column)
            if last is not None and band.low > last:
                yield where, f"{band} is out of reach: a band must start at {last} or below"
            elif draft.kind is kinds.FOUL_ERA and not band.overlaps(kinds.YEARS):
                yield where, f"{band} is out of reach: the years are {kinds.YEARS}"
    if last := _LAST_COLUMN.get(draft.kind):
        for column in draft.columns or ():
            try:
                if parse_band(column).low > last:
                    yield "columns", f"{column} is out of reach: it must start at {last} or below"
            except ValueError:  # The validator reports it.
                continue


def _too_many_results(draft: Draft) -> Iterator[PackProblem]:
    found: Any = draft.rows.values()
    if draft.kind is kinds.KNOCKDOWN:
        count = sum(1 + bool(row.fall) + row.power for row in found)
    elif draft.kind is kinds.CUTS:
        count = sum(1 + (row.cause == "second_card") for row in found)
    elif draft.kind is kinds.CONTROL_FACTORS:
        # Either fighter may be the higher, and a printed row is also extrapolated.
        count = len(
            {
                (pair, extrapolated)
                for row in found
                for pair, extrapolated in product(
                    [(row.higher, row.lower), (row.lower, row.higher)], [True, not row.printed]
                )
            }
        )
    elif draft.kind in (kinds.CONDITION, kinds.REFEREE_ERROR):
        count = len(found)
    elif draft.kind is kinds.FORM:
        count = len(found) * rows.MAX_SWING
    else:  # The values of the other charts cannot combine in that many ways.
        return
    if count > MAX_OUTCOMES:
        yield "rows", f"give {count} results, and a bout has room for {MAX_OUTCOMES}"


def _round_length(clock: Draft, mistakes: Draft) -> Iterator[PackProblem]:
    cells = clock.cells(kinds.ONLY_COLUMN)
    if not cells or cells[-1][0].high is not None:
        return
    cards = cells[-1][0].low
    if cards > MAX_CLOCK:
        yield "charts.clock", f"a round has {cards} cards; at most {MAX_CLOCK} fit"
        return
    for name, row in mistakes.rows.items():
        if not 1 <= cards + row.round_cards <= MAX_CLOCK:
            length = f"makes a round of {cards} cards one of {cards + row.round_cards}"
            where = place("charts", mistakes.kind.id, "rows", name, "round_cards")
            yield where, f"{length}; a round must have 1-{MAX_CLOCK}"


def _stoppages(draft: Draft) -> Iterator[PackProblem]:
    for where, cells in _columns(draft):
        if cells[0][0].low == 0 and cells[0][1].stopped:
            yield where, "stops the bout at 0 points"
        for (_, lower), (band, higher) in pairwise(cells):
            if lower.stopped and not higher.stopped:
                yield where, f"{band} lets the bout go on, though fewer points stop it"


def _clock(draft: Draft) -> Iterator[PackProblem]:
    if draft.settings is None:
        return
    length, forward = draft.settings.round_seconds, draft.settings.shows == "elapsed"
    for name, row in draft.rows.items():
        if row.seconds > length:
            yield place("rows", name, "seconds"), f"is {row.seconds}; the round has only {length}"
    for where, cells in _columns(draft):
        for (_, earlier), (band, later) in pairwise(cells):
            if later.seconds != earlier.seconds and (later.seconds > earlier.seconds) != forward:
                yield where, f"time runs backward at card {band}"


def _inspections(draft: Draft) -> Iterator[PackProblem]:
    for where, cells in _columns(draft):
        band, row = cells[-1]
        if band.high is None and row.action is not InspectionAction.STOP:
            yield where, f"the last band, {band}, must stop the bout, or cut points have no end"


def _scoring(draft: Draft) -> Iterator[PackProblem]:
    for where, cells in _columns(draft):
        band, row = cells[0]
        if band.low == 0 and (row.high_scorer or row.leaves_a_choice):
            yield where, "a lead of 0 has no high scorer, so its margins must be 0"


def _traits(draft: Draft) -> Iterator[PackProblem]:
    if (count := len(draft.bands)) > MAX_TRAIT_ROWS:
        yield "rows", f"are {count}, and a bout has room for {MAX_TRAIT_ROWS}"
    if (count := len({row.foul_roll for row in draft.rows.values()} - {0})) > MAX_FOUL_MODIFIERS:
        yield (
            "rows",
            f"have {count} values of foul_roll, and a bout has room for {MAX_FOUL_MODIFIERS}",
        )


def _trait(row: rows.TraitRow) -> Iterator[PackProblem]:
    if 0 < row.to_round < row.from_round:
        yield "to_round", f"is {row.to_round}, which is before from_round"
    if row.form_swing and (row.from_round > 1 or row.last_rounds or row.first_fatigued):
        yield "form_swing", "needs a row that holds from the start, when form is rolled"


def _blow(row: rows.GridRow) -> Iterator[PackProblem]:
    for prefix, blow in (("", row), ("fall.", row.fall)):
        if blow and blow.knockout_check and not blow.knocked_down:
            yield f"{prefix}knockout_check", "needs knocked_down = true"


def _injury(row: rows.CutRow) -> Iterator[PackProblem]:
    if row.kind is InjuryKind.NONE:
        for name in named_values(row):
            if name != "kind":
                yield name, 'does not go with kind = "none"'
    elif not row.points:
        yield "points", 'must be at least 1, unless kind = "none"'


def _body_injuries(draft: Draft) -> Iterator[PackProblem]:
    if "none" in draft.rows:
        for name in named_values(draft.rows["none"]):
            yield place("rows", "none", name), "does not go with the row for no injury"


def _foul(row: rows.FoulRow) -> Iterator[PackProblem]:
    if (row.kind or row.later) and row.call not in (FoulCall.WARNING, FoulCall.DEDUCTION):
        yield "kind" if row.kind else "later", "goes only with a warning or a deduction"


def _reaction(row: rows.ReactionRow) -> Iterator[PackProblem]:
    if row.second_card and (row.extra_deduction or row.disqualified):
        yield "second_card", "decides the penalty, so the row cannot have one of its own"


def _head_butt(row: rows.HeadButtRow) -> Iterator[PackProblem]:
    if row.when_level is ButtResult.TECHNICAL_DECISION:
        yield "when_level", "cannot be a technical decision, as nobody leads"
    elif row.when_led not in (row.when_level, ButtResult.TECHNICAL_DECISION):
        yield "when_led", 'must be "technical_decision", or the same as when_level'


def _mistake(row: rows.RefereeErrorRow) -> Iterator[PackProblem]:
    for name, mistakes in _VALUES_OF_MISTAKES.items():
        if getattr(row, name) and row.error not in mistakes:
            yield name, f"goes only with the error {' or '.join(each.word for each in mistakes)}"
    # A run of miscalled slips would make more events than a round has room for.
    if row.error is RefereeError.CALLS_SLIP_KNOCKDOWN and not row.once:
        yield "once", "must be true for this error"


def _special_action(row: rows.SpecialActionRow) -> Iterator[PackProblem]:
    for name in () if row.kind else named_values(row):
        yield name, "goes only with a row that has a kind"


def _plan(row: rows.PlanRow) -> Iterator[PackProblem]:
    if row.tactic is Tactic.COMPUTER:
        yield "tactic", "must be the computer's choice, and cannot leave it to the computer"


_CHART_RULES: dict[ChartKind[Any, Any], Callable[[Draft], Iterator[PackProblem]]] = {
    kinds.TECHNICAL_KNOCKOUT: _stoppages,
    kinds.CLOCK: _clock,
    kinds.CUT_INSPECTION: _inspections,
    kinds.SCORING: _scoring,
    kinds.TRAITS: _traits,
    kinds.INJURY: _body_injuries,
}
_ROW_RULES: dict[ChartKind[Any, Any], Callable[[Any], Iterator[PackProblem]]] = {
    kinds.KNOCKDOWN: _blow,
    kinds.CUTS: _injury,
    kinds.FOUL: _foul,
    kinds.REACTION: _reaction,
    kinds.HEAD_BUTT: _head_butt,
    kinds.REFEREE_ERROR: _mistake,
    kinds.COMPUTER_PLAN: _plan,
    kinds.TRAITS: _trait,
    kinds.SPECIAL_ACTION: _special_action,
}
