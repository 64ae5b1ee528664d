"""Plays a bout at a real table from a script that names each card and what it is for.

A script is nested lists of turns. A dict in it holds one branch for each edition. Before every
named card, the bout must be asking for just that card, and no card may be left over.
"""

from typing import NamedTuple

import pytest

from titlebout_engine import BoutOptions, FoulRating, JudgeLean, Simulator, Style
from titlebout_engine.ring.bout_terms import EventKind as Kind
from titlebout_engine.ring.bout_terms import Side
from titlebout_engine.ring.deck import DECK_SIZE, ActionCard, RingPosition, SpecialAction
from titlebout_engine.ring.fighters import Fighter, HittingBands, Ratings

RED, BLUE = Side.RED, Side.BLUE
OTHER = {RED: BLUE, BLUE: RED}
HIGH, LOW, LEVEL = JudgeLean.HIGH_SCORER, JudgeLean.LOW_SCORER, JudgeLean.EVEN
CLOCK = {"revised": 48, "classic": 50}
both_editions = pytest.mark.parametrize("edition", CLOCK)

# Fails as a try for control and is a lull as an action, so it passes time in any state.
NEUTRAL = ActionCard(
    control=20,
    kd=1,
    ko=1,
    action=None,
    special=SpecialAction.LULL,
    result=2,
    count=5,
    cut=None,
    position=RingPosition.CENTRE,
    judges=(HIGH, HIGH, HIGH),
)
RATINGS = Ratings(
    control_vs_boxers=10,
    control_vs_sluggers=10,
    defense=0,
    aggression=7,
    kd1=3,
    kd2=2,
    ko=3,
    killer_instinct=0,
    cut=3,
    foul=FoulRating.C,
    counterpunch=5,
    kp=5,
    punches_landed=30,
    punches_missed=50,
    open_to_counter=45,
    clinch=65,
)
HITTING = HittingBands(10, 20, 30, 40, 50, 60, 65, 70, 75)

# Action numbers in each band of RATINGS.
HEAVY, LANDS, MISSES, MISSES_WIDELY, CLINCHES, MOVES = 1, 15, 40, 48, 60, 80
# Results under HITTING, by the points that they score.
RESULT_WORTH = {1: 1, 2: 20, 3: 10}
# Rows of the cut chart, none of them a butt, by their cut points.
CUT_WORTH = {
    "revised": {0: 31, 1: 32, 2: 36, 3: 66, 4: 72},
    "classic": {0: 56, 1: 57, 2: 62, 3: 73, 4: 79},
}


def fighter(side, tired=None, **changes):
    """A plain slugger with any rating or field changed. Red is the more aggressive."""
    rated = {name: changes.pop(name) for name in Ratings._fields if name in changes}
    ratings = RATINGS._replace(**{"aggression": 8 if side is RED else 7, **rated})
    fatigued = ratings._replace(**tired) if tired else None
    return Fighter(side.name, Style.SLUGGER, 200, ratings, HITTING, fatigued)._replace(**changes)


class Turn(NamedTuple):
    card: ActionCard
    purpose: Kind | None = None
    side: Side | None = None
    on_the_clock: bool = True
    removes: int = 0


class Bell(NamedTuple):
    """Neutral cards until the clock has this many left; negative in a round that runs long."""

    early: int = 0
    rings: bool = True


BELL = Bell()


def until_cards_left(count):
    return Bell(count, rings=False)


def idle(cards):
    return [Turn(NEUTRAL)] * cards


def turn(purpose, side=None, *, on_the_clock=True, removes=0, rn=None, **fields):
    if rn is not None:
        fields |= {"action": rn, "special": None}
    return Turn(NEUTRAL._replace(**fields), purpose, side, on_the_clock, removes)


def roll(purpose, side=None, **fields):
    """A card that uses no time."""
    return turn(purpose, side, on_the_clock=False, **fields)


def tries(side, control):
    return turn(Kind.CONTROL, side, control=control)


def takes(side):
    return tries(side, 1)


def fails(side):
    return tries(side, 20)


def action(side, what):
    if isinstance(what, SpecialAction):
        return turn(Kind.ACTION, side, special=what)
    return turn(Kind.ACTION, side, rn=what)


def acts(side, what):
    return [takes(side), action(side, what)]


def lulls(side, cards):
    """Action cards with no try for control between them."""
    return [action(side, SpecialAction.LULL)] * cards


def punch(side, points, **fields):
    return turn(Kind.PUNCH, side, result=RESULT_WORTH[points], **fields)


