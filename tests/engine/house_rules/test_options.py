"""What format 2 adds to a house pack: default options, the realistic charts, and traits."""

import pytest

from tests.engine.bout.ringside import FIGHTERS, cast, play
from tests.engine.house_rules.packs import faults_of, written
from titlebout_engine import (
    BoutOptions,
    CornerQuality,
    RefereeStoppage,
    Refusal,
    RoundOrders,
    ScoringSystem,
    Simulator,
    Tournament,
    TournamentFormat,
    read_pack,
)
from titlebout_engine.charts.loader import load_pack
from titlebout_engine.house_rules.comparison import compare
from titlebout_engine.house_rules.endings import endings

SWITCHES = {"distress_chart", "retirement_chart", "form_chart", "traits"}
LEAGUE = """[options]
rounds = 4
scoring = "rounds"
referee_stoppage = "very_late"
three_knockdown_rule = true
draw_referee = true
"""


@pytest.fixture
def house(tmp_path):
    return lambda body, parent="revised": read_pack(written(tmp_path, body, parent, format=2))


@pytest.mark.parametrize(
    ("parent", "body", "on"),
    [
        ("revised", "", set()),
        ("realistic", "", SWITCHES),
        ("realistic", "options.form_chart = false", SWITCHES - {"form_chart"}),
        ("classic", 'borrows.distress = "realistic"', {"distress_chart"}),
        ("revised", "charts.retirement.settings.lost_by = 5", {"retirement_chart"}),
        ("revised", 'borrows.form = "realistic"\noptions.form_chart = false', set()),
        ("classic", "options.traits = true", {"traits"}),
    ],
)
def test_which_of_our_rules_a_pack_turns_on(house, parent, body, on):
    options = BoutOptions().resolved(house(body, parent))
    assert {name for name in SWITCHES if getattr(options, name)} == on


def test_revised_with_all_that_realistic_adds_plays_as_realistic(house):
    borrows = "".join(f'borrows.{c} = "realistic"\n' for c in ("distress", "retirement", "form"))
    rings = Simulator(house(borrows + "options.traits = true")), Simulator("realistic")
    ours, theirs = (play(ring.matchup(*cast("realistic", 1), 500, seed=1)) for ring in rings)
    assert ours == theirs


def test_a_pack_s_defaults_hold_where_no_options_are_given(house):
    ring = Simulator(house(LEAGUE))
    league = BoutOptions(
        rounds=4,
        scoring=ScoringSystem.ROUNDS,
        referee_stoppage=RefereeStoppage.VERY_LATE,
        three_knockdown_rule=True,
        draw_referee=True,
    )
    assert ring.options() == league.resolved(load_pack("revised"))
    used = [
        ring.bout(*FIGHTERS[:2], seed=1, through_round=0).setup.options,
        ring.matchup(*FIGHTERS[:2], 10, seed=1).setup.options,
        Tournament(FIGHTERS[:2], TournamentFormat.ROUND_ROBIN, simulator=ring).plan.options,
    ]
    assert used == [league.resolved(ring.pack, FIGHTERS[:2])] * 3
    assert ring.options(rounds=9) == ring.options()._replace(rounds=9)
    assert not ring.options(referee="strict").draw_referee


def test_defaults_count_in_the_fingerprint_and_in_a_comparison(house):
    plain, short, shorter = map(house, ("", "options.rounds = 10", "options.rounds = 8"))
    assert len({pack.fingerprint for pack in (plain, short, shorter)}) == 3
    assert house("options.traits = false").fingerprint == plain.fingerprint
    assert compare(short, shorter).options == [(None, "rounds", 10, 8)]
    assert compare(plain, short).options == [(None, "rounds", 12, 10)]
    assert compare(plain, house("options.rounds = 12")).options == []


