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
from titlebout_engine.league.seasons import Season, read_season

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
    "Season",
    "TitleLine",
    "rank",
    "read_season",
]
