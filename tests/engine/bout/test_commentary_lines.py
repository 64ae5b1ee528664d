"""What the lines say: every cue in both languages, the names, and what has gone before."""

import re
from collections import Counter
from functools import cache

import pytest

from tests.engine.bout.kernel import script as s
from tests.engine.bout.kernel.script import BELL, BLUE, RED
from tests.engine.bout.ringside import (
    COMPUTERS,
    FIGHTERS,
    ROUGH_DECK,
    TRAITS,
    USUAL,
    cast,
    simulator,
)
from titlebout_engine import (
    EDITIONS,
    Event,
    EventDetail,
    Job,
    Method,
    Punch,
    RefereeError,
    ScoringSystem,
    Simulator,
    Tactic,
)
from titlebout_engine import EventKind as Kind
from titlebout_engine.bout.commentary.cues import cue, cue_of
from titlebout_engine.bout.commentary.languages import SHIPPED_LANGUAGES, Languages
from titlebout_engine.bout.commentary.names import names_of
from titlebout_engine.bout.commentary.trial import NUMBERS as NUMBER_VARIABLES
from titlebout_engine.bout.tables import tables_for
from titlebout_engine.ring.cards import NUMBERS
from titlebout_engine.ring.deck import RingPosition

every_language = pytest.mark.parametrize("language", SHIPPED_LANGUAGES.tags)
BOUTS = 12
# They state where a bout stands, and are not told as it goes.
STATEMENTS = {"result-win", "result-even", "card-for", "injury"}
# The purposes of a card that start with no roll on a chart, and the mistakes that change a call.
UNCHARTED = (
    "INITIATIVE",
    "CONTROL",
    "ACTION",
    "COUNTER",
    "PUNCH",
    "MOVEMENT",
    "COUNT",
    "SCORE",
    "CUT_INSPECTION",
)
MISCALLS = (
    "MISSES_FLASH_KNOCKDOWN",
    "CALLS_SLIP_KNOCKDOWN",
    "FAVORS_NAMED_FIGHTER",
    "IGNORES_LOW_BLOWS",
    "LOVES_SPOTLIGHT",
)


def catalogue(language):
    return SHIPPED_LANGUAGES.catalogue(language, Job())


@cache
def heard(edition, deck=None, options=COMPUTERS):
    """How often each cue comes in some bouts."""
    languages, cues = Languages(), Counter()
    languages.catalogue("en", Job()).phrasings = lambda asked: cues.update([asked]) or ("A line",)
    ring = Simulator(edition, deck, languages=languages)
    for seed in range(BOUTS):
        ring.bout(*cast(edition, seed, brawls=bool(deck)), options, seed=seed, events=True)
    return cues


def charted(edition):
    """The cue of each outcome of each chart, however rare, and of the card that it asks for."""
    tables = tables_for(simulator(edition).pack, USUAL.year, Job())
    for kind, outcomes in tables.outcomes.items():
        if kind is not Kind.SCORE:
            for outcome in outcomes:
                yield told(kind, outcome=outcome, tactic=Tactic.INSIDE)
        if tables.pack.charts[tables.charts[kind]].key in NUMBERS:
            yield cue("next-card", RED, purpose=kind, timed=True)


def told(kind, **fields):
    return cue_of(Event(kind, 1, 0, 0, RED, (), "", (), **fields), ScoringSystem.TEN_POINT)


