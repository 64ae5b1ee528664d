"""The columns of the standings and of the title odds, by their headings."""

import re
from collections.abc import Iterable, Sequence

from titlebout.v1.bouts_pb2 import Method
from titlebout.v1.tournament_service_pb2 import Standing
from titlebout_cli.reports.report import enum_names
from titlebout_cli.wording import interval, percent

METHODS = {
    number: re.sub("(?i)^t?ko", lambda word: word[0].upper(), name.replace("_", " ").capitalize())
    for number, name in enum_names(Method).items()
}


def record_columns(standings: Sequence[Standing], is_swiss: bool) -> dict[str, list[str]]:
    fields = {"Won": "wins", "Lost": "losses", "Drawn": "draws"}
    if any(each.no_contests for each in standings):
        fields["NC"] = "no_contests"
    if any(each.byes for each in standings):
        fields["Byes"] = "byes"
    fields["Points"] = "points"
    if is_swiss:
        fields["Opponents"] = "opponents_points"
    fields["Stoppages"] = "stoppages"
    return {title: [f"{getattr(s, name):,}" for s in standings] for title, name in fields.items()}


def odds_columns(standings: Sequence[Standing], milestones: Iterable[str]) -> dict[str, list[str]]:
    columns = {
        "Title": [percent(each.titles) for each in standings],
        "95% interval": [interval(each.titles) for each in standings],
    }
    for index, milestone in reversed(list(enumerate(milestones))):
        if any(each.reached[index].fraction < 1 for each in standings):
            columns[milestone] = [percent(each.reached[index]) for each in standings]
    return columns