def scores(side, points):
    """Ordinary punches that add up to `points`, three cards each."""
    punches = [3] * (points // 3) + ([points % 3] if points % 3 else [])
    return [[acts(side, LANDS), punch(side, worth)] for worth in punches]


def counter(side, rn):
    return turn(Kind.COUNTER, side, rn=rn)


def clinch(side, rn, removes):
    return [acts(side, CLINCHES), roll(Kind.CLINCH, side, rn=rn, removes=removes)]


def moves(side, position):
    return [acts(side, MOVES), turn(Kind.MOVEMENT, side, position=position)]


def grid(side, kd, **fields):
    return turn(Kind.HEAVY_PUNCH, side, kd=kd, **fields)


def heavy(side, kd, **fields):
    return [acts(side, HEAVY), grid(side, kd, **fields)]


def knockout_check(side, ko):
    return turn(Kind.KNOCKOUT_CHECK, side, ko=ko)


def count(side, number):
    return turn(Kind.COUNT, side, count=number)


def rises(side, at=5):
    return [knockout_check(side, 1), count(side, at)]


def floors(side, at=5, **fields):
    """A K in five cards, worth 6 points in revised and 5 in classic."""
    return [heavy(side, 20, **fields), rises(OTHER[side], at)]


def cut(side, rn):
    return turn(Kind.CUT, side, rn=rn)


def injury(side, points):
    return {edition: cut(side, rows[points]) for edition, rows in CUT_WORTH.items()}


def opens_cut(side):
    """A 3-point punch that calls for a cut check."""
    return [acts(side, LANDS), punch(side, 3, cut=1)]


def wounds(side, *cut_points):
    return [[opens_cut(side), injury(OTHER[side], points)] for points in cut_points]


def inspection(side, d20):
    return turn(Kind.CUT_INSPECTION, side, kd=d20)


def doctor(side, d20):
    return turn(Kind.DOCTOR, side, kd=d20)


def examined(side, d20):
    """A normal referee calls the doctor at 10-15 cut points: by choice in revised."""
    return [{"revised": inspection(side, 10), "classic": []}, doctor(side, d20)]


def foul(side, rn):
    return turn(Kind.FOUL, side, rn=rn)


def fouls(side, rn):
    return [acts(side, SpecialAction.FOUL), foul(side, rn)]


def foul_type(side, rn):
    return turn(Kind.FOUL_TYPE, side, rn=rn)


def called(side, revised, classic, kind):
    """A foul that draws a warning or deduction; classic names it with another card."""
    return {
        "revised": fouls(side, revised),
        "classic": [fouls(side, classic), foul_type(side, kind)],
    }


def warned(side):
    return called(side, 69, 69, kind=61)


def penalised(side):
    return called(side, 80, 80, kind=61)


def reaction(side, rn):
    return turn(Kind.REACTION, side, rn=rn)


def loses_point(side):
    return [penalised(side), reaction(side, 1)]


def disqualification(side, rn):
    return turn(Kind.DISQUALIFICATION_CHECK, side, rn=rn)


def judges(*leans):
    return roll(Kind.SCORE, judges=leans or NEUTRAL.judges)


def condition(side, rn):
    return roll(Kind.CONDITION, side, rn=rn)


def corner(side, rn):
    return roll(Kind.CORNER_WORK, side, rn=rn)


def recovery(side, rn):
    return roll(Kind.RECOVERY, side, rn=rn)


def form(side, d20):
    return roll(Kind.FORM, side, kd=d20)


def _flattened(script, edition):
    if isinstance(script, dict):
        yield from _flattened(script[edition], edition)
    elif isinstance(script, list):
        for part in script:
            yield from _flattened(part, edition)
    else:
        yield script


def _turns(script, edition):
    turns, clock = [], 0
    for step in _flattened(script, edition):
        if isinstance(step, Bell):
            end = CLOCK[edition] - step.early
            turns += idle(end - clock)
            clock = 0 if step.rings else end
        else:
            turns.append(step)
            clock += step.on_the_clock + step.removes
    return turns


def _run(
    edition, script, red=None, blue=None, request=None, pack=None, fight=Simulator.bout, **options
):
    turns = _turns(script, edition)
    faces = list(dict.fromkeys(step.card for step in turns))
    numbers = [faces.index(step.card) + 1 for step in turns]
    simulator = Simulator(pack or edition, tuple(faces + [NEUTRAL] * (DECK_SIZE - len(faces))))
    pair = fighter(RED, **red or {}), fighter(BLUE, **blue or {})
    setup = (*pair, BoutOptions(**{"year": 2000, **options}))
    request = request or {}

    for used, step in enumerate(turns):
        if step.purpose:
            wanted = simulator.bout(*setup, cards=numbers[:used], **request).next_card
            assert wanted, f"card {used + 1} ({step.purpose.name}) goes unused"
            asked = wanted.purpose, step.side and wanted.fighter, wanted.on_the_clock
            assert asked == (step.purpose, step.side, step.on_the_clock), (used + 1, wanted)

    bout = fight(simulator, *setup, cards=numbers, events=True, **request)
    assert bout.cards_used == len(numbers), f"only {bout.cards_used} of {len(numbers)} cards used"
    return bout


def play(edition, *script, **setup):
    """Plays a script that leaves the bout going on. `red` and `blue` change the fighters,
    `request` holds further arguments of the bout, `pack` stands in for the edition, `fight` for
    `Simulator.bout`, and any other keyword is an option."""
    bout = _run(edition, list(script), **setup)
    assert not bout.finished, f"the bout ended: {bout.sentence}"
    return bout


def finish(edition, *script, **setup):
    """Plays a script whose last card ends the bout."""
    bout = _run(edition, list(script), **setup)
    assert bout.next_card is None, f"the bout wants another card: {bout.next_card}"
    assert bout.finished
    return bout


def waits_for(bout):
    return bout.next_card.purpose, bout.next_card.fighter


def events(bout, kind):
    return [event for event in bout.events if event.kind is kind]


def points(bout):
    return bout.red.punches.points, bout.blue.punches.points


def in_force(state):
    now = state.ratings
    return state.control, now.defense, now.punches_landed, now.kp, now.counterpunch


PLAIN = (10, 0, 30, 5, 5)


def result(bout):
    return bout.winner, bout.method, bout.round


def totals(bout):
    return [(card.red, card.blue) for card in bout.scorecards]
