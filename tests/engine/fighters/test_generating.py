"""Generated cards: their look, what steers them, and that a seed always gives the same."""

import numpy as np
import pytest

from titlebout_engine import Cancelled, CareerStage, Division, Job, Refusal, Style
from titlebout_engine.charts.loader import load_pack
from titlebout_engine.charts.numbers import BAND_SERIES, CARD_NUMBERS
from titlebout_engine.charts.pack import digest
from titlebout_engine.fighters import Recipe, aged, generate, stage_at
from titlebout_engine.house_rules.files import parse_pack
from titlebout_engine.validation.hints import validated

# Of real cards: mean and deviation of boxers, of sluggers and of either, and correlation with OR.
REAL = {
    "overall": (8.1, 1.6, 7.2, 1.4, 9.1, 1.5, 1),
    "control_vs_boxers": (9.4, 1.4, 8.6, 1.4, 10.1, 1.2, 0.67),
    "control_vs_sluggers": (9.5, 1.5, 9.2, 1.4, 10.0, 1.4, 0.73),
    "defense": (-1.3, 2.5, 2.7, 1.5, -0.2, 2.0, -0.61),
    "kd1": (1.9, 1.2, 2.1, 1.3, 2.2, 1.4, -0.43),
    "ko": (2.6, 2.2, 3.4, 2.7, 2.2, 1.4, -0.58),
    "endurance": (91, 9, 88, 14, 91, 9, 0.46),
    "counterpunch": (7.1, 2.0, 4.7, 1.9, 7.4, 1.6, 0.54),
    "punches_landed": (32.1, 2.4, 29.4, 2.0, 32.9, 1.5, 0.79),
    "kp": (5.0, 2.4, 6.9, 2.8, 9.0, 2.6, 0.43),
    "clinch": (61.7, 3.6, 64.2, 3.1, 62.1, 2.3, -0.06),
    "strategy_ko": (5.5, 1.3, 6.9, 1.2, 7.4, 1.2, 0.24),
}


def columns(cards):
    rows = [[c.overall, c.endurance, *c.ratings, *c.hitting, *c.strategy] for c in cards]
    return dict(zip(CARD_NUMBERS, np.array(rows).T, strict=True))


def house(text):
    return parse_pack("house", f'format = 2\nparent = "revised"\n[numbers.fighters]\n{text}')


def test_cards_look_like_real_ones():
    cards = generate(4_000, seed=1)
    found, styles = columns(cards), np.array([card.style for card in cards])
    assert np.bincount(styles)[1:] / len(cards) == pytest.approx([0.39, 0.48, 0.13], abs=0.02)
    assert np.mean([len(card.traits) for card in cards]) == pytest.approx(1 / 3, abs=0.03)
    for name, (*by_style, correlation) in REAL.items():
        for style, mean, deviation in zip(Style, by_style[::2], by_style[1::2], strict=True):
            assert found[name][styles == style].mean() == pytest.approx(mean, abs=deviation / 5)
            assert found[name][styles == style].std() == pytest.approx(deviation, rel=0.3)
        assert np.corrcoef(found[name], found["overall"])[0, 1] == pytest.approx(
            correlation, abs=0.1
        )


def test_a_seed_always_gives_the_same_cards():
    steered = Recipe(range(2, 7), Style.BOXER, Division.HEAVYWEIGHT, 0.7, {"defense": 0})
    assert digest(generate(2_000, seed=1)) == "5e82e19208d9230e"
    assert digest(generate(200, steered, seed=2**64 - 1)) == "0574e25ec2356c21"


def test_a_smaller_count_and_a_page_are_parts_of_the_same_roster():
    whole = generate(1_500, seed=4)
    assert generate(3, seed=4) == whole[:3]
    assert generate(1_500, seed=4, offset=1_000, at_most=30) == whole[1_000:1_030]


def test_names_are_unique_and_avoid_those_in_use():
    names = [card.name for card in generate(10_000, seed=5)]
    assert len(set(names)) == len(names)
    assert len({name.split()[-1] for name in names[:200]}) > 170
    assert not {card.name for card in generate(50, seed=5, taken=set(names))} & set(names)


def test_short_lists_never_run_out_of_names():
    lists = ("english", "spanish", "italian", "slavic", "japanese", "west_african")
    text = "".join(f"names.{each}.weight = 0\n" for each in lists)
    pack = house(text + 'names.own = { weight = 1, given = ["Al"], stems = ["Roe"] }')
    names = [card.name for card in generate(100, seed=1, pack=pack)]
    assert (names[0], len(set(names))) == ("Al Roe", 100)


