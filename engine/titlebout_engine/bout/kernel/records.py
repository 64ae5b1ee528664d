"""The NumPy record types on which the kernel works.

One `BOUT` record holds all that a bout reads and writes, so the kernel passes a single pointer
and allocates nothing.
"""

from typing import Annotated, Any, get_type_hints

import numpy as np
from numpy.typing import NDArray

from titlebout_engine.bout.kernel.tabulated_checks import EVENT_KINDS
from titlebout_engine.bout.options import MAX_ROUNDS, MAX_TABLE_CARDS, STANDING_ORDERS, BoutOptions
from titlebout_engine.charts.rows import PlanSettings
from titlebout_engine.checks import cuts, incidents, knockdowns, ringside
from titlebout_engine.ring.bout_terms import EventKind, Punch
from titlebout_engine.ring.calls import BodyInjury
from titlebout_engine.ring.cards import JUDGES, RN, JudgeLean
from titlebout_engine.ring.deck import DECK_SIZE
from titlebout_engine.ring.fighters import Ratings
from titlebout_engine.ring.tactics import RATED, RoundModifier

# The most fields that a check of the kernel may have.
CHECK_INPUTS = 7
MAX_OUTCOMES = 64
MAX_BRANCHES = 2**15
MAX_ROOTS = 60_000
# A card has a bit for each row of the traits chart.
MAX_TRAIT_ROWS = 32
# Each modifier that a trait gives the foul roll multiplies the foul chart's tables.
MAX_FOUL_MODIFIERS = 3
# Leaves enough of the deck for the exchange that runs past the bell.
MAX_CLOCK = 80
# Enough for a usual round, and multiples of a vector's length.
SWAPS_AT_ONCE, PICKS_AT_ONCE = 56, 8
MAX_EVENTS = 200 * MAX_ROUNDS
# The cut number of a card that has none: past any cut rating, whatever the injuries.
NO_CUT = 255
# The strategy rating of a card that has none.
UNRATED = -1
# The columns of a card that a check may read in place of KD.
KD2_COLUMN, INJURY_COLUMN, SPECIAL_COLUMN = 1, 2, 3
# A mask of injuries has a bit for each kind.
INJURY_BITS = len(BodyInjury) + 1
_CARDS_PER_EVENT = 4
_BY_ROUND = MAX_ROUNDS + 1


def record(**fields: Any) -> np.dtype[Any]:
    """A record type, aligned like a C struct. A field is a type, or a type and a shape."""
    # Padding is spelt out, because NumPy's own is lost when a nested record is read uncompiled.
    padded: list[tuple[str, Any]] = []
    offset, widest = 0, 1
    for name, kind in fields.items():
        alignment = _alignment(np.dtype(kind))
        if gap := -offset % alignment:
            padded.append((f"_before_{name}", (np.uint8, (gap,))))
        padded.append((name, kind))
        offset, widest = offset + gap + np.dtype(kind).itemsize, max(widest, alignment)
    if gap := -offset % widest:
        padded.append(("_after", (np.uint8, (gap,))))
    return np.dtype((np.record, padded))


def _alignment(kind: np.dtype[Any]) -> int:
    fields = kind.base.fields
    return max(_alignment(field[0]) for field in fields.values()) if fields else kind.base.itemsize


def numbers(*names: str) -> dict[str, Any]:
    return dict.fromkeys(names, np.int16)


def counters(*names: str) -> dict[str, Any]:
    """Numbers that change during a bout. They have room for any sum of ratings."""
    return dict.fromkeys(names, np.int32)


RATINGS = record(**numbers(*Ratings._fields))
EFFECTS = record(**numbers(*cuts.CutEffects._fields))
MODIFIER = record(**numbers(*RoundModifier._fields))

TRAIT = record(
    **numbers("from_round", "to_round", "last_rounds", "first_fatigued", "unless_shared"),
    # The foul roll's modifier is given by its place among those of the pack.
    **numbers("tactic_rating", "foul_roll", "form_swing", "regained"),
    modifier=MODIFIER,
)

FIGHTER_CARD = record(
    traits=np.uint32,
    **numbers("style", "angry", "overall", "endurance"),
    **numbers("corner", "trainer", "usual_style", "tactic"),
    fresh=RATINGS,
    tired=RATINGS,
    strategy=(np.int16, len(RATED)),
    punch=(np.uint8, len(RN.faces) + 1),
    punch_points=(np.uint8, len(RN.faces) + 1),
)

