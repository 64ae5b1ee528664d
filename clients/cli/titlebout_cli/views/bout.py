"""A bout, for people."""

from collections.abc import Iterator

from titlebout.v1.bouts_pb2 import EVENT_KIND_RESULT, Bout, PunchStatistics
from titlebout_cli.views.output import View, definitions, heading, plain, table
from titlebout_cli.views.setup import billing, names, provenance
from titlebout_engine.ring.wording import clock_face


def bout_view(bout: Bout) -> View:
    yield from billing(bout.setup)
    yield from map(plain, bout.notes)
    for number in range(bout.round + 1):
        yield from round_view(bout, number)
    yield from result_view(bout)


def round_view(bout: Bout, number: int) -> View:
    # The result has its own place, below the scorecards.
    events = (e for e in bout.events if e.round == number and e.kind != EVENT_KIND_RESULT)
    lines = [(clock_face(event.elapsed_seconds), event.commentary) for event in events]
    if lines:
        yield from heading(f"Round {number}" if number else "Before the bell")
        yield definitions(lines)


def result_view(bout: Bout) -> View:
    if any(card.rounds for card in bout.scorecards):
        yield from heading("Scorecards (red-blue)")
        judges = [f"Judge {number}" for number, _ in enumerate(bout.scorecards, 1)]
        yield table(("Round", *judges), _scores(bout))
    yield ""
    yield table(("Punches", *names(bout.setup)), _punches(bout))
    for name, state in zip(names(bout.setup), (bout.red, bout.blue), strict=True):
        if state.active_traits:
            yield plain(f"Traits at work for {name} at the end: {', '.join(state.active_traits)}")
    yield from heading(bout.sentence)
    yield from provenance(bout.setup)


def _scores(bout: Bout) -> Iterator[list[str]]:
    by_round = zip(*(card.rounds for card in bout.scorecards), strict=True)
    for label, scores in [*enumerate(by_round, 1), ("Total", bout.scorecards)]:
        yield [str(label), *(f"{score.red:>3}-{score.blue}" for score in scores)]


def _punches(bout: Bout) -> Iterator[tuple[str, str, str]]:
    red, blue = bout.red.punches, bout.blue.punches
    for name in PunchStatistics.DESCRIPTOR.fields_by_name:
        yield name, f"{getattr(red, name):>4}", f"{getattr(blue, name):>4}"
    yield "knockdowns", f"{bout.blue.times_down:>4}", f"{bout.red.times_down:>4}"