@cache
def every_cue():
    cues = {told(Kind.PUNCH, punch=punch, points=points) for punch in Punch for points in (2, 3)}
    cues |= {told(Kind.MOVEMENT, position=position) for position in RingPosition}
    cues |= {told(Kind.COMPUTER_PLAN, tactic=each) for each in set(Tactic) - {Tactic.COMPUTER}}
    cues |= {told(Kind.TRAIT, trait=trait) for trait in TRAITS}
    cues |= {told(Kind.MISCALL, mistake=RefereeError[name]) for name in MISCALLS}
    cues |= {cue("next-card", RED, purpose=Kind[name], timed=False) for name in UNCHARTED}
    stopped = {"ending": "stoppage", "round": 2, "time": "1:00"}
    cues |= {cue("result-win", RED, method=m, **stopped) for m in Method if m is not Method.DRAW}
    for edition in EDITIONS:
        by_rounds = COMPUTERS._replace(scoring=ScoringSystem.ROUNDS)
        cues |= {*charted(edition), *heard(edition), *heard(edition, ROUGH_DECK, by_rounds)}
    return cues


@every_language
def test_every_cue_has_clean_words(language):
    bundle, text = catalogue(language)._bundle, SHIPPED_LANGUAGES.texts(language)[-1][1]
    for asked in every_cue():
        variables = dict(asked.variables, me="Me", foe="Foe")
        words, errors = bundle.format_pattern(bundle.get_message(asked.message).value, variables)
        assert not errors, asked
        assert not re.search(r"(?m)\.\.|  | [,.]|^(Me|Foe):|the fighter\b", words), asked
        # Fluent takes the default for a word that it does not know, without an error.
        for name, value in asked.variables:
            assert isinstance(value, int) == (name in NUMBER_VARIABLES), asked
            if name not in ("id", "trait", "cards", "time") and isinstance(value, str):
                assert f"[{value}]" in text, asked


@every_language
@pytest.mark.parametrize("edition", EDITIONS)
def test_a_common_event_has_six_phrasings(edition, language):
    cues, times = heard(edition), Counter()
    for asked, count in cues.items():
        times[asked.message] += count
    common = {message for message in times if times[message] >= BOUTS / 2} - STATEMENTS
    assert len(common) > 25
    few = {c.message for c in cues if len(set(catalogue(language).phrasings(c))) < 6}
    assert not common & few


def test_no_name_follows_a_spanish_word_that_depends_on_it():
    assert not re.findall(r".*\b[yo] \{ \$(?:me|foe) .*", SHIPPED_LANGUAGES.texts("es")[-1][1])


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_table_and_a_saved_game_have_the_lines_of_the_whole_bout(edition):
    """So no line gives away a card that is still to be turned."""
    ring = simulator(edition, ROUGH_DECK)
    asked = *cast(edition, 1, brawls=True), COMPUTERS._replace(rounds=3)
    whole = ring.bout(*asked, seed=1, events=True, language="es")
    lines = [event.commentary for event in whole.events]
    cards = [card for event in whole.events for card in event.cards]
    for turned in [*range(0, len(cards), 7), len(cards)]:
        table = ring.bout(*asked, cards=cards[:turned], events=True, language="es")
        assert [event.commentary for event in table.events] == lines[: len(table.events)]
    assert len(table.events) == len(lines)
    saved = ring.bout(*asked, seed=1, through_round=1).setup
    rest = ring.resume(saved, through_round=3, events_from_round=2, language="es")
    assert rest.events == tuple(event for event in whole.events if event.round > 1)


IN_DOUBT = ("Joe the Great", "Joe The Great", "Kim Min-jae", "Kim Min Jae", "The Hammer", "El Toro")
IN_DOUBT += ("Juan García López", "Henry VIII", "井上 尚弥")


def named(*names):
    return [FIGHTERS[0]._replace(name=name, nickname="") for name in names]


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Amos Whitlock, Jr.", "Whitlock"),
        ("Amos Whitlock Jr.", "Whitlock"),
        ("Amos Whitlock III", "Whitlock"),
        ("Whitlock, Amos", "Whitlock"),
        ("Ramón de la Vega", "de la Vega"),
        ("Piet van der Berg", "van der Berg"),
        ('Eddie Marchetti "Two Bells"', "Marchetti"),
        ("Eddie Marchetti (1975)", "Marchetti"),
        ("John L. O'Hara", "O'Hara"),
        ("García López, Juan", "García López"),
        *((name, name) for name in IN_DOUBT),
        ("Tarzan", "Tarzan"),
        ("Fighter 7", "Fighter 7"),
        ("(Nobody)", "(Nobody)"),
    ],
)
def test_a_short_name(name, short):
    assert names_of(*named(name, "Percy Lamb")) == ((name, "Percy Lamb"), (short, "Lamb"))