ACTION_CARD = record(
    **dict.fromkeys(("control", "action", "special", "result", "cut", "position"), np.uint8),
    **dict.fromkeys(("rn", "kd", "ko", "count"), np.uint8),
    judges=(np.uint8, JUDGES),
    number=np.uint8,
    # A card of 16 bytes is copied in one move. Without these two, a bout is 8% slower.
    unused=(np.uint8, 2),
)

# Where one check's rulings start in `roots`. An input past its `last` reads as that.
TABLE = record(start=np.int32, last=(np.uint16, CHECK_INPUTS), stride=(np.uint16, CHECK_INPUTS))


def _outcome(check: Any) -> np.dtype[Any]:
    fields = numbers(*get_type_hints(check.rule)["return"]._fields)
    if check is cuts.Cut:  # Also its row of the chart, and its place among the outcomes, from 1.
        fields |= {"effects": EFFECTS, **numbers("row", "number")}
    return record(**fields | dict.fromkeys(fields.keys() & {"modifier", "later"}, MODIFIER))


RULES = record(
    tables=(TABLE, len(EventKind) + 1),
    # A node is an outcome's index, or minus the position of a fork in `branches`. A fork is the
    # index of its chart, followed by a node for each face. It lies at an odd position if the
    # chart reads an rn, and else at an even one.
    roots=(np.int16, MAX_ROOTS),
    branches=(np.int16, MAX_BRANCHES),
    **{check.__name__: (_outcome(check), MAX_OUTCOMES) for check in EVENT_KINDS},
    # The high scorer's margin by lead and lean; lean 0 says whether the lean matters.
    margins=(np.int8, (256, len(JudgeLean) + 1)),
    # What stands for the judges' card when none is turned.
    no_leans=(np.uint8, JUDGES),
    **numbers("clock", "must", "widest_margin", "outweighing_lead", "unrated"),
    **numbers("punishing_points", "retiring_margin"),
    traits=(TRAIT, MAX_TRAIT_ROWS),
    injuries=(_outcome(incidents.Injury), INJURY_BITS),
    # The masks of the injuries that are rolled for after their own round, and after every round.
    **numbers("next_bell", "each_bell"),
    plan=record(**numbers(*PlanSettings.model_fields)),
)

ROUND_TALLY = record(**counters("points", "times_down", "deductions"))

FIGHTER = record(
    # The highest action that gives each result against this opponent.
    tops=record(**counters("heavy", "landed", "safe_miss", "missed", "clinch")),
    now=RATINGS,
    this_round=ROUND_TALLY,
    **counters("side", "style", "corner", "trainer", "endurance", "fatigued"),
    # Whether style, fatigue, condition or the modifier has changed since `now` was worked out.
    outdated=np.int32,
    **counters("control", "card_control", "pin_bonus", "cf_bonus"),
    **counters("keeps_control", "instinct_until", "previous_points", "earlier_points"),
    **counters("kd2_added", "carry_over", "counts", "times_down", "warnings", "deductions"),
    **counters("condition_cf", "condition_defense", "lasting_defense"),
    **counters("cut_points", "cut_points_taken", "butt_points", "butted_on_purpose"),
    **counters("heavy", "missed", "counters"),
    # The heavy punches taken that gave killer instinct, and the round that follows first fatigue.
    **counters("times_hurt", "spent_before"),
    # The rows of the traits chart that are in force, and what they add to rolls.
    traits=np.uint32,
    **counters("tactic_rating", "foul_roll", "form_swing"),
    # The masks of all injuries but cuts, and of those from this round.
    **numbers("injured", "newly_injured", "must_slug", "hits_on_break"),
    # What injured hands add to the points of punches.
    **numbers("all_punches", "two_point_punches", "three_point_punches"),
    punches=(np.int32, len(Punch) + 1),
    hurt=EFFECTS,
    modifier=MODIFIER,
    form=MODIFIER,
    # By row of the cut chart: 0, or one more than the index of the injury.
    injuries=(np.uint8, MAX_OUTCOMES),
    card=FIGHTER_CARD,
    history=(ROUND_TALLY, _BY_ROUND),
)

