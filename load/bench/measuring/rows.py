"""The rows of the report, and how they are measured and printed."""

import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Side:
    """One half of a comparison. `run(turn)` does a short run, proves it and returns its rate."""

    name: str
    unit: str
    run: Callable[[int], float]


@dataclass(frozen=True)
class Row:
    """Samples of one figure, judged by their median."""

    name: str
    samples: Sequence[float]
    unit: str
    at_least: float | None = None
    under: float | None = None
    detail: str = ""

    @property
    def holds(self) -> bool:
        median = statistics.median(self.samples)
        too_low = self.at_least is not None and median < self.at_least
        too_high = self.under is not None and median >= self.under
        return not (too_low or too_high)

    def line(self, judged: bool) -> str:
        figure = rounded(statistics.median(self.samples)) + self.unit
        spread = target = verdict = ""
        if len(self.samples) > 1:
            low, _, high = statistics.quantiles(self.samples, method="inclusive")
            spread = f"{rounded(low)} to {rounded(high)}"
        if self.at_least is not None:
            target = f">= {self.at_least:,g}{self.unit}"
        if self.under is not None:
            target = f"< {self.under:,g}{self.unit}"
        if target and judged:
            verdict = "holds" if self.holds else "MISSED"
        line = _columns(self.name, figure, spread, target, verdict)
        return f"{line}\n    {self.detail}" if self.detail else line


def cpu_side(name: str, unit: str, work: Callable[[int], int]) -> Side:
    """`work` gives its units, and is timed by this process's CPU time."""

    def run(turn: int) -> float:
        start = time.process_time()
        return work(turn) / (time.process_time() - start)

    return Side(name, unit, run)


def compare(name: str, ours: Side, other: Side, at_least: float, pairs: int) -> Row:
    """The ratio of two rates. Neighbouring runs share the machine's noise, so it cancels."""
    ours.run(0)
    other.run(0)
    our_rates, other_rates = list[float](), list[float]()
    sides = [(ours, our_rates), (other, other_rates)]
    for turn in range(pairs):
        for side, rates in sides[::-1] if turn % 2 else sides:
            rates.append(side.run(turn))
    ratios = [a / b for a, b in zip(our_rates, other_rates, strict=True)]
    detail = "; ".join(
        f"{side.name}: {rounded(statistics.median(rates))} {side.unit}/s" for side, rates in sides
    )
    return Row(name, ratios, "x", at_least=at_least, detail=detail)


def heading() -> str:
    return _columns("", "Median", "Quartiles", "Target", "")


def rounded(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def _columns(name: str, figure: str, spread: str, target: str, verdict: str) -> str:
    return f"{name:<34}{figure:>18}  {spread:<22}{target:<12}{verdict}".rstrip()
