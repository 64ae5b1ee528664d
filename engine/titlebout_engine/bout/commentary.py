"""A bout in words."""

from collections.abc import Callable

from titlebout_engine.bout.results import Bout, Event
from titlebout_engine.checks.cuts import name_injury
from titlebout_engine.checks.fouls import FOUL_NAMES
from titlebout_engine.checks.tactics import describe_modifier
from titlebout_engine.ring.bout_terms import (
    DECISIONS,
    EventKind,
    Method,
    Punch,
    ScoringSystem,
    Side,
)
from titlebout_engine.ring.calls import FoulCall, InjuryKind, RefereeError, Winner
from titlebout_engine.ring.deck import RingPosition
from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.ring.tactics import AIMS
from titlebout_engine.ring.wording import clock_face, counted, names_apart

_LINES = {
    EventKind.INITIATIVE: "{me} is first off the mark.",
    EventKind.ROUND_START: "Round {round} begins.",
    EventKind.CONTROL: "{me} takes control.",
    EventKind.NO_CONTROL: "{me} finds no opening.",
    EventKind.LULL: "{me} bides time.",
    EventKind.SLIP: "{me} slips.",
    EventKind.CLINCH: "{me} ties {foe} up.",
    EventKind.ESCAPE: "{me} spins away to the open ring.",
    EventKind.KNOCKDOWN: "{me} is down!",
    EventKind.COUNT: "{me} is up at {event.count}.",
    EventKind.KILLER_INSTINCT: "{me} goes for the finish.",
    EventKind.TECHNICAL_KNOCKOUT: "The referee steps in to save {me}.",
    EventKind.BELL: "The bell ends round {round}.",
    EventKind.FATIGUE: "{me} is running on empty.",
}
_MOVES = {
    RingPosition.CENTRE: "{me} keeps the fight in the open ring.",
    RingPosition.ROPES: "{me} pins {foe} on the ropes.",
    RingPosition.CORNER: "{me} traps {foe} in a corner.",
}
_MISCALLS = {
    RefereeError.MISSES_FLASH_KNOCKDOWN: "The referee rules it a slip, and {me} gets nothing.",
    RefereeError.CALLS_SLIP_KNOCKDOWN: "The referee calls it a knockdown for {me}.",
    RefereeError.FAVORS_NAMED_FIGHTER: "The referee relents, and only warns {me}.",
    RefereeError.IGNORES_LOW_BLOWS: "The referee lets {me} off: the blow looked fair.",
    RefereeError.LOVES_SPOTLIGHT: "The referee lectures {me} at length, and both fighters rest.",
}
_CALLS = {
    FoulCall.NO_FOUL: "{foe} complains, but the referee sees no foul.",
    FoulCall.CAUTION: "The referee has a word with both fighters.",
    FoulCall.WARNING: "The referee warns {me}",
    FoulCall.DEDUCTION: "The referee takes a point from {me}",
}
_METHODS = {
    Method.KO: "knockout",
    Method.TKO: "technical knockout",
    Method.TKO_CUTS: "technical knockout on cuts",
}
_PURPOSES = {
    EventKind.REFEREE_DRAWN: "the draw of the referee",
    EventKind.DOCTOR_DRAWN: "the draw of the doctor",
    EventKind.REFEREE_ERROR: "the referee's mistake",
    EventKind.INITIATIVE: "who tries for control first",
    EventKind.SCORE: "the judges",
    EventKind.CONTROL: "{me}'s try for control",
    EventKind.COMPUTER_PLAN: "the computer's choice of {me}'s tactic",
    EventKind.DOCTOR: "the doctor's look at {me}",
    EventKind.DISTRESS: "the referee's look at {me}",
}


class Commentator:
    def __init__(self, red: Fighter, blue: Fighter, scoring: ScoringSystem) -> None:
        # Names are only ever arguments, so braces in them stay text.
        self.names = names = names_apart(red, blue)
        self._names = {
            None: {},
            Side.RED: {"me": names[0], "foe": names[1]},
            Side.BLUE: {"me": names[1], "foe": names[0]},
        }
        self.scoring = scoring

    def request(self, purpose: EventKind, side: Side | None, on_the_clock: bool) -> str:
        what = _PURPOSES.get(purpose, f"{{me}}'s {purpose.phrase}").format(**self._names[side])
        return f"Turn {'the next card' if on_the_clock else 'any card'} for {what}."

    def summary(self, bout: Bout) -> str:
        if bout.method is None:
            if bout.next_card:
                return bout.next_card.sentence
            return f"The bout stands after round {bout.round}." if bout.round else "No round yet."
        how = _METHODS.get(bout.method, bout.method.phrase)
        if bout.method in DECISIONS and bout.verdict:
            cards = ", ".join(f"{card.red}-{card.blue}" for card in bout.scorecards)
            how = f"{bout.verdict.phrase} after {counted(bout.round, 'round')} ({cards})"
        elif bout.method is Method.RETIREMENT:
            how += f" after round {bout.round}"
        else:
            how += f" at {clock_face(bout.elapsed_seconds)} of round {bout.round}"
        if bout.winner in (None, Winner.EVEN):
            return f"The bout ends in a {how}."
        return f"{self._names[Side(bout.winner or 0)]['me']} wins by {how}."


