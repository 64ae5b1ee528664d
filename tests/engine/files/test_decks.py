from collections import Counter

import pytest
from google.protobuf.json_format import MessageToDict

from load.harness.sample_files import as_csv, as_json, as_objects, as_xlsx, sample_rows
from tests.engine.files.specimens import changed, refusal_of, without
from titlebout.v1.deck_pb2 import Deck
from titlebout_engine import JudgeLean, Reason
from titlebout_engine.ring.deck import ActionCard, RingPosition, SpecialAction
from titlebout_engine.rosters import house_deck, parse_deck

ROWS = sample_rows("deck")


def faults_of(content):
    refusal = refusal_of(parse_deck, content)
    assert refusal.reason is Reason.INVALID_FILE
    return list(map(str, refusal.faults))


def deck_message():
    return MessageToDict(Deck(cards=[card._asdict() for card in house_deck()]))


def test_each_column_reaches_its_field():
    high, low = JudgeLean.HIGH_SCORER, JudgeLean.LOW_SCORER
    expected = ActionCard(9, 14, 12, 12, None, 66, 9, 5, RingPosition.ROPES, (high, low, low))
    assert house_deck()[4] == expected


def test_the_house_decks_special_cards():
    assert Counter(card.special for card in house_deck() if card.action is None) == {
        SpecialAction.FOUL: 2,
        SpecialAction.SLIP: 1,
        SpecialAction.LULL: 7,
    }


def test_other_formats():
    american = as_csv(ROWS, delimiter=";").replace(b"centre", b"Center").replace(b"high", b"H")
    for content in (
        american,
        as_xlsx(Deck=ROWS),
        *map(as_json, (as_objects(ROWS), deck_message())),
    ):
        assert parse_deck(content) == house_deck()


def test_the_card_column_decides_the_order():
    backwards = [ROWS[0], *ROWS[:0:-1]]
    assert parse_deck(as_csv(backwards)) == house_deck()
    assert parse_deck(as_csv(without(backwards, "Card".__eq__))) == house_deck()[::-1]


def test_every_fault_at_once():
    changes = [(3, "Card", "1"), (4, "Action", "81"), (5, "Judge 2", ""), (6, "Card", "")]
    assert faults_of(as_csv(changed(*changes, name="deck")[:-1])) == [
        "the deck has 99 cards; must have 100",
        "row 3, column Card: is 1, as in row 2; give each number once",
        "row 4, column Action: is 81; must be 1-80, or one of FOUL, SLIP, LULL",
        "row 5, column Judge 2: is missing; give one of HIGH_SCORER, LOW_SCORER, EVEN",
        "row 6, column Card: is missing; give 1-100",
    ]


def test_a_misspelt_cut_column_is_not_dropped():
    (fault,) = faults_of(as_csv(changed((1, "Cut", "Cuts"), name="deck")))
    assert fault.startswith("row 1, column Cut: is absent; 'Cuts'")


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"special": "FOUL"}, "row 1, column action: is given beside `special`"),
        ({"action": None}, "row 1, column action: is missing"),
        ({"judges": ["EVEN"] * 4}, "row 1, column judges: has 4; must have 3"),
    ],
)
def test_faults_in_the_messages_shape(change, fault):
    document = deck_message()
    document["cards"][0] |= change
    (found,) = faults_of(as_json(document))
    assert found.startswith(fault)


def test_a_workbook_with_two_decks_asks_for_no_sheet_name():
    rows = sample_rows("deck")[:2]
    assert faults_of(as_xlsx(Old=rows, New=rows)) == [
        "keep only the sheet with the deck, of these: 'Old', 'New'"
    ]
