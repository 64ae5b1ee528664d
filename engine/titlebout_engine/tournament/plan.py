"""What a caller chooses about a tournament."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple

from titlebout_engine.bout.options import BoutOptions, Positive, RoundNumber, Seed
from titlebout_engine.faults import Fault, Reason, Refusal, past_limit
from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.ring.tactics import Tactic
from titlebout_engine.ring.wording import counted
from titlebout_engine.validation.hints import validated
from titlebout_engine.validation.terms import Span, Term

# Counts are 32-bit numbers in the API.
MOST_BOUTS = 2**31 - 1
# Past this, pairing a round takes too long.
MAX_SWISS_ENTRANTS = 2_000
# These bound memory: a group's pairings are all listed, and head-to-head keeps every result.
MAX_GROUP = 64
MAX_HEAD_TO_HEAD_BOUTS = 5_000_000
MAX_FINAL_STAGES = 20
_USUAL_GROUP, _USUALLY_ADVANCING = 4, 2


class TournamentFormat(Term):
    ROUND_ROBIN = 1
    SINGLE_ELIMINATION = 2
    DOUBLE_ELIMINATION = 3
    SWISS = 4
    PAIRINGS = 5
    GROUPS = 6


class TieBreak(Term):
    OPPONENTS_POINTS = 1
    WINS = 2
    STOPPAGES = 3
    HEAD_TO_HEAD = 4


USUAL_TIE_BREAKS = (TieBreak.OPPONENTS_POINTS, TieBreak.WINS, TieBreak.STOPPAGES)


class Pairings(NamedTuple):
    """A fight card, by the entrants' indexes. A 0, or no list, leaves a rule to the options."""

    red: Sequence[int]
    blue: Sequence[int]
    rounds: Sequence[int] = ()
    years: Sequence[int] = ()
    referees: Sequence[int] = ()
    referee_qualities: Sequence[int] = ()
    referee_stoppages: Sequence[int] = ()


class Seeding(Term):
    RATING = 1
    FILE_ORDER = 2
    LOT = 3


class Bracket(Term):
    WINNERS = 1
    LOSERS = 2
    GRAND_FINAL = 3


class TournamentPlan(NamedTuple):
    entrants: Annotated[tuple[Fighter, ...], Span(2, 100_000)]
    format: TournamentFormat
    bouts_per_pairing: Annotated[int, Span(1, MOST_BOUTS)]
    seeding: Seeding
    swiss_rounds: Annotated[int, Span(1, 100)] | None
    repeat: Annotated[int, Span(1, 1_000_000)]
    options: BoutOptions
    seed: Seed | None
    groups: Positive | None = None
    advancing: Positive | None = None
    final_rounds: Annotated[tuple[RoundNumber, ...], Span(0, MAX_FINAL_STAGES)] = ()
    tie_breaks: Annotated[tuple[TieBreak, ...], Span(0, len(TieBreak))] = ()


def valid_plan(plan: TournamentPlan) -> TournamentPlan:
    plan = validated(plan)
    if plan.format is TournamentFormat.GROUPS:
        groups, advancing = _grouping(len(plan.entrants), plan.groups, plan.advancing)
        plan = plan._replace(groups=groups, advancing=advancing)
    if faults := [*_conflicts(plan), *_group_faults(plan)]:
        raise Refusal(faults)
    if plan.format is not TournamentFormat.SWISS:
        return plan
    return plan._replace(swiss_rounds=plan.swiss_rounds or _rounds_to_halve(len(plan.entrants)))


def _rounds_to_halve(entrants: int) -> int:
    return (entrants - 1).bit_length()


def _grouping(entrants: int, groups: int | None, advancing: int | None) -> tuple[int, int]:
    return groups or max(1, round(entrants / _USUAL_GROUP)), advancing or _USUALLY_ADVANCING


