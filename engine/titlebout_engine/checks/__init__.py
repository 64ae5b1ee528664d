"""The table checks. Each is a named tuple of inputs, to give to an `Adjudicator`."""

from typing import Any

from titlebout_engine.checks.cuts import Condition, Corner, Cut, CutInspection, Doctor, DoctorCall
from titlebout_engine.checks.fouls import Disqualification, Foul, FoulType, HeadButt, Reaction
from titlebout_engine.checks.knockdowns import Knockdown, Knockout, Recovery
from titlebout_engine.checks.officials import Clinch, RefereeError, SelectDoctor, SelectReferee
from titlebout_engine.checks.scoring import ControlFactors, Decision, RoundScore, Scorecard
from titlebout_engine.checks.stoppages import StoppageTime, TechnicalKnockout

BY_NAME: dict[str, Any] = {
    "knockdown": Knockdown,
    "knockout": Knockout,
    "recovery": Recovery,
    "technical_knockout": TechnicalKnockout,
    "stoppage_time": StoppageTime,
    "cut": Cut,
    "cut_inspection": CutInspection,
    "doctor_call": DoctorCall,
    "doctor": Doctor,
    "corner": Corner,
    "condition": Condition,
    "round_score": RoundScore,
    "decision": Decision,
    "control_factors": ControlFactors,
    "clinch": Clinch,
    "referee_error": RefereeError,
    "select_referee": SelectReferee,
    "select_doctor": SelectDoctor,
    "foul": Foul,
    "disqualification": Disqualification,
    "reaction": Reaction,
    "foul_type": FoulType,
    "head_butt": HeadButt,
}

__all__ = [
    "Clinch",
    "Condition",
    "ControlFactors",
    "Corner",
    "Cut",
    "CutInspection",
    "Decision",
    "Disqualification",
    "Doctor",
    "DoctorCall",
    "Foul",
    "FoulType",
    "HeadButt",
    "Knockdown",
    "Knockout",
    "Reaction",
    "Recovery",
    "RefereeError",
    "RoundScore",
    "Scorecard",
    "SelectDoctor",
    "SelectReferee",
    "StoppageTime",
    "TechnicalKnockout",
]
