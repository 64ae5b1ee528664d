"""Hypothesis strategies for sound checks, and for any message at all."""

from functools import cache

from google.protobuf.descriptor import FieldDescriptor
from hypothesis import strategies as st

from tests.engine.checks.asking import ALL_EDITIONS
from titlebout.v1 import checks_pb2, ring_pb2
from titlebout.v1.adjudication_pb2 import Check


def fields(**strategies):
    return st.fixed_dictionaries(strategies)


def named(enum):
    return st.sampled_from(enum.values()[1:])


FLAG = st.booleans()
GRID = st.integers(0, 10)
POINTS = st.integers(0, 35)
FEW = st.integers(0, 4)
DEDUCTION = st.integers(1, 7)
SEEDS = st.integers(0, 2**64 - 1)
NO_SEED = st.none()
FIGHTER = fields(
    name=st.sampled_from(["", "Ada", "Bó"]),
    style=named(ring_pb2.Style),
    traits=st.sampled_from([[], ["Anger"]]),
    ratings=fields(
        kd1=GRID, kd2=GRID, ko=GRID, kp=st.integers(0, 14), foul=named(ring_pb2.FoulRating)
    ),
    fatigued_ratings=st.sampled_from([{}, {"kd1": 9, "ko": 8, "kp": 1, "foul": "FOUL_RATING_E"}]),
)
REFEREE = fields(
    type=named(ring_pb2.RefereeType),
    quality=named(ring_pb2.RefereeQuality),
    stoppage=st.integers(0, ring_pb2.REFEREE_STOPPAGE_VERY_LATE),
)
PUNCH = {"fighter": FIGHTER, "puncher": FIGHTER, "fatigued": FLAG, "puncher_fatigued": FLAG}
INPUTS = {
    "knockdown": fields(kd2_added=FLAG, carry_over=FLAG, **PUNCH),
    "knockout": fields(**PUNCH),
    "recovery": fields(counts=st.lists(st.integers(1, 9), min_size=1, max_size=3)),
    "technical_knockout": fields(
        points_against=st.lists(POINTS, min_size=1, max_size=5), referee=REFEREE
    ),
    "stoppage_time": fields(card=st.integers(1, 100)),
    "cut": fields(earlier_cut_points=POINTS, referee=REFEREE),
    "cut_inspection": fields(cut_points=st.integers(8, 22), referee=REFEREE),
    "doctor_call": fields(referee=REFEREE),
    "doctor": fields(reputation=named(ring_pb2.DoctorReputation)),
    "corner": fields(quality=named(ring_pb2.CornerQuality), cut_points=FEW),
    "condition": fields(fighter=FIGHTER, fatigued=FLAG),
    "round_score": fields(
        red_points=POINTS, blue_points=POINTS, red_times_down=FEW, blue_deductions=FEW
    ),
    "decision": fields(scorecards=st.lists(fields(red=FEW, blue=FEW), min_size=3, max_size=3)),
    "control_factors": fields(red=st.integers(1, 20), blue=st.integers(1, 20)),
    "clinch": fields(referee=REFEREE),
    "referee_error": fields(referee=REFEREE),
    "foul": fields(
        fighter=FIGHTER,
        referee=REFEREE,
        year=st.integers(1940, 1975),
        warnings=FEW,
        fatigued=FLAG,
        trait_modifier=st.sampled_from([0, -10, 80]),
    ),
    "disqualification": fields(referee=REFEREE, deduction=DEDUCTION),
    "reaction": fields(deduction=DEDUCTION),
    "foul_type": fields(fighter=FIGHTER),
    "head_butt": fields(
        intentional=FLAG,
        stopped_later=FLAG,
        round=st.integers(1, 8),
        leader=named(checks_pb2.ButtParty),
    ),
    "select_referee": fields(purpose=named(checks_pb2.RefereePurpose)),
    "select_doctor": fields(),
    "tactic": fields(
        tactic=st.integers(ring_pb2.TACTIC_INSIDE, ring_pb2.TACTIC_KNOCKOUT),
        rating=st.none() | st.integers(0, 12),
        trainer=named(ring_pb2.CornerQuality),
        opponent_tactic=st.integers(0, ring_pb2.TACTIC_KNOCKOUT),
    ),
    "computer_plan": fields(situation=named(checks_pb2.Situation)),
    "distress": fields(earlier_punches=FEW, times_down=FEW, fatigued=FLAG, killer_instinct=FLAG),
    "retirement": fields(lost_by=POINTS),
    "form": fields(swing=st.none() | st.integers(1, 3)),
    "injury": fields(carried=st.integers(0, 10)),
    "special_action": fields(
        killer_instinct=FLAG,
        angry=FLAG,
        foul=st.integers(0, 5),
        higher_kp=FLAG,
        earlier_hits=FEW,
        cards_left=st.none() | FEW,
    ),
}


def sound_checks(kind, seeds=NO_SEED):
    return st.builds(
        Check, edition=st.sampled_from(ALL_EDITIONS), seed=seeds, **{kind: INPUTS[kind]}
    )


INT32 = st.integers(-1, 12) | st.integers(-(2**31), 2**31 - 1)
WORDS = st.sampled_from([*ALL_EDITIONS, "", "foul", "cuts", "titlebout.v1.Check"])
SCALARS = {
    FieldDescriptor.TYPE_BOOL: FLAG,
    FieldDescriptor.TYPE_BYTES: st.binary(max_size=3),
    FieldDescriptor.TYPE_ENUM: INT32,
    FieldDescriptor.TYPE_INT32: INT32,
    FieldDescriptor.TYPE_STRING: WORDS | st.text(max_size=8),
    FieldDescriptor.TYPE_UINT64: SEEDS,
}


@cache
def any_fields(descriptor):
    """Any value for any of a message's fields, and for one member of each oneof."""

    def values(field):
        one = any_fields(field.message_type) if field.message_type else SCALARS[field.type]
        return st.lists(one, max_size=3) if field.is_repeated else one

    choices = [oneof.fields for oneof in descriptor.oneofs if len(oneof.fields) > 1]
    chosen = [st.one_of([fields(**{f.name: values(f)}) for f in members]) for members in choices]
    free = [f for f in descriptor.fields if not any(f in members for members in choices)]
    rest = st.fixed_dictionaries({}, optional={field.name: values(field) for field in free})
    return st.tuples(rest, *chosen).map(lambda parts: {k: v for p in parts for k, v in p.items()})


def any_message(message_class):
    return any_fields(message_class.DESCRIPTOR).map(lambda values: message_class(**values))
