"""A seed's result changes only with its fingerprint.

Each digest is of the numbers in many seeded results, without their wording. Never edit one. If a
change is meant, raise CHECKS_VERSION or FLOW_VERSION, and list the digests under the fingerprints
that this gives. If no rule was meant to change, look for a new version of a library.
"""

import hashlib
import json
from collections.abc import Mapping
from functools import partial
from itertools import product

import pytest

from tests.engine.bout.ringside import (
    EVERY_OPTION,
    FIGHTERS,
    ROUGH_DECK,
    USUAL,
    brawler,
    pair,
    simulator,
)
from tests.engine.checks.examples import EXAMPLES
from tests.engine.tournament.playing import collect, tournament
from titlebout_engine import (
    Adjudicator,
    ButtParty,
    CornerQuality,
    DoctorReputation,
    FoulRating,
    RefereePurpose,
    RefereeQuality,
    RefereeType,
    ScoringSystem,
    Seeding,
    Style,
    TieBreak,
    TournamentFormat,
    checks,
)
from titlebout_engine.checks.scoring import Scorecard
from titlebout_engine.ring.generator import output, pick
from titlebout_engine.ring.tactics import RATED, Situation, Tactic

DIGESTS = {
    ("revised checks", "851384fc51311287"): "8bf6de3eeeed9d5d",
    ("classic checks", "55c84890d48b3884"): "0b50332c91352195",
    ("revised bouts", "90d305e907f4d0a4"): "bd528b78d0a13751",
    ("classic bouts", "bcb79f7d4f70e4bd"): "f11ecf9e47ce5305",
    ("revised brawls", "a34401f4a0991218"): "24874f40e903a736",
    ("classic brawls", "559171842e3bc29d"): "66dd4c363636aaf8",
    ("tournaments", "90d305e907f4d0a4"): "f42a54f067576cc5",
    ("revised tactic checks", "851384fc51311287"): "e140722546c07c25",
    ("classic tactic checks", "55c84890d48b3884"): "e140722546c07c25",
    ("revised bouts with tactics", "90d305e907f4d0a4"): "c184755a60aa454d",
    ("classic bouts with tactics", "bcb79f7d4f70e4bd"): "519156c7fd95972f",
    ("realistic checks", "33b25f6961ec08ab"): "c4e636811f168674",
    ("realistic bouts", "60bdcee38e109e54"): "2674b205dd86a0b4",
    ("realistic brawls", "a3c6ad4ec84e1d9a"): "7afd074c28658024",
    ("fair byes", "6b101bd6ec90a1f4"): "1bc1e05065b93086",
    ("groups", "90d305e907f4d0a4"): "90adb5e4f83fa237",
    ("groups by halves", "90d305e907f4d0a4"): "a1ce31a0610b7a23",
    ("spread groups", "40beea049fb2f735"): "63e02eb0854e951f",
    ("pairings", "90d305e907f4d0a4"): "dbc56aaf4876f722",
    ("incident checks", "851384fc51311287"): "152b82c0a2d60e88",
    ("incidents", "90d305e907f4d0a4"): "014c6557001f4ece",
}

# Results did not have these when the digests were made.
ADDED_FIELDS = {"last_round", "injury_descriptions", "legal_orders", "notes"}