def scheduled_bouts(entrants: int, listed: int, plan: Any, most: int) -> int:
    """The bouts that are certain. It reads no card, so that too many are refused at once.

    `listed` counts the caller's own pairings. `plan` may also be the request, as yet unchecked.
    """
    format, swiss_rounds = plan.format, plan.swiss_rounds
    groups, advancing = _grouping(entrants, plan.groups, plan.advancing)
    size, larger = divmod(entrants, groups)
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
        TournamentFormat.PAIRINGS: listed,
        TournamentFormat.GROUPS: (
            groups * size * (size - 1) // 2 + larger * size + min(entrants, groups * advancing) - 1
        ),
    }
    each_run = pairings.get(format, 0) * max(0, plan.bouts_per_pairing or 1)
    if TieBreak.HEAD_TO_HEAD in plan.tie_breaks and each_run > MAX_HEAD_TO_HEAD_BOUTS:
        limit = "max_head_to_head_bouts"
        raise past_limit(limit, MAX_HEAD_TO_HEAD_BOUTS, "tie_breaks", f"{each_run} bouts")
    bouts = each_run * (plan.repeat or 1)
    if bouts > most:
        raise past_limit("max_bouts", most, "", f"{bouts} bouts")
    return bouts


def rounds_to_meet_all(entrants: int) -> int:
    return entrants - 1 + entrants % 2


def _conflicts(plan: TournamentPlan) -> Iterator[Fault]:
    for field in ("red_style", "blue_style"):
        if getattr(plan.options, field):
            message = "cannot be set in a tournament, where entrants change corners"
            yield Fault(Reason.CONFLICTING_FIELDS, f"options.{field}", message)
    # A corner without a tactic leaves it to whoever stands there.
    red, blue = plan.options.red_tactic, plan.options.blue_tactic
    if any(
        (red or own) != (blue or own) for own in {f.tactic or Tactic.NONE for f in plan.entrants}
    ):
        message = "must equal `red_tactic` in a tournament, where entrants change corners"
        yield Fault(Reason.CONFLICTING_FIELDS, "options.blue_tactic", message)
    if len(set(plan.tie_breaks)) < len(plan.tie_breaks):
        yield Fault(Reason.CONFLICTING_FIELDS, "tie_breaks", "name one twice")
    if plan.final_rounds and plan.format is TournamentFormat.PAIRINGS:
        message = "is not for the pairings format, in which each pairing has its own rounds"
        yield Fault(Reason.CONFLICTING_FIELDS, "final_rounds", message)
    if plan.swiss_rounds is None:
        return
    most = rounds_to_meet_all(len(plan.entrants))
    if plan.format is not TournamentFormat.SWISS:
        yield Fault(Reason.CONFLICTING_FIELDS, "swiss_rounds", "is only for the Swiss format")
    elif plan.swiss_rounds > most:
        yield _not_allowed(plan, "swiss_rounds", Span(1, most))


def _group_faults(plan: TournamentPlan) -> Iterator[Fault]:
    if plan.format is not TournamentFormat.GROUPS:
        for field in ("groups", "advancing"):
            if getattr(plan, field):
                yield Fault(Reason.CONFLICTING_FIELDS, field, "is only for the groups format")
        return
    size, groups = len(plan.entrants), plan.groups or 1
    if not (allowed := Span(-(-size // MAX_GROUP), size // 2)).holds(groups):
        yield _not_allowed(plan, "groups", allowed)
    elif not (allowed := Span(1 if groups > 1 else 2, size // groups)).holds(plan.advancing or 0):
        yield _not_allowed(plan, "advancing", allowed, f" in {counted(groups, 'group')}")


def _not_allowed(plan: TournamentPlan, field: str, allowed: Span, how: str = "") -> Fault:
    message = f"is {getattr(plan, field)}; {len(plan.entrants)} entrants{how} allow {allowed}"
    return Fault(Reason.OUT_OF_RANGE, field, message)
