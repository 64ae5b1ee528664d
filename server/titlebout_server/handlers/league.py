"""The RPC of LeagueService."""

from collections.abc import Iterator
from dataclasses import fields
from datetime import date
from typing import Any, TypeVar

from titlebout.v1 import league_service_pb2 as pb
from titlebout_engine import Job, Reason, Refusal, league
from titlebout_engine.faults import quoted
from titlebout_engine.ring.bout_terms import Method
from titlebout_engine.ring.calls import Winner
from titlebout_engine.validation.hints import validated_value
from titlebout_server.limits import enforce, too_long
from titlebout_server.scheduling.lanes import Lane, rpc
from titlebout_server.settings import Limits

T = TypeVar("T")

_MOST_TITLES = 20
_LARGEST_SETTING = 100_000
# With room to add to it in a reply's 32 bits.
_LARGEST_NUMBER = 2**31
_RECORD_FIELDS = [field.name for field in fields(league.FighterRecord)]


class LeagueService:
    DESCRIPTOR = pb.DESCRIPTOR.services_by_name["LeagueService"]

    def __init__(self, limits: Limits) -> None:
        self._max_text = limits.max_text

    @rpc(Lane.LONG)
    def Rank(self, request: pb.RankRequest, job: Job) -> bytes:
        self._check(request, "", job)
        elo = league.Elo(**{field.name: value for field, value in request.elo.ListFields()})
        for name, value in elo._asdict().items():
            _check_range(value, int(name == "tenfold_lead"), _LARGEST_SETTING, f"elo.{name}")
        standings, warnings = league.rank(
            _entries(request, job), _standings(request.standings), elo
        )
        message = _standings_message(standings.active() if request.active_only else standings)
        return pb.RankResponse(standings=message, warnings=warnings).SerializeToString()

    def _check(self, message: Any, prefix: str, job: Job) -> None:
        """Every text, date and number in a message."""
        job.advance()
        for field, given in message.ListFields():
            for at, value in enumerate(given if field.is_repeated else [given]):
                path = prefix + field.name + f"[{at}]" * field.is_repeated
                if field.message_type:
                    self._check(value, f"{path}.", job)
                elif not isinstance(value, str):
                    _check_range(value, -_LARGEST_NUMBER, _LARGEST_NUMBER, path)
                elif len(value) > self._max_text:
                    raise Refusal([too_long(path, value, self._max_text)])
                elif field.name.endswith("date") and not _is_date(value):
                    text = f"is {quoted(value)}; must be a date such as 1980-06-21"
                    raise Refusal.of(Reason.UNKNOWN_VALUE, path, text)


def _check_range(value: float, low: int, high: int, path: str) -> None:
    if not low <= value <= high:
        raise Refusal.of(Reason.OUT_OF_RANGE, path, f"is {value}; must be {low:,} to {high:,}")


def _is_date(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def _given(value: T, path: str) -> T:
    if not value:
        raise Refusal.of(Reason.MISSING_FIELD, path, "is missing")
    return value


def _who(message: Any, needed_at: str = "") -> league.FighterName:
    if needed_at:
        _given(message.name.strip(), f"{needed_at}.name")
    return league.FighterName(message.name, message.nickname)


def _entries(request: pb.RankRequest, job: Job) -> Iterator[league.LeagueEntry]:
    for at, entry in enumerate(request.entries):
        job.advance()
        path, bout, news = f"entries[{at}]", entry.bout, entry.announcement
        enforce("max_titles", _MOST_TITLES, len(entry.titles), f"{path}.titles", "titles")
        titles = tuple(_given(title, f"{path}.titles") for title in entry.titles)
        if entry.HasField("announcement"):
            path += ".announcement"
            kind = validated_value(league.AnnouncementKind, news.kind, f"{path}.kind")
            who, new_name = _who(news.fighter, f"{path}.fighter"), _who(news.new_name)
            if kind is league.AnnouncementKind.RENAMED:
                _given(any(new_name), f"{path}.new_name")
            yield league.Announcement(kind, who, entry.date, titles, new_name, row=entry.row)
        else:
            yield league.BoutResult(
                _who(bout.red, f"{path}.bout.red"),
                _who(bout.blue, f"{path}.bout.blue"),
                validated_value(Winner, bout.winner, f"{path}.bout.winner"),
                validated_value(Method, bout.method, f"{path}.bout.method"),
                entry.date,
                titles,
                bout.division,
                bout.is_typed,
                row=entry.row,
            )


def _standings(message: pb.LeagueStandings) -> league.LeagueStandings:
    def record(each: pb.FighterRecord) -> league.FighterRecord:
        values = {name: getattr(each, name) for name in _RECORD_FIELDS}
        values["former_names"] = tuple(map(_who, each.former_names))
        return league.FighterRecord(**values)

    def reign(r: pb.Reign) -> league.Reign:
        rest = r.defences, r.ended, r.start_date, r.end_date
        return league.Reign(_who(r.champion), _who(r.beat), "", *rest)

    titles = (league.TitleLine(t.title, tuple(map(reign, t.reigns))) for t in message.titles)
    fighters = tuple(map(record, message.fighters))
    return league.LeagueStandings(fighters, tuple(titles), message.bouts, message.date)


def _standings_message(standings: league.LeagueStandings) -> pb.LeagueStandings:
    message = pb.LeagueStandings(bouts=standings.bouts, date=standings.date)
    for place, record in zip(standings.places(), standings.fighters, strict=True):
        values = {name: getattr(record, name) for name in _RECORD_FIELDS}
        values["former_names"] = [who._asdict() for who in record.former_names]
        message.fighters.add(place=place, **values)
    for title, reigns in standings.titles:
        line = message.titles.add(title=title)
        for reign in reigns:
            values = reign._asdict() | {
                "champion": reign.champion._asdict(),
                "beat": reign.beat._asdict(),
            }
            del values["file"]
            line.reigns.add(days=reign.days(standings.date), **values)
    return message
