"""Decks: what is accepted must encode, be dealt, and read back the same."""

from collections.abc import Iterator
from functools import lru_cache

from google.protobuf.json_format import MessageToJson

from load.harness.sample_files import sample_rows
from tests.fuzzing.refusals import check_refusal
from tests.fuzzing.tables import mutated, seeds_of, words_of
from titlebout.v1 import deck_pb2
from titlebout_engine import Deck, Reason, Refusal, Simulator
from titlebout_engine.files import DECK
from titlebout_engine.rosters import house_deck, parse_deck, sample_roster
from titlebout_server.codec.cards import deck_message, read_deck

__all__ = ["judge", "mutated", "seeds", "words"]


def seeds() -> Iterator[bytes]:
    yield from seeds_of(sample_rows("deck"), DECK)
    yield MessageToJson(deck_message(house_deck()), indent=None).encode()


def words() -> list[str]:
    return [*words_of(DECK), "foul", "slip", "lull", "center", "high", "JUDGE_LEAN_UNSPECIFIED"]


def judge(content: bytes, bouts: bool) -> bool:
    try:
        deck = parse_deck(content)
    except Refusal as refusal:
        check_refusal(refusal, Reason.INVALID_FILE, Reason.LIMIT_EXCEEDED)
        return False
    _check_use(deck, bouts)
    return True


@lru_cache
def _check_use(deck: Deck, bouts: bool) -> None:
    sent = deck_pb2.Deck.FromString(deck_message(deck).SerializeToString())
    assert read_deck(sent) == deck
    assert parse_deck(MessageToJson(sent, indent=None).encode()) == deck
    red, blue, *_ = sample_roster().entries
    assert not bouts or Simulator(deck=deck).bout(red.fighter, blue.fighter, seed=1).finished
