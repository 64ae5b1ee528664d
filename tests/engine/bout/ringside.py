"""The fighters, decks and options that the tests of whole bouts share."""

from functools import cache
from itertools import permutations

from titlebout_engine import BoutOptions, FoulRating, Simulator, SpecialAction, Tactic
from titlebout_engine.charts.loader import load_pack
from titlebout_engine.rosters import house_deck, sample_roster

EXTREME_SEEDS = (0, 2**63, 2**64 - 1)
FIGHTERS = [entry.fighter for entry in sample_roster().entries]
PAIRS = list(permutations(FIGHTERS, 2))

# The year is fixed because its default follows the calendar.
USUAL = BoutOptions(year=1975)
EVERY_OPTION = USUAL._replace(
    draw_referee=True,
    draw_doctor=True,
    reactions=True,
    control_conversion=True,
    referee_errors=True,
    three_knockdown_rule=True,
    ignore_fouls_in_killer_instinct=True,
    clinch_chart=True,
    condition_chart=True,
)
COMPUTERS = EVERY_OPTION._replace(red_tactic=Tactic.COMPUTER, blue_tactic=Tactic.COMPUTER)
TRAITS = list(dict.fromkeys(row.trait for row in load_pack("realistic").charts["traits"].rows))
FLAWS = ({"cut": 20}, {"cut": 0, "foul": FoulRating.E}, {"cut": 0, "defense": 20})


def roughened(card):
    """Most cards that land no punch become fouls, or each edition's roll for a cut from a butt."""
    if card.special or card.action <= 36 or card.action in (55, 56, 79, 80):
        return card
    if card.action % 6 in (0, 1):
        return card._replace(action=None, special=SpecialAction.FOUL)
    return card._replace(action=35 if card.action % 2 else 63, cut=10)


ROUGH_DECK = tuple(map(roughened, house_deck()))


@cache
def simulator(edition, deck=None):
    return Simulator(edition, deck)


def rerated(fighter, change):
    """The fighter with `change` applied to both sets of ratings."""
    fatigued = fighter.fatigued_ratings
    return fighter._replace(
        ratings=change(fighter.ratings), fatigued_ratings=fatigued and change(fatigued)
    )


def brawler(fighter):
    """With ROUGH_DECK, such fighters soon reach the charts that others seldom do."""
    flaw = FLAWS[FIGHTERS.index(fighter) % len(FLAWS)]
    return rerated(fighter, lambda ratings: ratings._replace(**flaw))


def with_traits(fighter, number):
    """The fighter with two of the shipped traits, which change with the number."""
    return fighter._replace(traits=tuple(TRAITS[n % len(TRAITS)] for n in (number, number // 9)))


def pair(number):
    """Steps through all the pairs, changing both fighters often."""
    return PAIRS[number * 37 % len(PAIRS)]


def cast(edition, number, brawls=False):
    """A pair, who have traits where the edition uses them."""
    red, blue = map(brawler, pair(number)) if brawls else pair(number)
    if edition == "realistic":
        return with_traits(red, number), with_traits(blue, 4 * number + 7)
    return red, blue


def varied_bouts(edition, count):
    """A simulator and the arguments of `bout`: usual bouts, and brawls with every option."""
    for number in range(count):
        if number % 2:
            yield simulator(edition, ROUGH_DECK), (*cast(edition, number, True), EVERY_OPTION)
        else:
            yield simulator(edition), (*cast(edition, number), USUAL)


def play(result):
    """A bout or a matchup, apart from how it was asked for."""
    return result._replace(setup=None)


def charts_in_play(edition):
    # A bout draws its one referee from the chart for fouls, and the revised foul chart names the
    # foul itself, so its borrowed foul_type is only for table checks.
    unread = {"referee_for_cuts"} | ({"foul_type"} if edition != "classic" else set())
    unread |= {"injury", "injury_second_card", "special_action"}
    if edition != "realistic":
        unread |= {"distress", "retirement", "form", "traits"}
    return sorted(load_pack(edition).charts.keys() - unread)
