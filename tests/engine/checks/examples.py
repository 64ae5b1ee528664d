"""One sound set of inputs for each check, with nothing that the check does not read."""

from tests.engine.checks.asking import fighter, referee

EXAMPLES = {
    "knockdown": {"fighter": fighter(kd1=3), "puncher": fighter(kp=10)},
    "knockout": {"fighter": fighter(ko=3), "puncher": fighter(kp=10)},
    "recovery": {"counts": [3, 4]},
    "technical_knockout": {"points_against": [25, 25]},
    "stoppage_time": {"card": 20},
    "cut": {},
    "cut_inspection": {"cut_points": 12, "referee": referee("LENIENT")},
    "doctor_call": {"referee": referee("STRICT")},
    "doctor": {"reputation": "DOCTOR_REPUTATION_BALANCED"},
    "corner": {"quality": "CORNER_QUALITY_GOOD", "cut_points": 1},
    "condition": {"fighter": fighter(ko=2)},
    "round_score": {"red_points": 14, "blue_points": 11},
    "decision": {"scorecards": [{"red": 115, "blue": 113}] * 3},
    "control_factors": {"red": 12, "blue": 11},
    "clinch": {"referee": referee("NORMAL")},
    "referee_error": {"referee": {"quality": "REFEREE_QUALITY_AVERAGE"}},
    "foul": {"fighter": fighter(foul="FOUL_RATING_D"), "referee": referee("STRICT")},
    "disqualification": {"referee": referee("NORMAL"), "deduction": 4},
    "reaction": {"deduction": 3},
    "foul_type": {"fighter": {"style": "STYLE_BOXER"}},
    "head_butt": {"round": 6, "leader": "BUTT_PARTY_INJURED"},
    "select_referee": {"purpose": "REFEREE_PURPOSE_FOULS"},
    "select_doctor": {},
    "tactic": {"tactic": "TACTIC_INSIDE", "rating": 5},
    "computer_plan": {"situation": "SITUATION_LEVEL"},
    "distress": {"earlier_punches": 2},
    "retirement": {"lost_by": 12},
    "form": {},
}
