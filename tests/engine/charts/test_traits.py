"""Matching the traits on a card to a pack's."""

import pytest

from tests.engine.house_rules.packs import written
from titlebout_engine import read_pack
from titlebout_engine.charts.loader import load_pack
from titlebout_engine.charts.traits import ruled_trait, unruled_traits

PACK = load_pack("revised")


@pytest.mark.parametrize(
    ("on_the_card", "trait"),
    [
        ("  STRONG-closer ", "Strong Closer"),
        ("second_wind", "Second Wind"),
        ("Ring Smarts", "Intellect"),
        ("Clever Fouler: elbows", "Stealth Fouler"),
        ("Southpaw (converted)", "Southpaw"),
        ("Southpaws", None),
        ("Not a Southpaw", None),
        ("Strong", None),
        ("", None),
    ],
)
def test_a_name_matches_in_any_spelling_and_with_a_remark_after_it(on_the_card, trait):
    assert ruled_trait(PACK, on_the_card) == trait


def test_the_longest_name_wins(tmp_path):
    pack = read_pack(written(tmp_path, 'charts.traits.rows.x.trait = "Southpaw Killer"'))
    found = [ruled_trait(pack, name) for name in ("southpaw killer", "southpaw, mostly")]
    assert found == ["Southpaw Killer", "Southpaw"]


def test_traits_without_a_rule_are_listed_once_as_first_written():
    traits = ["Head Case", "Anger", "Absorber", "head-case", "Freezes", "Head Case"]
    assert unruled_traits(PACK, traits) == ["Head Case", "Freezes"]
