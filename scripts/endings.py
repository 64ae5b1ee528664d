"""Prints the tables of how bouts end in docs/realistic.md, and draws docs/endings.png."""

from collections.abc import Iterable
from itertools import accumulate, permutations
from pathlib import Path
from statistics import fmean

from matplotlib.figure import Figure

from titlebout_engine import Method, Simulator, read_pack
from titlebout_engine.bout.results import Matchup
from titlebout_engine.charts.loader import EDITIONS, load_pack
from titlebout_engine.charts.pack import Pack
from titlebout_engine.house_rules.endings import REAL_ENDINGS, endings
from titlebout_engine.rosters import sample_roster

PICTURE = Path(__file__).parents[1] / "docs" / "endings.png"
MILD = Path(__file__).parents[1] / "examples" / "rules" / "mild-injuries.toml"
FIGHTERS = [entry.fighter for entry in sample_roster().entries]
PAIRS = list(permutations(FIGHTERS, 2))
BOUTS_A_PAIR = 1_000


def fight(edition: str | Pack, **switches: bool) -> list[Matchup]:
    ring = Simulator(edition)
    options = ring.options(**switches)
    return [
        ring.matchup(*pair, BOUTS_A_PAIR, options, seed=seed) for seed, pair in enumerate(PAIRS)
    ]


def by_method(edition: str) -> list[float]:
    bouts = BOUTS_A_PAIR * len(PAIRS)
    counts = endings(load_pack(edition), FIGHTERS, bouts, seed=1)
    return [100 * counts[name] / bouts for name in REAL_ENDINGS]


def by_round(matchups: list[Matchup]) -> list[float]:
    rounds = zip(*(matchup.rounds for matchup in matchups), strict=True)
    return [100 * fmean(each.all.fraction for each in shares) for shares in rounds]


def draw(methods: dict[str, list[float]], rounds: dict[str, list[float]]) -> None:
    figure = Figure((11, 3.8), 110, layout="constrained")
    left, right = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2)
    width = 0.8 / len(methods)
    for place, (name, percents) in enumerate(methods.items()):
        offset = (place + 0.5) * width - 0.4
        color = f"C{place}" if name in EDITIONS else "0.25"
        left.bar(
            [at + offset for at in range(len(percents))], percents, width, label=name, color=color
        )
    labels = [name.upper() if name.endswith("ko") else name for name in REAL_ENDINGS]
    left.set_xticks(range(len(labels)), labels, fontsize=9)
    left.set(title="How bouts end", ylabel="Percent of bouts")
    for (name, percents), marker in zip(rounds.items(), "os^", strict=True):
        numbers = range(1, len(percents) + 1)
        right.plot(numbers, list(accumulate(percents)), marker=marker, label=name)
        right.set_xticks(numbers)
    right.set(title="Bouts stopped by each round", xlabel="Round", ylabel="Percent of bouts")
    right.set_ylim(bottom=0)
    for panel in (left, right):
        panel.set_axisbelow(True)
        panel.grid(axis="y", alpha=0.3)
        panel.legend()
    figure.savefig(PICTURE)


def print_row(name: str, figures: Iterable[float], *more: str) -> None:
    print("|", " | ".join([name, *(f"{figure:.1f}" for figure in figures), *more]), "|")


def print_incidents(name: str, matchups: list[Matchup]) -> None:
    def percent(*methods: Method) -> float:
        shares = (each for matchup in matchups for each in matchup.methods)
        return (
            100 * sum(each.all.fraction for each in shares if each.method in methods) / len(PAIRS)
        )

    stopped = percent(Method.TKO_INJURY), percent(Method.KO), percent(Method.TKO, Method.TKO_CUTS)
    print_row(
        name,
        [
            *stopped,
            percent(Method.RETIREMENT),
            100 * fmean(each.distance.fraction for each in matchups),
        ],
    )


def main() -> None:
    fought = {edition: fight(edition) for edition in EDITIONS}
    methods = {edition: by_method(edition) for edition in EDITIONS}
    rounds = {edition: by_round(matchups) for edition, matchups in fought.items()}
    for edition, matchups in fought.items():
        knockdowns = fmean(matchup.mean_knockdowns for matchup in matchups)
        length = fmean(matchup.mean_rounds for matchup in matchups)
        print_row(edition, methods[edition], f"{knockdowns:.2f}", f"{length:.1f}")
    print_row("real", REAL_ENDINGS.values(), "", "")
    print()
    for edition, percents in rounds.items():
        print_row(edition, percents)
    print()
    for edition in EDITIONS:
        print_incidents(edition, fought[edition])
        print_incidents(f"{edition}, `special_actions`", fight(edition, special_actions=True))
        print_incidents(f"{edition}, both", fight(edition, injuries=True, special_actions=True))
    print_incidents(MILD.stem, fight(read_pack(MILD)))
    draw(methods | {"real": list(REAL_ENDINGS.values())}, rounds)


if __name__ == "__main__":
    main()
