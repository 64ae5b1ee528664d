"""Reports where one bout stands."""

from collections import namedtuple
from collections.abc import Iterator
from functools import cache
from itertools import starmap
from typing import Any

from titlebout_engine.bout import results
from titlebout_engine.bout.arena import Arena
from titlebout_engine.bout.commentary.catalogue import Catalogue
from titlebout_engine.bout.commentary.commentator import Commentator
from titlebout_engine.bout.events import EventLog, elapsed_seconds, read_events, side_of
from titlebout_engine.bout.highlights import in_detail
from titlebout_engine.bout.kernel.records import FIGHTER, ROUND_TALLY, AnyRecord
from titlebout_engine.bout.options import PlayOptions
from titlebout_engine.bout.results import Bout, Setup
from titlebout_engine.bout.tables import CHART_IDS
from titlebout_engine.charts import kinds
from titlebout_engine.checks.cuts import CutEffects
from titlebout_engine.ring.bout_terms import EventKind, Method
from titlebout_engine.ring.calls import BodyInjury, Verdict, Winner
from titlebout_engine.ring.fighters import Fighter, FoulRating, Ratings, Style, styles_of
from titlebout_engine.ring.officials import DoctorReputation, RefereeType
from titlebout_engine.ring.tactics import RoundModifier, Tactic

_TACTICS = tuple(Tactic)
# Reading a record whole is far quicker than reading it field by field.
_Fighter: Any = namedtuple("_Fighter", FIGHTER.names or (), rename=True)  # type: ignore[misc]
_Tally: Any = namedtuple("_Tally", ROUND_TALLY.names or ())  # type: ignore[misc]
_judged_round = cache(results.JudgedRound)


def report(
    arena: Arena, setup: Setup, play: PlayOptions, catalogue: Catalogue
) -> tuple[Bout, EventLog]:
    """The bout without its events, and those."""
    options, pack = setup.options, arena.rules.pack
    record, ordered = arena.bout, next_round(arena)
    red: Any
    blue: Any
    red, blue = map(_Fighter._make, record["fighters"].tolist())
    number = int(record["round_number"])
    rounds, last_round = _rounds(red, blue, number), int(record["last_round"])
    commentator = Commentator(catalogue, pack, setup, rounds, last_round)
    officials = options._replace(
        referee=RefereeType(record["referee"]), doctor=DoctorReputation(record["doctor"])
    )
    bout = Bout(
        finished=bool(record["method"]),
        winner=Winner(record["winner"]) if record["winner"] else None,
        method=Method(record["method"]) if record["method"] else None,
        verdict=Verdict(record["verdict"]) if record["verdict"] else None,
        round=number,
        elapsed_seconds=elapsed_seconds(pack, int(record["clock"])),
        sentence="",
        scorecards=_scorecards(record),
        rounds=rounds,
        red=_state(
            arena,
            commentator,
            legal_orders(ordered, setup.red, red.must_slug),
            red,
            blue,
            sum(each.red_points for each in rounds),
        ),
        blue=_state(
            arena,
            commentator,
            legal_orders(ordered, setup.blue, blue.must_slug),
            blue,
            red,
            sum(each.blue_points for each in rounds),
        ),
        events=(),
        next_card=_next_card(record, commentator),
        cards_used=int(record["cards_used"]),
        setup=setup._replace(
            options=officials, through_round=None if record["method"] else setup.through_round
        ),
        last_round=last_round,
        language=catalogue.language,
        notes=arena.notes(setup),
    )
    sentence, log = commentator.summary(bout), EventLog([], [], [], [])
    # What comes before the bell is told with the first round, whose luck decides some of it.
    if play.events_from_round is not None and setup.through_round != 0:
        log = read_events(arena, play.events_from_round, commentator, sentence)
    return bout._replace(sentence=sentence), in_detail(log, play.event_detail)


def next_round(arena: Arena) -> int | None:
    """The round that orders are for, if one is left."""
    played, _, finished, _ = arena.progress
    return None if finished or played >= arena.bout["last_round"] else played + 1