def template(event: Event, scoring: ScoringSystem) -> str:
    """An event's line, to be formatted with red's name, blue's name and the round."""
    me, foe = ("{1}", "{0}") if event.fighter is Side.BLUE else ("{0}", "{1}")
    return _line(event, scoring).format(event=event, me=me, foe=foe, round="{2}")


def _line(event: Event, scoring: ScoringSystem) -> str:
    kind = event.kind
    if kind in _LINES:
        return _LINES[kind]
    if event.position:
        return _MOVES[event.position]
    if event.mistake:
        return _MISCALLS[event.mistake]
    if kind is EventKind.SCORE:
        return _score(event, scoring)
    if kind in _TELLERS:
        return _TELLERS[kind](event)
    sentence: str = event.check.describe(event.outcome)
    return f"{{me}}: {sentence[0].lower()}{sentence[1:]}" if event.fighter else sentence


def _score(event: Event, scoring: ScoringSystem) -> str:
    score = event.outcome
    if scoring is ScoringSystem.TEN_POINT:
        return f"Judge {event.judge} scores it {score.red}-{score.blue}."
    if score.round_winner is Winner.EVEN:
        return f"Judge {event.judge} scores it even."
    return f"Judge {event.judge} gives the round to {score.round_winner.word}."


def _tactic(event: Event) -> str:
    order = f"{{me}} is told to {AIMS[event.check.tactic]}"
    if not event.carried_out:
        return f"{order}, but cannot make it work."
    return (
        f"{order}, and it is just the answer to {{foe}}."
        if event.outcome.answers
        else f"{order}, and does."
    )


def _punch(event: Event) -> str:
    if event.punch is None or event.punch is Punch.BLOCKED:
        return "{foe} blocks {me}'s " + ("counter." if event.counter else "punch.")
    name = f"sharp {event.punch.word}" if event.points > 2 else event.punch.word
    verb = "counters with" if event.counter else "lands"
    return f"{{me}} {verb} {'an' if name[0] == 'u' else 'a'} {name}."


def _heavy_punch(event: Event) -> str:
    blow = event.outcome
    if blow.knocked_down:
        effect = "a huge punch"
    elif blow.killer_instinct or blow.keeps_control or blow.adds_kd2:
        effect = "a heavy punch that hurts {foe}"
    else:
        effect = "a heavy punch"
    return f"{{me}} {'counters with' if event.counter else 'lands'} {effect}."


def _cut(event: Event) -> str:
    if event.outcome.kind is InjuryKind.NONE:
        return "{me} is not marked."
    cause = ", from a clash of heads" if event.outcome.head_butt else ""
    return f"{{me}} has a {name_injury(event.outcome)}{cause}."


def _foul(event: Event) -> str:
    line, kind = _CALLS[event.outcome.call], event.outcome.kind
    return line if line.endswith(".") else line + (f" for {FOUL_NAMES[kind]}." if kind else ".")


def _form(event: Event) -> str:
    if any(modifier := event.outcome.modifier):
        return f"{{me}}'s form tonight: {describe_modifier(modifier)}."
    return "{me} is in the usual form."


_TELLERS: dict[EventKind, Callable[[Event], str]] = {
    EventKind.PUNCH: _punch,
    EventKind.HEAVY_PUNCH: _heavy_punch,
    EventKind.CUT: _cut,
    EventKind.FOUL: _foul,
    EventKind.TACTIC: _tactic,
    EventKind.COMPUTER_PLAN: lambda event: (
        f"The computer decides that {{me}} should {AIMS[event.outcome.tactic]}."
    ),
    EventKind.MISS: lambda event: "{me}'s counter misses." if event.counter else "{me} misses.",
    EventKind.KNOCKOUT_CHECK: lambda event: (
        "{me} is counted out!" if event.outcome.knocked_out else "{me} will beat the count."
    ),
    EventKind.DISTRESS: lambda event: (
        _LINES[EventKind.TECHNICAL_KNOCKOUT]
        if event.outcome.stopped
        else "The referee takes a close look at {me}."
    ),
    EventKind.RETIREMENT_CHECK: lambda event: (
        "{me}'s corner throws in the towel."
        if event.outcome.retires
        else "{me}'s corner talks of stopping it, and decides to go on."
    ),
    EventKind.FORM: _form,
    # A pack names its traits, and the line is yet to be formatted twice.
    EventKind.TRAIT: lambda event: (
        "{me}'s trait comes into play: "
        + event.trait.replace("{", "{" * 4).replace("}", "}" * 4)
        + "."
    ),
    EventKind.RESULT: lambda _: "",
}