ORDERS = record(seed=np.uint64, **numbers("has_seed", "retires", *STANDING_ORDERS))

# A card that was turned: what for, and for a check its chart (from 1) and the face that it read.
TURNED = record(**dict.fromkeys(("number", "purpose", "chart", "face"), np.uint8))

EVENT = record(
    **numbers("round_number", "clock"),
    cards=(TURNED, _CARDS_PER_EVENT),
    **numbers("kind", "side", "points", "counter", "detail", "outcome", "red", "blue", "lean"),
    inputs=(np.int16, CHECK_INPUTS),
)

BOUT = record(
    # The pile is the round's, in order.
    deck=(ACTION_CARD, DECK_SIZE),
    pile=(ACTION_CARD, DECK_SIZE),
    # By a card's number and a column: the place of its face among the faces, from 1.
    columns=(np.uint8, (DECK_SIZE + 1, SPECIAL_COLUMN + 1)),
    round_seed=np.uint64,
    clock=np.int64,
    bell=np.int64,
    # Cards below this position can be read without further ado.
    ready=np.int64,
    dealt=np.int64,
    **counters("method", "winner", "verdict", "round_number", "last_round", "rounds_scored"),
    # The cut number is that of the first card that the last check turned.
    **counters("in_round", "cut_number"),
    # The column that the next card is read in, if not its KD.
    **counters("column", "reads_kd2"),
    **counters("recording", "at_table", "seeded_by_round", "through_round"),
    # Whether the seed deals on when the table's cards run out, and whether the round has modifiers.
    **counters("deals_on", "modified", "has_traits"),
    stoppage_limits=(np.int32, 3),
    **counters("referee", "doctor", "random_cards", "converted_red", "converted_blue"),
    **counters("table_cards", "cards_used", "cards_before_round", "event_count", "turned"),
    **counters("wanted_for", "wanted_by", "wanted_chart", "wanted_on_clock"),
    mistake=_outcome(ringside.RefereeError),
    no_mistake=_outcome(ringside.RefereeError),
    # A list of injuries is a mask.
    options=record(**numbers(*BoutOptions._fields)),
    fighters=(FIGHTER, 2),
    # The cards that the shuffle has yet to deal.
    order=(np.uint32, DECK_SIZE),
    # The shuffle's first swaps, and the round's first cards that use no time.
    swaps=(np.uint32, SWAPS_AT_ONCE),
    picks=(np.uint32, PICKS_AT_ONCE),
    scores=(np.int16, (JUDGES, _BY_ROUND, 2)),
    totals=(np.int32, (JUDGES, 2)),
    orders=(ORDERS, _BY_ROUND),
    # The two as they enter the ring.
    blank=(FIGHTER, 2),
    pending=(TURNED, _CARDS_PER_EVENT),
    blank_event=EVENT,
    # From here on, nothing needs to be cleared between bouts.
    rules=RULES,
    table=(np.uint8, MAX_TABLE_CARDS),
    events=(EVENT, MAX_EVENTS),
)

# One bout to fight, by the positions of its two cards, and how it ended. Its rounds are 0 if they
# are those of the options.
PAIRING = record(seed=np.uint64, red=np.int32, blue=np.int32, rounds=np.int64)
RESULT = record(
    **numbers("winner", "method", "round_number", "knockdowns"), totals=(np.int16, (JUDGES, 2))
)

# The kernel's annotations. Its steps are compiled for the type that each one carries.
AnyRecord = Any
InputNumbers = tuple[int, int, int, int, int, int, int]
SeedBits = Annotated[Any, np.uint64]
BoutRecord = Annotated[Any, BOUT]
FighterRecord = Annotated[Any, FIGHTER]
CardRecord = Annotated[Any, FIGHTER_CARD]
OrdersRecord = Annotated[Any, ORDERS]
EffectsRecord = Annotated[Any, EFFECTS]
ModifierRecord = Annotated[Any, MODIFIER]
BlowRecord = Annotated[Any, _outcome(knockdowns.Knockdown)]
BoutArray = Annotated[NDArray[Any], BOUT]
CardArray = Annotated[NDArray[Any], FIGHTER_CARD]
PairingArray = Annotated[NDArray[Any], PAIRING]
ResultArray = Annotated[NDArray[Any], RESULT]
