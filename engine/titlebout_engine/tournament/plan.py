"""What a caller chooses about a tournament."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from titlebout_engine.bout.options import BoutOptions, Seed
from titlebout_engine.faults import Fault, Reason, Refusal, past_limit
from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.ring.tactics import Tactic
from titlebout_engine.validation.hints import validated
from titlebout_engine.validation.terms import Span, Term

# Counts are 32-bit numbers in the API.
MOST_BOUTS = 2**31 - 1
# Past this, pairing a round takes too long.
MAX_SWISS_ENTRANTS = 2_000


class TournamentFormat(Term):
    ROUND_ROBIN = 1
    SINGLE_ELIMINATION = 2
    DOUBLE_ELIMINATION = 3
    SWISS = 4


class Seeding(Term):
    RATING = 1
    FILE_ORDER = 2
    LOT = 3


class Bracket(Term):
    WINNERS = 1
    LOSERS = 2
    GRAND_FINAL = 3


class Plan(NamedTuple):
    entrants: Annotated[tuple[Fighter, ...], Span(2, 100_000)]
    format: TournamentFormat
    bouts_per_pairing: Annotated[int, Span(1, MOST_BOUTS)]
    seeding: Seeding
    swiss_rounds: Annotated[int, Span(1, 100)] | None
    repeat: Annotated[int, Span(1, 1_000_000)]
    options: BoutOptions
    seed: Seed | None


def valid_plan(plan: Plan) -> Plan:
    plan = validated(plan)
    if faults := list(_conflicts(plan)):
        raise Refusal(faults)
    if plan.format is not TournamentFormat.SWISS:
        return plan
    return plan._replace(swiss_rounds=plan.swiss_rounds or _rounds_to_halve(len(plan.entrants)))


def _rounds_to_halve(entrants: int) -> int:
    return (entrants - 1).bit_length()


def scheduled_bouts(
    entrants: int, format: int, bouts_each: int, swiss_rounds: int | None, repeat: int, most: int
) -> int:
    """The bouts that are certain. It reads no card, so that too many are refused at once."""
    if format == TournamentFormat.SWISS and entrants > MAX_SWISS_ENTRANTS:
        raise past_limit(
            "max_swiss_entrants", MAX_SWISS_ENTRANTS, "entrants", f"{entrants} entrants"
        )
    rounds = min(swiss_rounds or _rounds_to_halve(entrants), rounds_to_meet_all(entrants))
    pairings: dict[int, int] = {
        TournamentFormat.ROUND_ROBIN: entrants * (entrants - 1) // 2,
        TournamentFormat.SINGLE_ELIMINATION: entrants - 1,
        TournamentFormat.DOUBLE_ELIMINATION: 2 * (entrants - 1),
        TournamentFormat.SWISS: rounds * (entrants // 2),
    }
    bouts = pairings.get(format, 0) * max(0, bouts_each) * repeat
    if bouts > most:
        raise past_limit("max_bouts", most, "", f"{bouts} bouts")
    return bouts


def rounds_to_meet_all(entrants: int) -> int:
    return entrants - 1 + entrants % 2


def _conflicts(plan: Plan) -> Iterator[Fault]:
    for field in ("red_style", "blue_style"):
        if getattr(plan.options, field):
            message = "cannot be set in a tournament, where entrants change corners"
            yield Fault(Reason.CONFLICTING_FIELDS, f"options.{field}", message)
    if (plan.options.red_tactic or Tactic.NONE) != (plan.options.blue_tactic or Tactic.NONE):
        message = "must equal `red_tactic` in a tournament, where entrants change corners"
        yield Fault(Reason.CONFLICTING_FIELDS, "options.blue_tactic", message)
    if plan.swiss_rounds is None:
        return
    most = rounds_to_meet_all(len(plan.entrants))
    if plan.format is not TournamentFormat.SWISS:
        yield Fault(Reason.CONFLICTING_FIELDS, "swiss_rounds", "is only for the Swiss format")
    elif plan.swiss_rounds > most:
        message = f"is {plan.swiss_rounds}; {len(plan.entrants)} entrants allow {Span(1, most)}"
        yield Fault(Reason.OUT_OF_RANGE, "swiss_rounds", message)
