"""A world's rules, and that its history depends only on its seed."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

import pytest

from titlebout_engine import BoutOptions, Cancelled, Division, Job, Refusal, Simulator, world
from titlebout_engine.charts.loader import load_pack
from titlebout_engine.charts.pack import digest
from titlebout_engine.house_rules.files import parse_pack
from titlebout_engine.league import rank
from titlebout_engine.ring.bout_terms import DECISIONS, Method
from titlebout_engine.ring.calls import Winner
from titlebout_engine.rosters import sample_roster
from titlebout_engine.world import careers

SAMPLES = [entry.fighter for entry in sample_roster().entries]
PLAYER = SAMPLES[0].name


def advanced(start, months, **more):
    fought = list(world.run(start, months, **more))
    return fought[-1].world, [bout for month in fought for bout in month.bouts]


def month_of(bout):
    return 12 * (int(bout.date[:4]) - 2000) + int(bout.date[5:7]) - 1


def house(numbers):
    return parse_pack("house", f'format = 2\nparent = "realistic"\n[numbers.world]\n{numbers}')


@pytest.fixture(scope="module")
def history():
    start = world.new_world(120, seed=1)
    return start, *advanced(start, 12 * 30)


def test_ten_years_in_one_step_equal_ten_steps_and_leave_the_start_alone():
    start = step = world.new_world(60, seed=2)
    bouts = []
    for _ in range(10):
        step, more = advanced(step, 12)
        bouts += more
    assert (step, bouts) == advanced(start, 120)
    assert start == world.new_world(60, seed=2) != world.new_world(60, seed=3)


def test_a_seed_gives_the_same_history_on_any_machine(monkeypatch):
    # The generator's cards have a digest of their own.
    def samples(count, recipe, seed, pack):
        return [SAMPLES[(seed + n) % 16]._replace(division=recipe.division) for n in range(count)]

    monkeypatch.setattr(careers, "generate", samples)
    _, bouts = advanced(world.new_world(40, seed=1), 180)
    assert digest(bouts) == "2869a184ee7515c0"


def test_it_holds_only_the_active_and_keeps_each_division_full(history):
    start, end, _ = history
    sizes = [Counter(each.card.division for each in w.fighters) for w in (start, end)]
    assert sizes == [dict.fromkeys(Division, 15)] * 2
    assert min(each.id for each in end.fighters) > start.last_id


def test_the_league_finds_the_same_records_and_titles(history):
    _, end, bouts = history
    standings, warnings = rank(entry for bout in bouts for entry in bout.league_entries())
    fields = ("wins", "losses", "draws", "no_contests", "stoppages")
    theirs = {r.who: [getattr(r, f) for f in fields] for r in standings.active().fighters}
    names = {each.id: (each.card.name, each.card.nickname) for each in end.fighters}
    ours = {names[e.id]: [getattr(e, f) for f in fields] for e in end.fighters if e.last_opponent}
    assert (theirs, warnings) == (ours, ())
    assert {
        (Division(line.title), line.holder, line.reigns[-1].defences)
        for line in standings.titles
        if line.holder
    } == {(d.division, names[d.champion], d.defences) for d in end.divisions if d.champion}


def test_a_bout_is_retold_from_what_it_lists(history):
    ring = Simulator("realistic")
    for bout in history[2][::97]:
        options = BoutOptions(rounds=bout.rounds, year=world.RULES_YEAR)
        told = ring.bout(bout.red, bout.blue, options, seed=bout.seed)
        assert (told.winner, told.method, told.round) == (bout.winner, bout.method, bout.round)


def test_fighters_age_and_rest_longer_after_a_knockout(history):
    careers_by_id, rests = defaultdict(list), defaultdict(list)
    for bout in history[2]:
        careers_by_id[bout.red_id].append((bout, bout.red, bout.red_age, Winner.BLUE))
        careers_by_id[bout.blue_id].append((bout, bout.blue, bout.blue_age, Winner.RED))
    changes = defaultdict(list)
    for career in careers_by_id.values():
        for (bout, card, age, other), (later, later_card, *_) in pairwise(career):
            changes[age > 27].append(later_card.endurance - card.endurance)
            if bout.winner is other:
                rests[bout.method].append(month_of(later) - month_of(bout))
    assert sum(changes[True]) < 0 < sum(changes[False])
    assert (min(rests[Method.KO]), min(rests[DECISIONS[0]])) == (4, 2)


def test_neighbours_in_rank_meet():
    start = advanced(world.new_world(800, seed=1), 12)[0]
    places = {each.fighter.id: each.place for each in world.ranks(start)}
    gaps = [abs(places[b.red_id] - places[b.blue_id]) for b in advanced(start, 1)[1]]
    # At random, two of a hundred are 33 places apart.
    assert fmean(gaps) < 22


def test_a_champion_must_meet_the_top_contender():
    step, met = world.new_world(24, seed=4), Counter()
    for _ in range(60):
        before, (step, _) = step, advanced(step, 1)
        for booking in set(step.bookings) - set(before.bookings):
            ranks = world.ranks(step)
            division = next(r.fighter.card.division for r in ranks if r.fighter.id == booking.red)
            first_two = [r.fighter.id for r in ranks if r.fighter.card.division == division][:2]
            met[division] += 1
            assert booking.mandatory
            assert list(booking[:2]) == first_two
    assert len(met) == 2
    assert min(met.values()) >= 3


def test_a_fighter_who_is_stopped_by_an_injury_rests_longest():
    pack = parse_pack("house", 'format = 3\nparent = "realistic"\noptions.injuries = true')
    _, bouts = advanced(world.new_world(120, seed=1, pack=pack), 120, pack=pack)
    rests, last_loss = defaultdict(list), {}
    for bout in bouts:
        for fighter in (bout.red_id, bout.blue_id):
            if lost := last_loss.pop(fighter, None):
                rests[lost.method].append(month_of(bout) - month_of(lost))
        if bout.winner is not Winner.EVEN:
            last_loss[bout.blue_id if bout.winner is Winner.RED else bout.red_id] = bout
    assert (min(rests[Method.TKO_INJURY]), min(rests[Method.KO])) == (7, 4)


def test_a_roster_keeps_its_cards_and_the_rest_is_filled_in():
    alone, filled = world.new_world(roster=SAMPLES, seed=1), world.new_world(200, SAMPLES, seed=1)
    cards = [card._replace(division=Division.HEAVYWEIGHT) for card in SAMPLES]
    assert [each.card for each in alone.fighters] == cards
    assert {each.fighter.card for each in world.ranks(alone)} == set(cards)
    assert Counter(each.card.division for each in filled.fighters) == dict.fromkeys(Division, 25)


def test_a_managed_fighter_fights_what_is_booked_and_climbs_to_the_title():
    step, bouts = advanced(world.new_world(16, SAMPLES, [PLAYER], seed=1), 6)
    assert not any(1 in (bout.red_id, bout.blue_id) for bout in bouts)

    def opponent():
        return f"row:{[r.fighter.id for r in world.ranks(step) if r.fighter.id != 1][-1]}"

    step, bouts = advanced(world.book(step, PLAYER, opponent(), 3), 8)
    assert [bout.rounds for bout in bouts if bout.red_id == 1] == [3]
    for _ in range(30):
        if not any(1 in booking[:2] for booking in step.bookings):
            step, _ = world.enter_result(step, PLAYER, opponent(), Winner.RED, Method.KO, 2)
    while not (shots := [each for each in step.bookings if 1 in each[:2]]):
        step, _ = advanced(step, 1)
        assert step.month < 40
    with pytest.raises(Refusal, match="must first meet for the title"):
        world.book(step, PLAYER, opponent())
    champion = f"row:{sum(shots[0][:2]) - 1}"
    step, bout = world.enter_result(step, champion, PLAYER, Winner.BLUE, Method.TKO)
    assert (bout.title, step.divisions[0].champion, step.bookings) == ("Heavyweight", 1, ())


def test_its_numbers_are_no_part_of_a_fingerprint_and_a_world_outlasts_them(history):
    pack = house("rounds = [3]\ntitle_rounds = 15\nendings.ko.loser_rest = 30")
    assert pack.fingerprint == load_pack("realistic").fingerprint
    bouts = advanced(history[1], 24, pack=pack)[1][-100:]
    assert {bout.rounds for bout in bouts} == {3, 15}
    with pytest.raises(Refusal, match=r"numbers\.world\.reach"):
        house("reach = 0")


def test_namesakes_never_share_a_record():
    lists = ["english", "spanish", "italian", "slavic", "japanese", "west_african"]
    few = "".join(f"names.{name}.weight = 0\n" for name in lists)
    few += 'names.ours = { weight = 1, given = ["Al"], stems = ["Bo"] }'
    pack = house(f"last_age = 20\n[numbers.fighters]\n{few}")
    bouts = advanced(world.new_world(6, seed=1, pack=pack), 240, pack=pack)[1]
    known = {(bout.red.name, bout.red.nickname, bout.red_id) for bout in bouts}
    assert len({who[:2] for who in known}) == len(known) > len({who[0] for who in known})


def test_a_run_reports_its_bouts_and_stops_when_cancelled(history):
    counts = []
    job = Job(on_progress=counts.append)
    months = world.run(history[0], world.MAX_MONTHS, job=job)
    assert [len(next(months).bouts)] == counts
    job.cancel()
    with pytest.raises(Cancelled):
        next(months)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: world.new_world(10_001, seed=1), "max_world_fighters of 10000"),
        (lambda _: world.new_world(5, SAMPLES, seed=1), r"fighters: is 5; must be 16\+"),
        (lambda _: world.new_world(roster=SAMPLES * 2, seed=1), "2 times"),
        (lambda w: world.run(w, 12_001), "max_world_months of 12000"),
        (lambda w: world.run(w._replace(month=94_799), 2), "would pass 9900"),
        (lambda w: world.run(w._replace(divisions=()), 1), "world.divisions"),
        (lambda w: world.run(w._replace(last_id=1), 1), "world.fighters"),
        (lambda w: world.run(w._replace(bookings=((1, 999, 0, 4, False),)), 1), "world.bookings"),
        (
            lambda w: world.ranks(w._replace(fighters=(replace(w.fighters[0], wins=-1),))),
            r"world\.fighters\[0\]\.wins",
        ),
        (lambda w: world.book(w, "row:1", "row:1"), "name two fighters"),
        (lambda w: world.book(w, "row:1", "row:2"), "cannot meet a flyweight"),
        (lambda w: world.enter_result(w, "row:1", "row:9", None, Method.KO), "winner: is missing"),
        (lambda w: world.enter_result(w, "row:1", "row:9", 1, Method.DRAW), "does not fit"),
    ],
)
def test_what_cannot_be_done_is_refused_at_once(history, call, message):
    with pytest.raises(Refusal, match=message):
        call(history[0])