def legal_orders(
    number: int | None, fighter: Fighter, must_slug: bool
) -> results.LegalOrders | None:
    if number is None:
        return None
    # A boxer's card takes no order to slug, so one who must slug has no style to be ordered.
    styles = tuple(each for each in styles_of(fighter) if each is Style.SLUGGER or not must_slug)
    return results.LegalOrders(number, _TACTICS, styles, may_retire=number > 1)


def _rounds(red: Any, blue: Any, count: int) -> tuple[results.RoundSummary, ...]:
    def tallies(fighter: Any) -> Iterator[Any]:
        return map(_Tally._make, [*fighter.history.tolist()[1:count], fighter.this_round][:count])

    return tuple(
        results.RoundSummary(
            red_points=reds.points,
            blue_points=blues.points,
            red_times_down=reds.times_down,
            blue_times_down=blues.times_down,
            red_deductions=reds.deductions,
            blue_deductions=blues.deductions,
        )
        for reds, blues in zip(tallies(red), tallies(blue), strict=True)
    )


def _scorecards(record: AnyRecord) -> tuple[results.JudgeCard, ...]:
    scores = record["scores"][:, 1 : record["rounds_scored"] + 1].tolist()
    return tuple(
        results.JudgeCard(tuple(starmap(_judged_round, rounds)), *totals)
        for rounds, totals in zip(scores, record["totals"].tolist(), strict=True)
    )


def _state(
    arena: Arena,
    commentator: Commentator,
    legal: results.LegalOrders | None,
    me: Any,
    foe: Any,
    points: int,
) -> results.FighterState:
    now = Ratings._make(me.now)
    change = CutEffects._make(me.hurt).cf + CutEffects._make(foe.hurt).opponent_cf
    change += me.condition_cf + me.cf_bonus + RoundModifier._make(me.modifier).control
    ratings = now._replace(
        foul=FoulRating(now.foul),
        control_vs_boxers=max(1, now.control_vs_boxers + change),
        control_vs_sluggers=max(1, now.control_vs_sluggers + change),
    )
    _, *kinds_landed, blocked = me.punches.tolist()
    landed = sum(kinds_landed) + me.heavy
    thrown = landed + blocked + me.missed
    cuts = arena.tables.outcomes[EventKind.CUT]
    injuries = tuple(cuts[found - 1] for found in me.injuries.tolist() if found)
    body = tuple(kind for kind in BodyInjury if me.injured >> kind & 1) if me.injured else ()
    return results.FighterState(
        ratings=ratings,
        control=me.control,
        style=Style(me.style),
        endurance=me.endurance,
        fatigued=bool(me.fatigued),
        injuries=injuries,
        cut_points=me.cut_points,
        warnings=me.warnings,
        deductions=me.deductions,
        times_down=me.times_down,
        kd2_added=bool(me.kd2_added),
        carry_over=bool(me.carry_over),
        punches=results.PunchStatistics._make(
            (points, thrown, landed, *kinds_landed, me.heavy, blocked, me.counters)
        ),
        injury_descriptions=tuple(map(commentator.describe, (*injuries, *body))),
        body_injuries=body,
        legal_orders=legal,
        active_traits=_traits(arena, me.traits) if me.traits else (),
    )


def _traits(arena: Arena, bits: int) -> tuple[str, ...]:
    rows = enumerate(arena.rules.pack[kinds.TRAITS].rows)
    return tuple(dict.fromkeys(row.trait for index, row in rows if bits >> index & 1))


def _next_card(record: AnyRecord, commentator: Commentator) -> results.NextCard | None:
    if not record["wanted_for"]:
        return None
    purpose, side = EventKind(record["wanted_for"]), side_of(record["wanted_by"])
    chart = kinds.SCORING.id if purpose is EventKind.SCORE else CHART_IDS[record["wanted_chart"]]
    timed = bool(record["wanted_on_clock"])
    return results.NextCard(purpose, side, chart, timed, commentator.request(purpose, side, timed))
