import io
import json
import re
import shutil
from itertools import pairwise
from pathlib import Path

import pytest

from tests.clients.cli.test_play import Interrupted
from tests.engine.files.owner import workbook
from tests.engine.house_rules.packs import RULES
from titlebout.v1.bouts_pb2 import EVENT_KIND_BELL
from titlebout.v1.deck_pb2 import SPECIAL_ACTION_FOUL, SPECIAL_ACTION_LULL
from titlebout_cli.backends.selection import backend
from titlebout_cli.inputs.files import deck_in
from titlebout_cli.interactive.cards import cards_typed, question_for
from titlebout_cli.saves.tables import read_table
from titlebout_cli.views.table import face
from titlebout_engine.ring.deck import Incident

PAIR = "stilts granberry --year 1975"
SAVE = Path("saved-game-1.json")
NO_ORDERS = ["", ""]
HOUSE = deck_in(None)


@pytest.fixture
def table(titlebout, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(line, *typed, keyboard=io.StringIO):
        monkeypatch.setattr("sys.stdin", keyboard("".join(f"{each}\n" for each in typed)))
        return titlebout(f"table {line}")

    return invoke


PRINTED = {
    (SPECIAL_ACTION_FOUL, 0): 81,
    (SPECIAL_ACTION_LULL, Incident.INJURY): 82,
    (SPECIAL_ACTION_LULL, Incident.SPECIAL_ACTION): 83,
}


def fought(**play):
    with backend(None, rules=None, bouts=True) as client:
        return client.bout("stilts", "granberry", year=1975, events=True, **play)


def lines_for(deck, number, specials):
    """What someone reads off the card. In these decks, the result tells twins apart."""
    card = deck.cards[number - 1]
    printed = card.special, card.incident
    yield f"{card.control} {specials[printed]}" if printed in specials else face(deck, number)
    if any(
        each != card and (face(deck, n), each.incident) == (face(deck, number), card.incident)
        for n, each in enumerate(deck.cards, 1)
    ):
        yield str(card.result)


def typed_for(bout, deck=HOUSE, specials=(), orders=None):
    lines = []
    for number in range(1, bout.round + 1):
        lines += (orders or {}).get(number, NO_ORDERS)
        for event in bout.events:
            if max(event.round, 1) == number:
                lines += [line for card in event.cards for line in lines_for(deck, card, specials)]
    return lines


def assert_tells(result, bout):
    assert result.status == 0
    rest = result.words
    for event in bout.events:
        _, found, rest = rest.partition(event.commentary)
        assert found, event


def cards_saved(path=SAVE):
    return [face(HOUSE, card) for card in read_table(str(path)).setup.cards]


@pytest.mark.slow
@pytest.mark.parametrize("edition", ["revised", "classic", "realistic"])
@pytest.mark.parametrize("owners", [False, True])
def test_the_cards_of_a_seeded_bout_give_that_bout(table, edition, owners):
    Path("owner.xlsx").write_bytes(workbook())
    deck = deck_in("owner.xlsx") if owners else HOUSE
    specials = PRINTED if owners else {}
    rules = {"edition": edition, "rounds": 4, "draw_referee": True, "blue_tactic": "computer"}
    seeded = fought(seed=7, deck=deck, **rules)
    flags = f"--edition {edition} --rounds 4 --referee draw --blue-tactic computer --save t.json"
    result = table(
        f"{PAIR} {flags}{' --deck owner.xlsx' * owners}", *typed_for(seeded, deck, specials)
    )
    cards = [card for event in seeded.events for card in event.cards]
    saved = read_table("t.json")
    assert list(saved.setup.cards) == cards
    assert saved.points == [f"{each.red_points}-{each.blue_points}" for each in seeded.rounds]
    assert_tells(result, fought(cards=cards, deck=deck, **rules))
    assert seeded.sentence in result.words
    assert "seed" not in result.out
    assert result.out.count("Shuffle all 100 cards") == seeded.round
    # A clinch that runs out the clock needs no cards removed.
    before_more = [each for each, then in pairwise(seeded.events) if then.kind != EVENT_KIND_BELL]
    removed = [str(n) for event in before_more if (n := event.ruling.clinch.cards_removed)]
    assert re.findall(r"Take (\d+) cards? off the pile", result.out) == removed


def test_orders_last_until_they_are_changed_and_a_corner_may_retire(table, server):
    first = {"red_tactic": "inside", "red_style": "boxer", "blue_tactic": "computer"}
    orders = [{"round": 1, **first}, {"round": 2, **first, "blue_tactic": "cover_up"}]
    seeded = fought(seed=3, language="es", orders=[*orders, {"round": 3, "retires": "blue"}])
    typed = typed_for(seeded, orders={1: ["inside boxer", "comp"], 2: ["", "cover up"]})
    result = table(f"{PAIR} --language es --server {server.address}", *typed, "", "retire")
    assert seeded.sentence in result.words
    assert not SAVE.exists()


@pytest.mark.parametrize(
    ("last", "keyboard", "status"),
    [(["quit"], io.StringIO, 0), ([], io.StringIO, 0), ([], Interrupted, 130)],
)
def test_a_bout_that_is_left_goes_on_with_its_pile(table, last, keyboard, status):
    seeded = fought(seed=7, rounds=1)
    typed = typed_for(seeded)
    left = table(f"{PAIR} --rounds 1", *typed[:6], *last, keyboard=keyboard)
    assert (left.status, f"table --resume {SAVE}" in left.err) == (status, True)
    resumed = table(f"--resume {SAVE}", typed[4], *typed[6:]).words
    assert f"{typed[4]} already came off the pile in this round, 2 cards ago" in resumed
    assert seeded.sentence in resumed


@pytest.mark.slow
def test_undo_goes_back_from_the_result_to_the_start_even_after_a_resume(table):
    seeded = fought(seed=7, rounds=2)
    typed = typed_for(seeded)
    table(f"{PAIR} --rounds 2 --save t.json", *typed)
    whole = Path("t.json").read_text()
    steps = len(cards_saved("t.json")) + 2
    result = table("--resume t.json", *["undo"] * (steps + 1), *typed)
    assert result.out.count("nothing to undo") == 1
    assert result.out.count("Put back the") == result.out.count("off the pile, unseen") > 0
    assert Path("t.json").read_text() == whole


def test_a_mistake_is_named_and_loses_nothing(table):
    mistakes = {
        "15 99": "No card of the loaded deck has control 15 and action 99",
        "15 11": "15 11 already came off the pile in this round, 1 card ago",
        "15": "control number and then its action",
        "": "control number and then its action",
        "retire": "The commands are undo",
    }
    result = table(PAIR, "15 11", *NO_ORDERS, "15 11", *mistakes, "score")
    assert "The orders come first" in result.out
    for answer, word in zip(result.words.split("Next card>")[2:], mistakes.values(), strict=False):
        assert word in answer
    assert cards_saved() == ["15 11"]


def test_any_card_may_be_one_that_was_turned(table):
    table(f"{PAIR} --referee draw --doctor draw", *NO_ORDERS, *["15 11"] * 3)
    assert cards_saved() == ["15 11"] * 3


def twins(sample_file, changes):
    """A deck whose first two cards are alike, but for the changes."""
    values = {"control": 1, "action": 80, "kd": 1, "ko": 2, "result": 3, "count": 4, "cut": ""}
    values |= {"position": "ropes", "judge 1": "h", "judge 2": "h", "judge 3": "h"}
    cells = {(row, name): value for row in (2, 3) for name, value in values.items()}
    return sample_file("deck", cells | {(3, name): value for name, value in changes.items()})


@pytest.mark.parametrize(
    ("changes", "prompt", "answer"),
    [
        ({"result": 9, "kd": 9}, "Its result (3 or 9)>", "9"),
        ({"ko": 9}, "Its KO number (2 or 9)>", "9"),
        ({"cut": 1}, "Its cut number (none or 1)>", "Y"),
        ({"judge 2": "l"}, "Its lean for judge 2 (high or low)>", "LS"),
    ],
)
def test_twins_are_told_apart_by_what_differs(table, sample_file, changes, prompt, answer):
    line = f"{PAIR} --deck {twins(sample_file, changes)}"
    out = table(line, *NO_ORDERS, "1 80", "undo", "1 80", "77", answer).out
    assert out.count(prompt) == 3
    assert list(read_table(str(SAVE)).setup.cards) == [2]


def test_twins_that_are_alike_need_no_question_and_are_each_turned_once(table, sample_file):
    out = table(f"{PAIR} --deck {twins(sample_file, {})}", *NO_ORDERS, *["1 80"] * 3).out
    assert ("Its " in out, out.count("already came off")) == (False, 1)
    assert list(read_table(str(SAVE)).setup.cards) == [1, 2]


def test_special_actions_are_typed_as_words_or_as_an_owners_numbers():
    assert cards_typed(HOUSE, "2 81") == cards_typed(HOUSE, "02, Foul")
    assert cards_typed(HOUSE, "2 82") == cards_typed(HOUSE, "2 83") == cards_typed(HOUSE, "2 lull")
    assert cards_typed(HOUSE, "2 foul") != cards_typed(HOUSE, "2 lull")
    assert question_for(HOUSE, cards_typed(HOUSE, "20 slip")) is None


def test_the_file_holds_a_house_pack_and_is_refused_if_damaged(table):
    shutil.copytree(RULES, "rules")
    table(f"{PAIR} --rules rules --edition club", *NO_ORDERS, "15 11")
    shutil.rmtree("rules")
    assert table(f"--resume {SAVE}").status == 0
    assert "--rounds: not with --resume" in table(f"--resume {SAVE} --rounds 2").err
    assert "--language: " in table(f"--resume {SAVE} --language xx").err
    assert "--seed" in table(f"{PAIR} --seed 1").err
    saved = json.loads(SAVE.read_text())
    saved["setup"]["red"]["endurance"] += 1
    SAVE.write_text(json.dumps(saved))
    assert "was edited" in table(f"--resume {SAVE}").err


def test_a_released_file_opens_unless_its_parts_disagree(table):
    saved = json.loads((Path(__file__).parents[2] / "stored" / "table.json").read_text())
    SAVE.write_text(json.dumps(saved))
    assert table(f"--resume {SAVE}").status == 0
    earlier, last = saved["off_pile"]
    for change, cause in [
        ({"off_pile": [earlier, [True] * len(last)]}, "does not give its off_pile"),
        ({"file_type": "titlebout.game"}, "is not a bout saved by"),
        ({"off_pile": [[]]}, "is damaged"),
        ({"points": ["9-9"]}, "is damaged"),
        ({"setup": saved["setup"] | {"deck": None}}, "setup.deck is missing"),
        ({"setup": saved["setup"] | {"cards": [101, *saved["setup"]["cards"][1:]]}}, "setup.cards"),
    ]:
        SAVE.write_text(json.dumps(saved | change))
        refused = table(f"--resume {SAVE}")
        assert (refused.status, refused.out, cause in refused.err) == (2, "", True)


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_an_owners_deck_is_offered_injuries_and_is_asked_for_the_card(table):
    Path("owner.xlsx").write_bytes(workbook())
    line = f"{PAIR} --deck owner.xlsx"
    assert "To play them, add --injuries." in table(line).words
    assert "add --injuries" not in table(f"{line} --no-injuries").words
    shown = table(line, "y", *NO_ORDERS, "3 56", "16 82", keyboard=Terminal)
    assert re.search(r"Turn the next card for [^.]*'s injury\.", shown.words)
