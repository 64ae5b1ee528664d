"""Says which message of a catalogue tells an event, and with what variables."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from titlebout_engine.bout.results import Event, RoundSummary
from titlebout_engine.charts import kinds
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.cuts import CutOutcome
from titlebout_engine.checks.table import Table
from titlebout_engine.ring.bout_terms import EventKind, Punch, ScoringSystem, Side
from titlebout_engine.ring.calls import InjuryKind, Winner

_USUAL_POINTS = 2


class Cue(NamedTuple):
    message: str
    variables: tuple[tuple[str, int | str], ...] = ()
    # Whose name is `$me`. Without one, red's.
    side: Side | None = None


@lru_cache(maxsize=4096, typed=True)
def cue(message: str, about: Side | None = None, /, **variables: Any) -> Cue:
    return Cue(message, tuple((name, _word(each)) for name, each in variables.items()), about)


def _word(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else getattr(value, "word", value)


def cue_of(event: Event, scoring: ScoringSystem) -> Cue:
    """As far as the event alone tells. The commentator knows what went before."""
    if event.kind is EventKind.SCORE:
        return _score(event, scoring)
    if event.kind not in _CUES:
        return Cue(event.kind.word.replace("_", "-"), (), event.fighter)
    return _CUES[event.kind](event, event.outcome)._replace(side=event.fighter)


@lru_cache(maxsize=1024)
def injury_cue(
    message: str, injury: CutOutcome, about: Side | None = None, blocked: bool = False
) -> Cue:
    where = {"place": injury.place, "side": injury.side, "severity": injury.severity}
    by = "butt" if injury.head_butt else "blocked" if blocked else "blow"
    return cue(message, about, kind=injury.kind or "other", by=by, **where)


def from_the_leader(message: str, red: int, blue: int, lead: int, **more: Any) -> Cue:
    """About red, unless the lead is below 0."""
    if lead < 0:
        return cue(message, Side.BLUE, mine=blue, theirs=red, **more)
    return cue(message, Side.RED, mine=red, theirs=blue, **more)


def bell_cue(tally: RoundSummary, pack: Pack) -> Cue:
    """It comes before the judges' card is turned, so it claims only what every lean bears out."""
    lead = tally.red_points - tally.blue_points
    if tally.red_times_down and tally.blue_times_down:
        shape = "both-down"
    elif falls := tally.blue_times_down - tally.red_times_down:
        shape, lead = "knockdown", falls
    elif tally.red_deductions or tally.blue_deductions:
        shape = "points"
    else:
        shape = _shape(pack, abs(lead))
    return from_the_leader(f"bell-{shape}", tally.red_points, tally.blue_points, lead)


@lru_cache(maxsize=1024)
def _shape(pack: Pack, lead: int) -> str:
    row = Table(pack).read(kinds.SCORING, lead)
    margins = row.high_scorer, row.low_scorer, row.even
    if not lead:
        return "points" if any(margins) else "even"
    if row.high_scorer <= 0:
        return "points"
    return "wide" if min(margins) > 1 else "clear" if min(margins) > 0 else "close"


def _score(event: Event, scoring: ScoringSystem) -> Cue:
    red, blue, winner = event.outcome
    if scoring is ScoringSystem.TEN_POINT and red != blue:
        return from_the_leader("score", red, blue, red - blue, judge=event.judge)
    if scoring is ScoringSystem.TEN_POINT or winner is Winner.EVEN:
        return cue("score-even", judge=event.judge)
    return cue("score-round", Side(winner), judge=event.judge)


def _punch(event: Event, _: None) -> Cue:
    if event.punch is None or event.punch is Punch.BLOCKED:
        return cue("counter-blocked" if event.counter else "blocked")
    punch = "sharp_" * (event.points > _USUAL_POINTS) + event.punch.word
    return cue("counter" if event.counter else "punch", punch=punch)


def _heavy_punch(event: Event, blow: Any) -> Cue:
    hurts = blow.killer_instinct or blow.keeps_control or blow.adds_kd2
    message = "heavy-floors" if blow.knocked_down else "heavy-hurts" if hurts else "heavy"
    return cue(message, counter=event.counter)


def _tactic(event: Event, tried: Any) -> Cue:
    how = "answers" if tried.answers else "works" if tried.carried_out else "fails"
    return cue(f"tactic-{how}", tactic=event.tactic)


