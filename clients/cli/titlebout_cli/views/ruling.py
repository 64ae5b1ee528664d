"""A ruling, and the odds of a check, for people."""

from collections.abc import Callable, Iterator

from titlebout.v1.adjudication_pb2 import Check, GetOddsResponse, Ruling, Step
from titlebout_cli.views.output import View, definitions, heading, plain, table, unwrapped
from titlebout_cli.wording import band_text, erratum_kind, erratum_text, field_texts


def ruling_view(ruling: Ruling, command_line: Callable[[Check], str]) -> View:
    yield plain(ruling.sentence, "bold")
    kind = ruling.WhichOneof("kind")
    if kind and (fields := list(field_texts(getattr(ruling, kind)))):
        yield from heading("Outcome")
        yield definitions(fields)
    if ruling.steps:
        yield from heading("Steps")
    for number, step in enumerate(ruling.steps, 1):
        yield definitions([(f"{number}.", _reading(step))])
        yield definitions(_remarks(step), indent=6)
    if ruling.follow_ups:
        yield from heading("Next")
    for check in ruling.follow_ups:
        yield unwrapped(f"  {command_line(check)}")
    seed = f", seed {ruling.seed}" if ruling.HasField("seed") else ""
    yield ""
    yield plain(f"Edition {ruling.edition}{seed}", "dim")


def _reading(step: Step) -> str:
    """Such as "foul chart, column C: rn 60, referee +5 = 65, in band 61-70"."""
    if not step.column:
        return f"{step.chart} chart"
    parts = [f"{name} {text}" for name, text in field_texts(step.card, with_defaults=False)]
    if step.HasField("roll") and not (step.card.rn or step.card.d20):
        parts = [f"read at {step.roll}", *parts[: bool(step.card.judge)]]
    parts += [f"{modifier.reason} {modifier.amount:+}" for modifier in step.modifiers]
    if step.modifiers or step.modified_roll != step.roll:
        parts.append(f"modified to {step.modified_roll}")
    if step.HasField("band"):
        parts.append(f"band {band_text(step.band)}")
    return f"{step.chart} chart, column {step.column}: {', '.join(parts) or 'not read'}"


def _remarks(step: Step) -> Iterator[tuple[str, str]]:
    if step.row:
        yield "row", f"{step.row}: {step.text}" if step.text else step.row
    if step.note:
        yield "note", step.note
    if step.borrowed_from:
        yield "borrowed", f"from the {step.borrowed_from} edition"
    for erratum in step.errata:
        yield erratum_kind(erratum), erratum_text(erratum)


def odds_view(odds: GetOddsResponse) -> View:
    rows = [
        (
            f"{chance.numerator}/{odds.denominator}",
            f"{chance.numerator / odds.denominator:7.2%}",
            chance.ruling.sentence,
        )
        for chance in odds.outcomes
    ]
    yield table(("Chance", "Percent", "Outcome"), rows)
    yield ""
    yield plain(f"Edition {odds.edition}", "dim")
