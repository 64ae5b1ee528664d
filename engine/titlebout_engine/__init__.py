"""The rules of Title Bout II, with no server."""

from titlebout_engine import checks
from titlebout_engine.adjudicator import Adjudicator
from titlebout_engine.bout.commentary.languages import read_languages
from titlebout_engine.bout.options import BoutOptions, RoundOrders
from titlebout_engine.bout.results import Advice, Bout, Event, Matchup, Setup
from titlebout_engine.charts.loader import EDITIONS
from titlebout_engine.checks.odds import Chance, Odds
from titlebout_engine.checks.ruling import FollowUp, Ruling, Step
from titlebout_engine.execution.jobs import Cancelled, Job
from titlebout_engine.faults import Fault, Reason, Refusal
from titlebout_engine.house_rules.files import read_pack, read_packs
from titlebout_engine.ring.bout_terms import (
    EventDetail,
    EventKind,
    Method,
    Punch,
    ScoringSystem,
    Side,
)
from titlebout_engine.ring.calls import (
    BodyInjury,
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
    SpecialActionKind,
    Verdict,
    Winner,
)
from titlebout_engine.ring.cards import Card, JudgeLean
from titlebout_engine.ring.deck import ActionCard, Deck, Incident, RingPosition, SpecialAction
from titlebout_engine.ring.fighters import (
    CareerStage,
    Division,
    Fighter,
    FoulRating,
    HittingBands,
    Ratings,
    Strategy,
    Style,
)
from titlebout_engine.ring.officials import (
    CornerQuality,
    DoctorReputation,
    RefereePurpose,
    RefereeQuality,
    RefereeStoppage,
    RefereeType,
)
from titlebout_engine.ring.tactics import Situation, Tactic
from titlebout_engine.simulator import Simulator
from titlebout_engine.tournament.plan import Bracket, Pairings, Seeding, TieBreak, TournamentFormat
from titlebout_engine.tournament.results import Match, Standing, TournamentBouts, TournamentResult
from titlebout_engine.tournament.tournament import Tournament

__all__ = [
    "EDITIONS",
    "ActionCard",
    "Adjudicator",
    "Advice",
    "BodyInjury",
    "Bout",
    "BoutOptions",
    "Bracket",
    "ButtParty",
    "ButtResult",
    "Cancelled",
    "Card",
    "CareerStage",
    "Chance",
    "CornerQuality",
    "Deck",
    "Division",
    "DoctorDecision",
    "DoctorReputation",
    "Event",
    "EventDetail",
    "EventKind",
    "Fault",
    "Fighter",
    "FollowUp",
    "FoulCall",
    "FoulKind",
    "FoulRating",
    "HittingBands",
    "Incident",
    "InjuryKind",
    "InjuryPlace",
    "InjurySeverity",
    "InjurySide",
    "InspectionAction",
    "Job",
    "JudgeLean",
    "Match",
    "Matchup",
    "Method",
    "Odds",
    "Pairings",
    "Punch",
    "Ratings",
    "Reason",
    "RefereeError",
    "RefereePurpose",
    "RefereeQuality",
    "RefereeStoppage",
    "RefereeType",
    "Refusal",
    "RingPosition",
    "RoundOrders",
    "Ruling",
    "ScoringSystem",
    "Seeding",
    "Setup",
    "Side",
    "Simulator",
    "Situation",
    "SpecialAction",
    "SpecialActionKind",
    "Standing",
    "Step",
    "Strategy",
    "Style",
    "Tactic",
    "TieBreak",
    "Tournament",
    "TournamentBouts",
    "TournamentFormat",
    "TournamentResult",
    "Verdict",
    "Winner",
    "checks",
    "read_languages",
    "read_pack",
    "read_packs",
]
