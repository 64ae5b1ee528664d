"""What our command line builds on, so that it needs none of the SDK's private modules.

It is not for other programs: unlike the names in `titlebout.__all__`, these may change.
"""

from titlebout._calls.methods import BlockingMethods
from titlebout._calls.plans import Call, Updates
from titlebout._requests.bouts import RULES, Contender, SetupKeywords
from titlebout._requests.builders import KINDS, CheckBuilder
from titlebout._requests.fields import enum_words, listed, misfit
from titlebout._requests.tournaments import TournamentSetup, completed, tournament_request

__all__ = [
    "KINDS",
    "RULES",
    "BlockingMethods",
    "Call",
    "CheckBuilder",
    "Contender",
    "SetupKeywords",
    "TournamentSetup",
    "Updates",
    "completed",
    "enum_words",
    "listed",
    "misfit",
    "tournament_request",
]
