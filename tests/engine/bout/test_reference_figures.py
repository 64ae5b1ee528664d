"""The sample roster against a separate trial of the same rules. `pytest -s` shows the figures."""

from collections import Counter
from statistics import fmean

import pytest
from pytest import approx

from tests.engine.bout.ringside import PAIRS, simulator
from titlebout_engine import BoutOptions, Method

BOUTS_A_PAIR = 400
# The trial had the clinch chart on in both editions.
OPTIONS = BoutOptions(clinch_chart=True)
ENDINGS = (
    Method.KO,
    Method.TKO,
    Method.TKO_CUTS,
    Method.UNANIMOUS_DECISION,
    Method.SPLIT_DECISION,
    Method.MAJORITY_DECISION,
    Method.DRAW,
)
# The endings in percent, then the knockdowns and the rounds of a mean bout.
REFERENCE = {
    "revised": ((14.6, 2.4, 2.0, 54.9, 11.0, 9.0, 6.1), 1.11, 10.9),
    "classic": ((7.6, 3.6, 0.1, 59.4, 12.4, 10.1, 6.8), 0.43, 11.4),
}
# The trial of the realistic edition had no traits, and counted cuts among the TKOs.
REALISTIC = {
    Method.KO: 12.8,
    Method.TKO: 23.4,
    Method.RETIREMENT: 5.3,
    Method.UNANIMOUS_DECISION: 39.6,
    Method.SPLIT_DECISION: 8.2,
    Method.MAJORITY_DECISION: 6.3,
    Method.DRAW: 4.4,
}


def fought(edition, options):
    """Each pair's matchup, and the percent of all bouts by method."""
    matchups = [
        simulator(edition).matchup(*pair, BOUTS_A_PAIR, options, seed=seed)
        for seed, pair in enumerate(PAIRS)
    ]
    percent = Counter()
    for matchup in matchups:
        for each in matchup.methods:
            method = Method.DRAW if each.method == Method.TECHNICAL_DRAW else each.method
            percent[method] += 100 * each.all.fraction / len(PAIRS)
    return matchups, percent


@pytest.mark.slow
@pytest.mark.parametrize("edition", REFERENCE)
def test_the_sample_roster_matches_the_reference(edition):
    matchups, percent = fought(edition, OPTIONS)
    knockdowns = fmean(matchup.mean_knockdowns for matchup in matchups)
    rounds = fmean(matchup.mean_rounds for matchup in matchups)
    figures = {method.word: percent[method] for method in sorted(percent)}
    figures |= {"knockdowns": knockdowns, "rounds": rounds}
    print(edition, *(f"{name} {figure:.2f}" for name, figure in figures.items()), sep=", ")

    endings, usual_knockdowns, usual_rounds = REFERENCE[edition]
    assert len(PAIRS) == 240
    # Chance moves a share by about 0.15.
    assert [percent[method] for method in ENDINGS] == approx(endings, abs=0.4)
    assert knockdowns == approx(usual_knockdowns, abs=0.03)
    assert rounds == approx(usual_rounds, abs=0.1)


def test_realistic_endings_match_the_reference_without_traits():
    _, percent = fought("realistic", BoutOptions(traits=False))
    percent[Method.TKO] += percent.pop(Method.TKO_CUTS)
    print("realistic", *(f"{each.word} {percent[each]:.2f}" for each in REALISTIC), sep=", ")
    assert {method: percent[method] for method in REALISTIC} == approx(REALISTIC, abs=0.7)
