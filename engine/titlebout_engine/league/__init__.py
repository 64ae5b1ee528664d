"""Records, ratings and titles, from the results of bouts."""

from titlebout_engine.league.entries import (
    Announcement,
    AnnouncementKind,
    BoutResult,
    FighterName,
    LeagueEntry,
)
from titlebout_engine.league.ledger import League, Ranked, rank
from titlebout_engine.league.records import (
    Elo,
    FighterRecord,
    LeagueStandings,
    RecordedBout,
    Reign,
    TitleLine,
)

__all__ = [
    "Announcement",
    "AnnouncementKind",
    "BoutResult",
    "Elo",
    "FighterName",
    "FighterRecord",
    "League",
    "LeagueEntry",
    "LeagueStandings",
    "Ranked",
    "RecordedBout",
    "Reign",
    "TitleLine",
    "rank",
]