SAMPLES = 100
FLAG, GRID, POWER = (False, True), range(11), range(1, 15)
TRAINERS = (None, *CornerQuality)
POINTS, FEW = range(40), (0, 0, 0, 1, 2, 3)
INPUTS = {
    checks.Clinch: [RefereeType],
    checks.Condition: [GRID],
    checks.ControlFactors: [range(1, 21)] * 2,
    checks.Corner: [CornerQuality, FEW],
    checks.Cut: [POINTS, RefereeType],
    checks.CutInspection: [range(25), RefereeType],
    checks.Decision: [product([Scorecard(red, 114) for red in (113, 114, 115)], repeat=3)],
    checks.Disqualification: [RefereeType, range(1, 8)],
    checks.Doctor: [DoctorReputation],
    checks.DoctorCall: [RefereeType],
    checks.Foul: [FoulRating, RefereeType, (None, *range(1900, 2030, 10)), FEW, FLAG, FEW],
    checks.FoulType: [(Style.BOXER, Style.SLUGGER)],
    checks.HeadButt: [FLAG, range(1, 9), FLAG, ButtParty],
    checks.Knockdown: [GRID, GRID, FLAG, FLAG, POWER],
    checks.Knockout: [GRID, POWER],
    checks.Reaction: [range(1, 6)],
    checks.Recovery: [product(range(1, 10), repeat=2)],
    checks.RefereeError: [RefereeQuality],
    checks.RoundScore: [range(25), range(25), FEW, FEW, FEW, FEW],
    checks.SelectDoctor: [],
    checks.SelectReferee: [RefereePurpose],
    checks.StoppageTime: [range(1, 56)],
    checks.TechnicalKnockout: [product(range(10, 40, 3), repeat=3)],
}
TACTIC_INPUTS = {
    checks.ComputerPlan: [Situation],
    checks.Tactic: [RATED, (None, *range(12)), TRAINERS, (None, Tactic.NONE, *RATED)],
}
REALISTIC_INPUTS = {
    checks.Distress: [range(5), FEW, FLAG, FLAG],
    checks.Form: [(1, 2, 3)],
    checks.Retirement: [range(5, 25)],
}
INCIDENT_INPUTS = {
    checks.Injury: [(None,) * 10 + tuple(range(1, 11))],
    checks.SpecialAction: [FLAG, FLAG, range(1, 6), FLAG, FLAG, range(4), range(9)],
}
CHOICES, TACTIC_CHOICES, REALISTIC_CHOICES = (
    {kind: [tuple(values) for values in inputs] for kind, inputs in each.items()}
    for each in (INPUTS, TACTIC_INPUTS, REALISTIC_INPUTS)
)


def numbers(value):
    """Without text, and without fields at their zero, so that a new field changes nothing."""
    if hasattr(value, "_asdict"):
        named = enumerate(value._asdict().items())
        value = {place: each for place, (name, each) in named if name not in ADDED_FIELDS}
    if isinstance(value, Mapping):
        kept = {key: each for key, each in value.items() if each and not isinstance(each, str)}
        return {int(key): numbers(each) for key, each in kept.items()}
    if isinstance(value, list | tuple):
        return [numbers(each) for each in value]
    # The last digits of an interval follow the platform's mathematics.
    return round(value, 6) if isinstance(value, float) else value


def rulings(referee, inputs=CHOICES):
    for (kind, choices), sample in product(inputs.items(), range(SAMPLES)):
        check = kind(*(pick(values, sample, index) for index, values in enumerate(choices)))
        ruling = referee.resolve(check, seed=output(0, sample))
        yield ruling.outcome, [step.roll for step in ruling.steps]


def bouts(ring, **changes):
    by_rounds = EVERY_OPTION._replace(scoring=ScoringSystem.ROUNDS, rounds=15)
    for seed, options in enumerate([USUAL, EVERY_OPTION, by_rounds] * 4):
        options = options._replace(**changes)
        fighters = pair(seed) if seed % 2 else tuple(map(brawler, pair(seed)))
        yield ring.matchup(*fighters, 1_000, options, seed=seed)._replace(setup=None)
        yield ring.bout(*fighters, options, seed=seed, index=seed)._replace(setup=None)


def tactic_rulings(referee):
    return rulings(referee, TACTIC_CHOICES)


def bouts_with_tactics(ring):
    for seed, (red_tactic, blue_tactic) in enumerate(product(Tactic, repeat=2)):
        options = (EVERY_OPTION if seed % 5 == 0 else USUAL)._replace(
            red_tactic=red_tactic, blue_tactic=blue_tactic, red_trainer=pick(TRAINERS, seed, 0)
        )
        red, blue = pair(seed)
        if seed % 3 == 2:
            blue = blue._replace(style=Style.EITHER, strategy=None)
        yield ring.matchup(red, blue, 200, options, seed=seed)._replace(setup=None)
        yield ring.bout(red, blue, options, seed=seed)._replace(setup=None)


def realistic_rulings(referee):
    return rulings(referee, REALISTIC_CHOICES)


def bouts_without_traits(ring):
    return bouts(ring, traits=False)


