"""The keys with which each JSON file begins, so that any later version can tell what it holds."""

from importlib.metadata import version
from typing import Any

FILE_VERSION = 1
TOURNAMENT_FILE = "titlebout.tournament"
GAME_FILE = "titlebout.game"
TABLE_FILE = "titlebout.table"
RANKINGS_FILE = "titlebout.rankings"


def file_header(file_type: str) -> dict[str, Any]:
    return {
        "file_type": file_type,
        "file_version": FILE_VERSION,
        "titlebout_version": version("titlebout"),
    }
