"""Prints the table of docs/world.md, which sets worlds beside real boxing, and draws its plot."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from titlebout_engine import Division, world
from titlebout_engine.league import League
from titlebout_engine.ring.bout_terms import Method
from titlebout_engine.ring.calls import Winner

PICTURE = Path(__file__).parents[1] / "docs" / "world.png"
# A few long reigns sway a division, so it takes many years to measure one.
SEEDS, YEARS = range(1, 6), 220
# The founders have no records, so only what begins after these years is counted.
SETTLING_YEARS = 20
STOPPAGES = (Method.KO, Method.TKO, Method.TKO_CUTS, Method.TKO_INJURY, Method.RETIREMENT)


class Target(NamedTuple):
    real: float
    low: float
    high: float


# From 6,183 world title bouts of 1962-2017.
TARGETS = {
    "The champion keeps the title, %": Target(77, 72, 82),
    "Defences in a reign": Target(2.2, 1.7, 3.2),
    "Reigns without a defence, %": Target(34, 25, 43),
    "Reigns with five or more, %": Target(15, 10, 25),
    "Months between bouts for a title, median": Target(4.5, 3.5, 6.5),
    "A challenger's age": Target(28.5, 26.5, 30.5),
    "The younger by 8 years or more wins, %": Target(65, 58, 72),
    "Age at the first bout": Target(21, 20, 22),
    "Bouts of one who fought for a title, median": Target(42, 32, 52),
} | {
    f"Title bouts stopped, {division.phrase}, %": Target(real, real - 5, real + 5)
    for division, real in zip(Division, (45, 50, 52, 50, 52, 53, 54, 60), strict=True)
}


def samples(seed: int, years: int) -> list[list[float]]:
    """For each target, the values of one world whose mean or median is taken."""
    found: list[list[float]] = [[] for _ in TARGETS]
    keeps, defences, none, five, gaps, ages, younger, debuts, careers, *stopped = found
    league, bouts, contended = League(), Counter[int](), set[int]()
    start, months = world.new_world(seed=seed), defaultdict[str, list[int]](list)
    first_date = world.date_of(first_month := 12 * SETTLING_YEARS)
    for month, (fought, _) in enumerate(world.run(start, 12 * years)):
        for bout in fought:
            holder = league.titles.holder(bout.title)
            league.add(bout.league_entries())
            corners = (
                (bout.red, bout.red_id, bout.red_age, bout.red_retires),
                (bout.blue, bout.blue_id, bout.blue_age, bout.blue_retires),
            )
            for card, who, age, retires in corners:
                bouts[who] += 1
                contended |= {who} if bout.title else set()
                if who > start.last_id and month >= first_month:
                    # An age in whole years is half a year short, on average.
                    debuts += [age + 0.5] * (bouts[who] == 1)
                    careers += [bouts[who]] * (retires and who in contended)
                    if holder and holder != (card.name, card.nickname):
                        ages.append(age + 0.5)
            if not bout.title or month < first_month:
                continue
            months[bout.title].append(month)
            stopped[(bout.red.division or 0) - 1].append(100 * (bout.method in STOPPAGES))
            if holder:
                is_red = holder == (bout.red.name, bout.red.nickname)
                keeps.append(100 * (bout.winner != (Winner.BLUE if is_red else Winner.RED)))
            if abs(lead := bout.red_age - bout.blue_age) >= 8 and bout.winner != Winner.EVEN:
                younger.append(100 * ((bout.winner == Winner.RED) == (lead < 0)))
    gaps += [b - a for each in months.values() for a, b in pairwise(each)]
    reigns = (reign for line in league.standings().titles for reign in line.reigns)
    defences += [r.defences for r in reigns if r.ended and r.start_date >= first_date]
    none += [100 * (count == 0) for count in defences]
    five += [100 * (count >= 5) for count in defences]
    return found


def figures(seeds: Iterable[int] = SEEDS, years: int = YEARS) -> dict[str, float]:
    pooled = zip(TARGETS, *(samples(seed, years) for seed in seeds), strict=True)
    return {
        name: (median if name.endswith("median") else fmean)([v for part in parts for v in part])
        for name, *parts in pooled
    }


def draw(found: dict[str, float]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 5.5), layout="constrained")
    axes, rows = figure.subplots(), range(len(TARGETS))
    axes.axvspan(0, 1, color="#e6ecf2", label="The range to reach")
    for label, values, marker in (
        ("Real boxing", [target.real for target in TARGETS.values()], "k|"),
        ("The world", list(found.values()), "o"),
    ):
        places = [
            (value - low) / (high - low)
            for value, (_, low, high) in zip(values, TARGETS.values(), strict=True)
        ]
        axes.plot(places, rows, marker, markersize=9, label=label)
    for row, (_, low, high) in enumerate(TARGETS.values()):
        axes.text(-0.02, row, f"{low:g}", ha="right", va="center", color="#59636e")
        axes.text(1.02, row, f"{high:g}", va="center", color="#59636e")
    axes.set(yticks=rows, yticklabels=list(TARGETS), xticks=[], xlim=(-0.3, 1.3))
    axes.invert_yaxis()
    figure.legend(loc="outside lower right", ncols=3, frameon=False)
    figure.savefig(PICTURE, dpi=100)


def main() -> None:
    found = figures()
    print("| Measure | Real | Range | The world |\n|---|---|---|---|")
    for name, (real, low, high) in TARGETS.items():
        miss = "" if low <= found[name] <= high else ", outside"
        print(f"| {name} | {real:g} | {low:g}-{high:g} | {found[name]:.1f}{miss} |")
    draw(found)


if __name__ == "__main__":
    main()
