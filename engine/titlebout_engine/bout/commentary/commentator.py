"""Gives each event its line, from the event and from what has gone before it."""

from collections.abc import Iterable, Sequence
from typing import Any

from titlebout_engine.bout.commentary.catalogue import Catalogue, arguments
from titlebout_engine.bout.commentary.cues import Cue, bell_cue, cue, from_the_leader, injury_cue
from titlebout_engine.bout.commentary.names import names_of
from titlebout_engine.bout.results import Bout, Event, RoundSummary, Setup
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.cuts import CutOutcome
from titlebout_engine.ring.bout_terms import DECISIONS, EventKind, Method, Punch, Side
from titlebout_engine.ring.calls import BodyInjury, DoctorDecision, InjuryKind, RefereeError, Winner
from titlebout_engine.ring.wording import clock_face

# The events of earlier rounds that a later line may refer to.
REMEMBERED = (EventKind.CUT, EventKind.KNOCKDOWN, EventKind.MISCALL)
_IN_CONTEXT = {
    *REMEMBERED,
    EventKind.ROUND_START,
    EventKind.BELL,
    EventKind.DOCTOR,
    EventKind.TRAIT,
}


class Commentator:
    """For one report of one bout. No line depends on what comes after it."""

    def __init__(
        self,
        catalogue: Catalogue,
        pack: Pack,
        setup: Setup,
        rounds: Sequence[RoundSummary],
        last_round: int,
    ) -> None:
        self._catalogue, self._rounds, self._last_round = catalogue, rounds, last_round
        self._full, self._short = names_of(setup.red, setup.blue)
        self._pack, self.scoring = pack, setup.options.scoring
        self._wounds: dict[Side | None, set[tuple[Any, ...]]] = {Side.RED: set(), Side.BLUE: set()}
        # By side, the round of each knockdown.
        self._falls: dict[Side | None, list[int]] = {Side.RED: [], Side.BLUE: []}

    def remember(self, event: Event, number: int) -> None:
        if event.kind is EventKind.KNOCKDOWN:
            self._falls[event.fighter].append(number)
        elif event.mistake is RefereeError.MISSES_FLASH_KNOCKDOWN:
            self._falls[Side.BLUE if event.fighter is Side.RED else Side.RED].pop()
        elif event.kind is EventKind.CUT and event.outcome.kind is not InjuryKind.NONE:
            self._wounds[event.fighter].add(_wound(event.outcome))

    def lines(self, told: Iterable[tuple[Any, int, Any]], from_the_start: bool) -> list[str]:
        """For each happening, with its round and its cards."""
        lines, phrasings_of = [], self._catalogue.phrasings
        short = arguments(*self._short)
        fields = arguments(*self._full) if from_the_start else short
        current, salt, picks, previous = -1, 0, dict[str, int](), None
        for what, number, turned in told:
            asked, event = what.cue, what.event
            if event.kind in _IN_CONTEXT:
                asked = self._in_context(event, asked, number, previous)
                self.remember(event, number)
            previous = event
            if number != current:
                current, salt, picks = number, number + len("".join(self._full)), {}
            if turned.cards:
                # With the round, since a kind of event comes from only a few cards.
                salt = turned.cards[0] + number
            # A message starts each round at a phrasing that the cards pick, and then takes turns.
            pick = picks[asked.message] = picks.get(asked.message, salt) + 1
            phrasings = phrasings_of(asked)
            lines.append(phrasings[pick % len(phrasings)].format(*fields))
            # Names are in full through the opening bell, whose line is in every level of detail.
            if asked.message == "first-round":
                fields = short
        return lines

    def _in_context(self, event: Event, alone: Cue, number: int, previous: Event | None) -> Cue:
        side, is_last = event.fighter, number >= self._last_round
        match event.kind:
            case EventKind.ROUND_START:
                which = "first-round" if number == 1 else "last-round" if is_last else alone.message
                return cue(which, round=number)
            case EventKind.TRAIT if number:
                return alone._replace(message="trait-sets-in")
            case EventKind.BELL:
                return bell_cue(self._rounds[number - 1], self._pack)
            case EventKind.KNOCKDOWN if earlier := self._falls[side]:
                if in_round := earlier.count(number):
                    return cue("knockdown-again-in-round", side, times=in_round + 1)
                return cue("knockdown-again", side, times=len(earlier) + 1)
            case EventKind.CUT if event.outcome.kind is not InjuryKind.NONE:
                which = "cut-again" if _wound(event.outcome) in self._wounds[side] else "cut"
                blocked = previous is not None and previous.punch is Punch.BLOCKED
                return injury_cue(which, event.outcome, side, blocked)
            case EventKind.CUT if self._wounds[side]:
                return cue("no-new-cut", side)
            case EventKind.DOCTOR if (
                is_last and event.outcome.decision is DoctorDecision.ONE_MORE_ROUND
            ):
                return cue("doctor-last-round", side)
        return alone

    def describe(self, injury: CutOutcome | BodyInjury) -> str:
        if isinstance(injury, BodyInjury):
            return self._catalogue.say(cue("body-injury", injury=injury), self._full)
        return self._catalogue.say(injury_cue("injury", injury), self._full)

    def request(self, purpose: EventKind, side: Side | None, on_the_clock: bool) -> str:
        asked = cue("next-card", side, purpose=purpose, timed=on_the_clock)
        return self._catalogue.say(asked, self._full)

    def summary(self, bout: Bout) -> str:
        if bout.method is None:
            if bout.next_card:
                return bout.next_card.sentence
            asked = cue("standing", round=bout.round) if bout.round else cue("no-round-yet")
            return self._catalogue.say(asked, self._full)
        winner = None if bout.winner is Winner.EVEN else Side(bout.winner or 0)
        how: dict[str, Any]
        if bout.method in DECISIONS:
            cards = ", ".join(self._card(card.red, card.blue, winner) for card in bout.scorecards)
            how = {"ending": "decision", "method": bout.verdict, "cards": cards}
        else:
            is_seated = bout.method in (Method.RETIREMENT, Method.TKO_INJURY)
            ending = "retirement" if is_seated else "stoppage"
            how = {
                "ending": ending,
                "method": bout.method,
                "time": clock_face(bout.elapsed_seconds),
            }
        asked = cue("result-win" if winner else "result-even", winner, round=bout.round, **how)
        return self._catalogue.say(asked, self._full)

    def _card(self, red: int, blue: int, winner: Side | None) -> str:
        """The higher total comes first, and has a name unless it is the winner's."""
        asked = from_the_leader("card-for", red, blue, red - blue)
        if red == blue or asked.side is winner:
            return f"{max(red, blue)}-{min(red, blue)}"
        return self._catalogue.say(asked, self._short)


def _wound(injury: CutOutcome) -> tuple[Any, ...]:
    return injury.kind, injury.place, injury.side