@pytest.mark.parametrize(
    ("names", "called"),
    [
        (("Al Lamb", "Bo Lamb"), ("Al Lamb", "Bo Lamb")),
        (("Al Lamb", "Al Lamb Jr."), ("Al Lamb", "Al Lamb Jr.")),
        (("Al Lamb", "Al Lamb"), ("Al Lamb (red)", "Al Lamb (blue)")),
        (("", ""), ("Red", "Blue")),
        (("{0} }{", "{ $me }"), ("{0} }{", "{ $me }")),
    ],
)
@every_language
def test_awkward_names_stay_apart_and_whole(names, called, language):
    ring, options = simulator("revised"), USUAL._replace(rounds=2)
    bout = ring.bout(*named(*names), options, seed=1, events=True, language=language)
    second = "\n".join(event.commentary for event in bout.events if event.round == 2)
    assert all(name in second for name in called)
    assert ".." not in second


@every_language
@pytest.mark.parametrize("detail", EventDetail)
def test_names_are_in_full_through_the_opening_bell_and_in_the_result(language, detail):
    names, ring = ("Al Lamb", "Bo Crane"), simulator("realistic")
    for seed in range(BOUTS):
        asked = {"seed": seed, "events": True, "event_detail": detail, "language": language}
        events = ring.bout(*named(*names), COMPUTERS, **asked).events
        bell = [event.kind for event in events].index(Kind.ROUND_START)
        told = [event.commentary for event in events]
        assert all(name in told[bell] for name in names)
        assert not re.search("(?<!Al )Lamb|(?<!Bo )Crane", " ".join(told[:bell]))
        assert not re.search("Al Lamb|Bo Crane", " ".join(told[bell + 1 : -1]))
        assert events[-1].fighter is None or re.search("Al Lamb|Bo Crane", told[-1])


def test_a_card_s_short_name_changes_only_the_words():
    kim, joe = named("Kim Min-jae", "Joe the Great")
    plain, short = (
        simulator("revised").bout(red, joe, USUAL, seed=1, events=True)
        for red in (kim, kim._replace(short_name=" Kim "))
    )
    assert (plain.rounds, plain.sentence) == (short.rounds, short.sentence)
    assert plain.setup.fingerprint == short.setup.fingerprint
    before, after = lines(plain, Kind.PUNCH), lines(short, Kind.PUNCH)
    assert [line.replace("Kim Min-jae", "Kim") for line in before] == after != before
    alike = kim._replace(short_name="Joe"), joe._replace(short_name="joe")
    assert names_of(*alike)[1] == (kim.name, joe.name)


def lines(bout, kind):
    return [event.commentary for event in s.events(bout, kind)]


def phrasings(message, side=BLUE, **variables):
    found = catalogue("en").phrasings(cue(message, side, **variables))
    return [each.format("RED", "BLUE", "RED.", "BLUE.") for each in found]


def test_a_cut_is_remembered_in_later_rounds():
    script = s.wounds(RED, 0, 1), BELL, s.judges(), s.corner(BLUE, 59), s.wounds(RED, 0, 1)
    clean, first, no_worse, again = lines(s.play("revised", *script), Kind.CUT)
    assert clean in phrasings("no-cut")
    assert no_worse in phrasings("no-new-cut")
    assert [bool(re.search("opens again|gets worse", x)) for x in (first, again)] == [False, True]