def tournaments(ring):
    """Their short bouts are often drawn, which makes for rematches, ties and equal pairings."""
    for format, seeding in product(list(TournamentFormat)[:4], Seeding):
        for size, repeat, each in ((2 * len(FIGHTERS) + 5, 1, 1), (6, 3, 2)):
            choices = {"seeding": seeding, "repeat": repeat, "bouts_per_pairing": each}
            choices["expected_fingerprint"] = ring.fingerprint
            yield collect(tournament(size, format, simulator=ring, **choices).play())


def tournaments_of(format, ring):
    late = () if format is TournamentFormat.PAIRINGS else (3, 5)
    mutual = {"tie_breaks": [TieBreak.HEAD_TO_HEAD], "final_rounds": late}
    for seeding, size in product(Seeding, (7, 2 * len(FIGHTERS) + 5)):
        for choices in ({}, {"repeat": 3, "bouts_per_pairing": 2}, mutual):
            yield collect(
                tournament(size, format, simulator=ring, seeding=seeding, **choices).play()
            )


def large_groups(ring, by_halves=False):
    for groups, advancing in ((3, 3), (4, 4), (5, 3), (8, 3)):
        choices = {"groups": groups, "advancing": advancing}
        choices["expected_fingerprint"] = ring.fingerprint * by_halves
        yield collect(tournament(32, TournamentFormat.GROUPS, simulator=ring, **choices).play())


SUBJECTS = {
    "revised checks": (rulings, lambda: Adjudicator("revised")),
    "classic checks": (rulings, lambda: Adjudicator("classic")),
    "revised bouts": (bouts, lambda: simulator("revised")),
    "classic bouts": (bouts, lambda: simulator("classic")),
    "revised brawls": (bouts, lambda: simulator("revised", ROUGH_DECK)),
    "classic brawls": (bouts, lambda: simulator("classic", ROUGH_DECK)),
    "tournaments": (tournaments, lambda: simulator("revised")),
    "fair byes": (partial(tournaments_of, TournamentFormat.SWISS), lambda: simulator("revised")),
    "groups": (partial(tournaments_of, TournamentFormat.GROUPS), lambda: simulator("revised")),
    "groups by halves": (partial(large_groups, by_halves=True), lambda: simulator("revised")),
    "spread groups": (large_groups, lambda: simulator("revised")),
    "pairings": (partial(tournaments_of, TournamentFormat.PAIRINGS), lambda: simulator("revised")),
    "revised tactic checks": (tactic_rulings, lambda: Adjudicator("revised")),
    "classic tactic checks": (tactic_rulings, lambda: Adjudicator("classic")),
    "revised bouts with tactics": (bouts_with_tactics, lambda: simulator("revised")),
    "classic bouts with tactics": (bouts_with_tactics, lambda: simulator("classic")),
    "realistic checks": (realistic_rulings, lambda: Adjudicator("realistic")),
    "realistic bouts": (bouts_without_traits, lambda: simulator("realistic")),
    "realistic brawls": (bouts_without_traits, lambda: simulator("realistic", ROUGH_DECK)),
    "incident checks": (partial(rulings, inputs=INCIDENT_INPUTS), lambda: Adjudicator("revised")),
    "incidents": (
        partial(bouts, injuries=True, special_actions=True),
        lambda: simulator("revised"),
    ),
}


def fingerprint_and_digest(subject):
    results, make = SUBJECTS[subject]
    rules = make()
    text = json.dumps(numbers(list(results(rules))))
    carrier = rules.pack if isinstance(rules, Adjudicator) else rules
    if subject == "fair byes":
        carrier = tournament(7, TournamentFormat.SWISS, simulator=rules)
    elif subject == "spread groups":
        carrier = tournament(9, TournamentFormat.GROUPS, simulator=rules, groups=3, advancing=3)
    return carrier.fingerprint, hashlib.sha256(text.encode()).hexdigest()[:16]


@pytest.mark.parametrize("subject", SUBJECTS)
def test_one_fingerprint_always_gives_the_same_results(subject):
    fingerprint, digest = fingerprint_and_digest(subject)
    assert DIGESTS.get((subject, fingerprint)) == digest, __doc__


def test_every_check_is_sampled():
    assert sum(map(len, (INPUTS, TACTIC_INPUTS, REALISTIC_INPUTS, INCIDENT_INPUTS))) == len(
        EXAMPLES
    )
