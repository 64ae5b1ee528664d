"""A pack with tactics of its own, so that no test of a rule depends on the shipped numbers."""

from functools import cache

from titlebout_engine.charts.loader import build_pack, shipped_document

COST = {"defense": 4, "endurance": -3}
GAIN = {
    "control": 2,
    "punches_landed": 3,
    "kp": 5,
    "counterpunch": 6,
    "opponent_punches_landed": -7,
    "opponent_kp": -1,
    "opponent_endurance": -8,
}
ANSWER = {"control": 1}
EFFECTS = {
    "inside": {"cost": COST, "gain": GAIN, "against": {"outside": ANSWER}},
    "outside": {"cost": {"kp": -20}},
    "cover_up": {"gain": {"endurance": 5}},
    "knockout": {"cost": {"control": -10}},
}
# A rating of 4 or less needs a 5, one of 5-7 a 10, and a higher one a 15.
CARRIED_OUT = {"0-4": "1-5", "5-7": "1-10", "8+": "1-15"}
FAILED = {"0-4": "6-20", "5-7": "11-20", "8+": "16-20"}
PLAN = {
    "none": {"tiring": "1-20", "level": "1-10"},
    "inside": {"opponent_tiring": "1-20", "level": "11-20"},
    "outside": {"safe": "1-20"},
    "cover_up": {"hurt": "1-20"},
    "knockout": {"opponent_hurt": "1-20", "beaten": "1-20"},
}
CHARTS = {
    "tactic": {
        "columns": list(CARRIED_OUT),
        "settings": {"unrated": 7, "trainer": {"excellent": 1, "poor": -3}},
        "rows": {
            "carried_out": {"text": "Yes.", "bands": CARRIED_OUT, "carried_out": True},
            "failed": {"text": "No.", "bands": FAILED},
        },
    },
    "tactic_effects": {"rows": {name: {"text": name, **row} for name, row in EFFECTS.items()}},
    "computer_plan": {
        "settings": {
            "hurt_points": 9,
            "safe_lead": 0,
            "safe_lead_percent": 50,
            "tiring_endurance": 20,
        },
        "rows": {name: {"text": name, "bands": PLAN[name], "tactic": name} for name in PLAN},
    },
}


def house_charts(edition, charts):
    document = shipped_document(edition)
    own = {name: document["charts"][name] | chart for name, chart in charts.items()}
    return build_pack("house", document | {"charts": document["charts"] | own})


@cache
def house_tactics(edition):
    return house_charts(edition, CHARTS)
