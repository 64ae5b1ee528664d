"""The rules of Title Bout II, with no server."""

from titlebout_engine import checks
from titlebout_engine.adjudicator import Adjudicator
from titlebout_engine.charts.loader import EDITIONS
from titlebout_engine.checks.odds import Chance, Odds
from titlebout_engine.checks.ruling import FollowUp, Ruling, Step
from titlebout_engine.faults import Fault, Reason, Refusal
from titlebout_engine.ring.calls import (
    ButtParty,
    ButtResult,
    DoctorDecision,
    FoulCall,
    FoulKind,
    InjuryKind,
    InjuryPlace,
    InjurySeverity,
    InjurySide,
    InspectionAction,
    RefereeError,
    Verdict,
    Winner,
)
from titlebout_engine.ring.cards import Card, JudgeLean
from titlebout_engine.ring.fighters import FoulRating, Style
from titlebout_engine.ring.officials import (
    CornerQuality,
    DoctorReputation,
    RefereePurpose,
    RefereeQuality,
    RefereeType,
)

__all__ = [
    "EDITIONS",
    "Adjudicator",
    "ButtParty",
    "ButtResult",
    "Card",
    "Chance",
    "CornerQuality",
    "DoctorDecision",
    "DoctorReputation",
    "Fault",
    "FollowUp",
    "FoulCall",
    "FoulKind",
    "FoulRating",
    "InjuryKind",
    "InjuryPlace",
    "InjurySeverity",
    "InjurySide",
    "InspectionAction",
    "JudgeLean",
    "Odds",
    "Reason",
    "RefereeError",
    "RefereePurpose",
    "RefereeQuality",
    "RefereeType",
    "Refusal",
    "Ruling",
    "Step",
    "Style",
    "Verdict",
    "Winner",
    "checks",
]
