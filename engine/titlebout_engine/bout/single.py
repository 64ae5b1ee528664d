"""Fights one bout and reports where it stands."""

from collections import namedtuple
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from titlebout_engine.bout import results
from titlebout_engine.bout.arena import Arena, fighter_cards
from titlebout_engine.bout.commentary import Commentator
from titlebout_engine.bout.events import EventReader, elapsed_seconds, side_of
from titlebout_engine.bout.kernel.dealing import CardsRanOut
from titlebout_engine.bout.kernel.records import FIGHTER, ROUND_TALLY, Record
from titlebout_engine.bout.loader import Kernel
from titlebout_engine.bout.options import Play
from titlebout_engine.bout.results import Bout, Setup
from titlebout_engine.bout.tables import CHART_IDS
from titlebout_engine.charts import kinds
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.cuts import CutEffects
from titlebout_engine.ring.bout_terms import EventKind, Method
from titlebout_engine.ring.calls import Verdict, Winner
from titlebout_engine.ring.deck import Deck
from titlebout_engine.ring.fighters import FoulRating, Ratings, Style
from titlebout_engine.ring.officials import DoctorReputation, RefereeType

# Reading a record whole is far quicker than reading it field by field.
_Fighter: Any = namedtuple("_Fighter", FIGHTER.names or (), rename=True)  # type: ignore[misc]
_Tally: Any = namedtuple("_Tally", ROUND_TALLY.names or ())  # type: ignore[misc]


def fight_one(pack: Pack, deck: Deck, setup: Setup, play: Play, kernel: Kernel) -> Bout:
    options = setup.options
    arena, cards = Arena(pack, deck, options), fighter_cards([setup.red, setup.blue])
    arena.follow(play, recording=play.events_from_round is not None)
    with suppress(CardsRanOut):
        arena.fight(cards, 0, 1, np.array([setup.seed or 0], np.uint64), kernel)
    arena.fight(cards, 0, 1, (), kernel)  # With no seed, this brings the ratings up to date.
    record, commentator = arena.bout, Commentator(setup.red, setup.blue, options.scoring)
    red, blue = map(_Fighter._make, record["fighters"].tolist())
    number = int(record["round_number"])
    rounds = _rounds(red, blue, number)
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
        red=_state(arena, red, blue, sum(each.red_points for each in rounds)),
        blue=_state(arena, blue, red, sum(each.blue_points for each in rounds)),
        events=(),
        next_card=_next_card(record, commentator),
        cards_used=int(record["cards_used"]),
        setup=setup._replace(options=officials),
    )
    sentence, events = commentator.summary(bout), []
    if play.events_from_round is not None:
        reader = EventReader(arena, pack, deck)
        events = list(reader.read(play.events_from_round, commentator))
        if events and bout.finished:
            events[-1] = events[-1]._replace(commentary=sentence)
    return bout._replace(sentence=sentence, events=tuple(events))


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


def _scorecards(record: Record) -> tuple[results.JudgeCard, ...]:
    scores = record["scores"][:, 1 : record["rounds_scored"] + 1].tolist()
    return tuple(
        results.JudgeCard(tuple(map(results.JudgedRound._make, rounds)), *totals)
        for rounds, totals in zip(scores, record["totals"].tolist(), strict=True)
    )


def _state(arena: Arena, me: Any, foe: Any, points: int) -> results.FighterState:
    now = Ratings._make(me.now)
    change = CutEffects._make(me.hurt).cf + CutEffects._make(foe.hurt).opponent_cf
    change += me.condition_cf + me.cf_bonus
    ratings = now._replace(
        foul=FoulRating(now.foul),
        control_vs_boxers=max(1, now.control_vs_boxers + change),
        control_vs_sluggers=max(1, now.control_vs_sluggers + change),
    )
    _, *kinds_landed, blocked = me.punches.tolist()
    landed = sum(kinds_landed) + me.heavy
    thrown = landed + blocked + me.missed
    injuries = arena.tables.outcomes[EventKind.CUT]
    return results.FighterState(
        ratings=ratings,
        control=me.control,
        style=Style(me.style),
        endurance=me.endurance,
        fatigued=bool(me.fatigued),
        injuries=tuple(injuries[found - 1] for found in me.injuries.tolist() if found),
        cut_points=me.cut_points,
        warnings=me.warnings,
        deductions=me.deductions,
        times_down=me.times_down,
        kd2_added=bool(me.kd2_added),
        carry_over=bool(me.carry_over),
        punches=results.PunchStatistics._make(
            (points, thrown, landed, *kinds_landed, me.heavy, blocked, me.counters)
        ),
    )


def _next_card(record: Record, commentator: Commentator) -> results.NextCard | None:
    if not record["wanted_for"]:
        return None
    purpose, side = EventKind(record["wanted_for"]), side_of(record["wanted_by"])
    chart = kinds.SCORING.id if purpose is EventKind.SCORE else CHART_IDS[record["wanted_chart"]]
    timed = bool(record["wanted_on_clock"])
    return results.NextCard(purpose, side, chart, timed, commentator.request(purpose, side, timed))