def test_one_option_leaves_the_others_to_the_pack(house):
    ring = Simulator(house(LEAGUE))
    asked = BoutOptions(year=1975, three_knockdown_rule=False)
    used = ring.bout(*FIGHTERS[:2], asked, seed=1).setup.options
    assert (used.rounds, used.year, used.three_knockdown_rule) == (4, 1975, False)
    with pytest.raises(Refusal, match="is 5; must be 1-4"):
        ring.bout(*FIGHTERS[:2], asked, orders=[RoundOrders(5)])


def test_a_comparison_of_endings_keeps_the_fighters_own_corners(house):
    def ended(corner):
        cutters = [f._replace(corner=corner, ratings=f.ratings._replace(cut=10)) for f in FIGHTERS]
        return endings(house(""), cutters, 2_000, seed=1)

    assert ended(CornerQuality.POOR) != ended(CornerQuality.EXCELLENT)


@pytest.mark.parametrize(
    "setting", ["condition.settings.points_against = 20", "technical_knockout.settings.late = 0"]
)
def test_a_setting_with_a_default_counts_in_the_fingerprint(house, setting):
    assert house(f"charts.{setting}").fingerprint != house("").fingerprint


def trait_rows(count, values):
    return "".join(
        f'charts.traits.rows.r{n} = {{ trait = "T{n}", {values.format(n)} }}\n'
        for n in range(1, count + 1)
    )


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("options.runds = 10", "did you mean 'rounds'?"),
        ('options.red_corner = "good"', "options: 'red_corner' is one corner's option, which a"),
        ('options.red_tactic = "inside"', "one corner's option, which a pack cannot set"),
        ("options.rounds = 16", "options.rounds: is 16; must be"),
        ("options.rounds = true", "options.rounds: is"),
        ('options.rounds = "10"', "options.rounds: is '10'; must be"),
        ("options.rounds = [1]", "options.rounds: is"),
        ("options.scoring = 2", "options.scoring: is 2; must be"),
        ('options.referee_stoppage = "soon"', "very_late"),
        ("options.traits = 1", "options.traits: is 1; must be"),
        ("options = 3", "must be a table"),
        ("charts.condition.settings.points_against = 0", "must be 1-999"),
        ("charts.retirement.settings.lost_by = 0", "must be 1-999"),
        (trait_rows(1, "from_round = 5, to_round = 4"), "which is before from_round"),
        (trait_rows(1, "form_swing = 1, last_rounds = 2"), "holds from the start"),
        (trait_rows(4, "foul_roll = {}"), "values of foul_roll, and a bout has room for 3"),
        (trait_rows(33, "to_round = 1"), "a bout has room for 32"),
    ],
    ids=lambda text: text[:40],
)
def test_a_fault_is_named(tmp_path, body, fault):
    (found,) = faults_of(written(tmp_path, body, format=2))
    assert fault in found


def test_the_last_row_that_there_is_room_for_takes_effect(house):
    body = "charts.traits.replace = true\n" + trait_rows(32, "effects.defense = -1")
    red = FIGHTERS[0]._replace(traits=("T32",))
    state = Simulator(house(body, "realistic")).bout(red, red, through_round=0).red
    assert (state.active_traits, state.ratings.defense) == (("T32",), red.ratings.defense - 1)


@pytest.mark.parametrize(
    ("parent", "body", "released"),
    [
        ("revised", "charts.corner.rows.worse.change = 2", "7de8bf88cc467923"),
        ("classic", "charts.clinch.rows.scolded.cards_removed = 5", "ef3de80af3670df3"),
        ("revised", 'borrows.foul = "classic"', "14fe43b82f90a40a"),
        ("classic", "charts.knockdown.settings.power_base = 12", "6b9e825bed7d8479"),
        ("revised", "charts.condition.rows.unaffected.cf = 1", "3f6becfdf2379020"),
        (
            "revised",
            '[charts.technical_knockout.rows]\ngoes_on.bands.1 = "0-24"\nstopped.bands.1 = "25+"',
            "c796850272da110a",
        ),
    ],
)
def test_a_format_1_pack_keeps_its_released_fingerprint(tmp_path, parent, body, released):
    assert read_pack(written(tmp_path, body, parent)).fingerprint == released