@pytest.mark.parametrize("points", [1, 2])
def test_a_cut_from_a_blocked_punch_says_so(points):
    script = s.acts(RED, s.LANDS), s.punch(RED, points, cut=1), s.injury(BLUE, 1)
    [line] = lines(s.play("revised", *script), Kind.CUT)
    assert ("in spite of the guard" in line) == (points == 1)


def test_the_summary_of_a_round_has_both_fighters_knockdowns():
    bout = s.play("revised", s.floors(RED), s.fails(RED), s.floors(BLUE), BELL)
    assert lines(bout, Kind.BELL)[0].startswith("Both fighters have been down")


def test_knockdowns_are_counted_in_the_round_and_in_the_bout():
    script = s.floors(RED), s.floors(RED), BELL, s.floors(RED)
    first, second, third = lines(s.play("revised", *script), Kind.KNOCKDOWN)
    assert first in phrasings("knockdown")
    assert second in phrasings("knockdown-again-in-round", times=2)
    assert third in phrasings("knockdown-again", times=3)


def test_a_knockdown_that_the_referee_missed_is_not_counted():
    script = s.roll(Kind.REFEREE_ERROR, rn=65), s.floors(RED, at=1), s.lulls(RED, 1), s.floors(RED)
    bout = s.play("revised", *script, referee_errors=True)
    assert lines(bout, Kind.KNOCKDOWN)[-1] in phrasings("knockdown")


@pytest.mark.parametrize("rounds", [1, 2])
def test_the_doctor_gives_one_more_round_only_if_there_is_one(rounds):
    bout = s.play("revised", s.wounds(RED, 4, 4, 2), s.examined(BLUE, 12), rounds=rounds)
    assert ("one more round" in lines(bout, Kind.DOCTOR)[0]) == (rounds > 1)


def test_the_referee_s_mistake_is_not_given_away():
    bouts = [
        s.play("revised", s.roll(Kind.REFEREE_ERROR, rn=rn), referee_errors=True)
        for rn in (64, 65, 68, 71, 74, 76, 77, 79, 80)
    ]
    events = [s.events(bout, Kind.REFEREE_ERROR)[0] for bout in bouts]
    assert {event.outcome.error for event in events} == set(RefereeError)
    assert len({event.commentary for event in events}) == 1


def test_the_count_is_not_given_away():
    fall = s.heavy(RED, 20)
    short, long = (s.play("revised", fall, s.rises(BLUE, at)) for at in (1, 9))
    out = s.finish("revised", fall, s.knockout_check(BLUE, 20))
    assert lines(short, Kind.KNOCKOUT_CHECK) == lines(long, Kind.KNOCKOUT_CHECK)
    assert not re.search("beat|will", " ".join(phrasings("count-begins")))
    for kind in Kind.HEAVY_PUNCH, Kind.KNOCKDOWN:
        assert lines(short, kind) == lines(out, kind)


@every_language
@pytest.mark.parametrize("scoring", ScoringSystem)
def test_a_score_says_for_whom(language, scoring):
    ring, options = simulator("revised"), USUAL._replace(scoring=scoring)
    bout = ring.bout(*named("Lamb", "Crane"), options, seed=2, events=True, language=language)
    for event in s.events(bout, Kind.SCORE):
        red, blue, winner = event.outcome
        expected = {"red": ["Lamb"], "blue": ["Crane"], "even": []}[winner.word]
        assert re.findall("Lamb|Crane", event.commentary) == expected
        if expected and scoring is ScoringSystem.TEN_POINT:
            assert f"{max(red, blue)}-{min(red, blue)}" in event.commentary


def test_a_card_that_is_not_for_the_winner_says_for_whom():
    script = s.scores(RED, 2), BELL, s.judges(s.HIGH, s.LOW, s.HIGH)
    sentence = "RED wins by split decision after 1 round (10-9, 10-9 for BLUE, 10-9)."
    assert s.finish("revised", *script, rounds=1).sentence == sentence
