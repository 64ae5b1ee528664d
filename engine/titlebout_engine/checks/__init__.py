"""The table checks. Each is a named tuple of inputs, to give to an `Adjudicator`."""

from titlebout_engine.checks.cuts import Condition, Corner, Cut, CutInspection, Doctor, DoctorCall
from titlebout_engine.checks.fouls import Disqualification, Foul, FoulType, HeadButt, Reaction
from titlebout_engine.checks.incidents import Injury, SpecialAction
from titlebout_engine.checks.knockdowns import Knockdown, Knockout, Recovery
from titlebout_engine.checks.ringside import Clinch, RefereeError, SelectDoctor, SelectReferee
from titlebout_engine.checks.scoring import ControlFactors, Decision, RoundScore, Scorecard
from titlebout_engine.checks.stoppages import Distress, Retirement, StoppageTime, TechnicalKnockout
from titlebout_engine.checks.tactics import ComputerPlan, Form, Tactic

__all__ = [
    "Clinch",
    "ComputerPlan",
    "Condition",
    "ControlFactors",
    "Corner",
    "Cut",
    "CutInspection",
    "Decision",
    "Disqualification",
    "Distress",
    "Doctor",
    "DoctorCall",
    "Form",
    "Foul",
    "FoulType",
    "HeadButt",
    "Injury",
    "Knockdown",
    "Knockout",
    "Reaction",
    "Recovery",
    "RefereeError",
    "Retirement",
    "RoundScore",
    "Scorecard",
    "SelectDoctor",
    "SelectReferee",
    "SpecialAction",
    "StoppageTime",
    "Tactic",
    "TechnicalKnockout",
]