def _form(_: Event, form: Any) -> Cue:
    gain = form.modifier.control or form.modifier.punches_landed
    return cue("form-good" if gain > 0 else "form-poor" if gain else "form-usual")


def _condition(_: Event, toll: Any) -> Cue:
    how = "lasting" if toll.lasting else "slowed" if toll.cf or toll.defense else "fine"
    return cue(f"condition-{how}")


def _reaction(_: Event, cost: Any) -> Cue:
    how = "disqualified" if cost.disqualified else "deduction" if cost.extra_deduction else "none"
    return cue(f"reaction-{how}")


def _injury(_: Event, hurt: Any) -> Cue:
    if hurt.at_the_bell:
        return cue("injury-stops" if hurt.stopped else "injury-borne", injury=hurt.kind)
    message = "foe-injured" if hurt.to_opponent else "injured"
    return cue(message, injury=hurt.kind) if hurt.kind else cue("lull")


def _either(yes: str, no: str) -> Callable[[Event, Any], Cue]:
    """For an outcome that is one flag."""
    return lambda _, outcome: cue(yes if outcome[0] else no)


# Each takes the event and its outcome. Any other kind has the message of its own name.
_CUES: dict[EventKind, Callable[[Any, Any], Cue]] = {
    EventKind.REFEREE_DRAWN: lambda _, drawn: cue("referee-drawn", referee=drawn.type),
    EventKind.DOCTOR_DRAWN: lambda _, drawn: cue("doctor-drawn", doctor=drawn.reputation),
    EventKind.CONTROL_CONVERSION: lambda _, now: cue(
        "control-conversion", mine=now.red, theirs=now.blue
    ),
    EventKind.FORM: _form,
    EventKind.TRAIT: lambda event, _: cue(
        "trait", trait=event.trait, id=event.trait.lower().replace(" ", "_")
    ),
    EventKind.COMPUTER_PLAN: lambda event, _: cue("computer-plan", tactic=event.tactic),
    EventKind.TACTIC: _tactic,
    EventKind.PUNCH: _punch,
    EventKind.MISS: lambda event, _: cue("counter-miss" if event.counter else "miss"),
    EventKind.MOVEMENT: lambda event, _: cue(f"move-{event.position.word}"),
    EventKind.HEAVY_PUNCH: _heavy_punch,
    EventKind.KNOCKOUT_CHECK: _either("counted-out", "count-begins"),
    EventKind.COUNT: lambda event, _: cue("count", count=event.count),
    EventKind.MISCALL: lambda event, _: cue(f"miscall-{event.mistake.word}"),
    EventKind.TECHNICAL_KNOCKOUT: lambda *_: cue("stopped"),
    EventKind.DISTRESS: _either("stopped", "distress"),
    EventKind.CUT: lambda _, cut: (
        cue("no-cut") if cut.kind is InjuryKind.NONE else injury_cue("cut", cut)
    ),
    EventKind.CUT_INSPECTION: lambda _, look: cue(f"inspection-{look.action.word}"),
    EventKind.DOCTOR: lambda _, look: cue(f"doctor-{look.decision.word}"),
    EventKind.FOUL: lambda _, foul: cue(f"foul-{foul.call.word}", foul=foul.kind),
    EventKind.FOUL_TYPE: lambda _, foul: cue("foul-type", foul=foul.kind),
    EventKind.DISQUALIFICATION_CHECK: _either("disqualified", "not-disqualified"),
    EventKind.REACTION: _reaction,
    EventKind.HEAD_BUTT_RULING: lambda _, ruling: cue("head-butt", result=ruling.result),
    EventKind.CONDITION: _condition,
    EventKind.CORNER_WORK: lambda _, work: cue(
        "corner-better" if work.change < 0 else "corner-worse" if work.change else "corner-same"
    ),
    EventKind.RECOVERY: _either("not-recovered", "recovered"),
    EventKind.RETIREMENT_CHECK: _either("retired", "not-retired"),
    EventKind.INJURY: _injury,
    EventKind.SPECIAL_ACTION: lambda _, what: (
        cue("special-action", action=what.kind, call=what.call) if what.kind else cue("lull")
    ),
    EventKind.EXTRA_POINTS: lambda event, _: cue("extra-points", count=event.points),
}