@pytest.mark.parametrize(
    "fixed", [{}, {"kp": 20}, {"punches_landed": 60}, {"clinch": 25}, {"hook2": 5, "foul": 5}]
)
def test_fixed_ratings_hold_and_bands_stay_in_order(fixed):
    cards = generate(200, Recipe(range(1, 13), fixed=fixed), seed=6)
    found = columns(cards)
    assert [validated(card) for card in cards] == cards
    assert set(found["overall"]) == set(range(1, 13))
    assert all(set(found[name]) == {value} for name, value in fixed.items())
    assert all((np.diff([found[n] for n in series], axis=0) >= 0).all() for series in BAND_SERIES)


def test_a_fixed_rating_raises_the_overall_or_else_is_paid_for():
    def mean(name, **recipe):
        return columns(generate(500, Recipe(**recipe), seed=7))[name].mean()

    assert mean("kp", stoppage_share=0.8) == 9
    assert mean("overall", fixed={"kp": 12}) > mean("overall") + 0.8
    paid_for = mean("control_vs_boxers", overall=[7], fixed={"kp": 12})
    assert paid_for < mean("control_vs_boxers", overall=[7]) - 0.4


@pytest.mark.parametrize(
    ("count", "recipe", "words"),
    [
        (100_001, Recipe(), "max_generated"),
        (0, Recipe(), "count: is 0"),
        (1, Recipe([13]), r"overall\[0\]: is 13; must be 1-12"),
        (1, Recipe(stoppage_share=float("nan")), "must be from 0 to 1"),
        (1, Recipe(stoppage_share=0.5, fixed={"kp": 3}), "one or the other"),
        (1, Recipe(fixed={"defence": 3}), "did you mean 'defense'"),
        (1, Recipe(fixed={"kd1": 11}), "fixed.kd1: is 11; must be 0-10"),
        (1, Recipe(fixed={"kp": 9, "clinch": 8}), "below the 9 of kp"),
    ],
)
def test_bad_requests_are_refused(count, recipe, words):
    with pytest.raises(Refusal, match=words):
        generate(count, recipe, seed=1)


def test_a_cancelled_job_stops():
    (job := Job()).cancel()
    with pytest.raises(Cancelled):
        generate(100_000, seed=1, job=job)


def test_a_house_pack_changes_the_numbers_and_no_fingerprint():
    pack = house("styles = [1, 0, 0]\nstages.end.from_age = 40\ndivisions.flyweight.kp = 99")
    cards = generate(20, Recipe(division=Division.FLYWEIGHT), seed=1, pack=pack)
    assert {(card.style, card.ratings.kp) for card in cards} == {(Style.BOXER, 12)}
    assert stage_at(39, pack) == CareerStage.POST_PRIME
    assert pack.fingerprint == load_pack().fingerprint


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("trait_shar = 1", "numbers.fighters.trait_shar: .* did you mean 'trait_share'"),
        ("ratings.kp.worth = nan", "ratings.kp.worth: is nan"),
        ("ratings.kd1.high = 11", "kd1: low and high must be 0-10"),
        ("ratings.kd1.follows.kp = 0.5", "cannot follow kp"),
        ("ratings.kp.sprad = [1, 1, 1]", "did you mean 'spread'"),
        ("divisions.heavy.kp = 1", "divisions.heavy: .*heavyweight"),
        ("styles = [0, 0, 0]", "a weight above 0"),
        ("stages.end.from_age = 20", "from_age"),
    ],
)
def test_faulty_numbers_are_refused_with_the_pack(text, words):
    with pytest.raises(Refusal, match=words):
        house(text)


def test_ages_have_their_stages():
    stages = [stage_at(age) for age in (21, 22, 25, 30, 31, 35)]
    assert stages == [1, 2, 3, 3, 4, 5]
    with pytest.raises(Refusal, match="age: is 7; must be 15-70"):
        stage_at(7)


def test_an_aged_card_is_valid_and_the_prime_is_unchanged():
    cards = generate(60, Recipe(range(1, 13)), seed=8)
    cards.append(cards[0]._replace(overall=None, strategy=None, fatigued_ratings=None))
    assert [aged(card, CareerStage.PRIME) for card in cards] == cards
    for stage in CareerStage:
        assert all(validated(old := aged(card, stage)) == old for card in cards)
    old = aged(prime := generate(1, Recipe([8]), seed=1)[0], CareerStage.END)
    assert (old.overall, old.endurance) == (5, prime.endurance - 20)
    assert old.fatigued_ratings.punches_landed == prime.fatigued_ratings.punches_landed - 2
