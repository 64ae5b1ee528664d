import pytest

from tests.engine.files.specimens import FIGHTERS, refusal_of
from titlebout_engine import Reason
from titlebout_engine.rosters import RosterEntry, find_fighter, sample_roster, search

ENTRIES = sample_roster().entries


def named(*names):
    return [RosterEntry(row, FIGHTERS[2]._replace(name=name)) for row, name in enumerate(names, 2)]


@pytest.mark.parametrize(
    ("query", "row"),
    [
        ("TOMAS  echeverria", 3),
        ("soren", 8),
        ("o\u2019rourke", 6),
        ("anvil", 2),
        ("dombrow", 4),
        ("Whitlock Jr", 10),
        ("tillery comeback", 13),
        ("early tillery", 12),
        (" Row: 12", 12),
    ],
)
def test_queries(query, row):
    assert find_fighter(ENTRIES, query).row == row


def test_an_exact_name_wins():
    entries = named("José Luna Jr.", "José Luna", "Ana Rey", "Aña Rey", "???")
    queries = ("jose luna", "Aña Rey", "???")
    assert [find_fighter(entries, query).row for query in queries] == [3, 5, 6]


def test_an_ambiguous_name_lists_its_cards():
    refusal = refusal_of(find_fighter, ENTRIES, "Roscoe Tillery", "red")
    assert refusal.reason is Reason.AMBIGUOUS_FIGHTER
    assert str(refusal) == (
        "red: 'Roscoe Tillery' fits 2 cards: "
        'Roscoe Tillery "Early years" (row:12), Roscoe Tillery "Comeback" (row:13)'
    )


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("Granbery", 'the nearest: Otis Granberry "The Anvil" (row:2)'),
        ("zzzz", "the roster has Otis"),
        ("", "and 6 more"),
        ("row:1", "rows 2 to 17"),
    ],
)
def test_an_unknown_name_gets_a_hint(query, hint):
    refusal = refusal_of(find_fighter, ENTRIES, query)
    assert refusal.reason is Reason.UNKNOWN_FIGHTER
    assert hint in str(refusal)


@pytest.mark.parametrize("query", ["smith", "smyth"])
def test_candidates_are_few_and_printable(query):
    entries = named(*(f"Smith \x1b[{number}m" for number in range(500)))
    message = str(refusal_of(find_fighter, entries, query))
    assert message.count("(row:") == 10
    assert message.isprintable()


@pytest.mark.parametrize(
    ("query", "name"), [("सीमा", "सुमन दास"), ("かん", "がん"), ("ดี", "ดู"), ("기", "김")]
)
def test_the_marks_of_other_scripts_tell_names_apart(query, name):
    assert refusal_of(find_fighter, named(name), query).reason is Reason.UNKNOWN_FIGHTER
    assert find_fighter(named(name, f"{query} x"), query).row == 3


@pytest.mark.parametrize(
    ("query", "name"), [("петр", "Пётр"), ("νικος", "Νίκος"), ("viet", "Việt")]
)
def test_accents_are_ignored(query, name):
    assert find_fighter(named("Abe", name), query).row == 3


def test_an_index_folds_each_name_once(monkeypatch):
    folded, names_of = [], search._names_of
    monkeypatch.setattr(search, "_names_of", lambda entry: folded.append(entry) or names_of(entry))
    entries = named(*(f"Kid {number:03} Ace" for number in range(500)))
    index = search.FighterIndex(entries)
    assert [index.find(f"ace {number:03}") for number in range(500)] == entries == folded
