"""The engine's bouts and matchups as messages."""

from functools import lru_cache
from typing import Any

from titlebout.v1 import bout_service_pb2, bouts_pb2
from titlebout_engine import Bout, Event, Matchup
from titlebout_engine.bout.results import Setup
from titlebout_engine.checks.declaration import DECLARATIONS
from titlebout_server.codec.cards import fighter_message, options_message
from titlebout_server.codec.checks import CODECS
from titlebout_server.codec.wire import fields_of

_fighter_message = lru_cache(maxsize=256)(fighter_message)


def setup_message(setup: Setup) -> bouts_pb2.Setup:
    return bouts_pb2.Setup(
        red=_fighter_message(setup.red),
        blue=_fighter_message(setup.blue),
        options=options_message(setup.edition, setup.options),
        seed=setup.seed,
        fingerprint=setup.fingerprint,
    )


def bout_message(bout: Bout) -> bouts_pb2.Bout:
    fields = fields_of(bout._replace(events=(), setup=None))  # type: ignore[arg-type]
    fields["setup"] = setup_message(bout.setup)
    fields["events"] = [_event(event, bout.setup.edition) for event in bout.events]
    return bouts_pb2.Bout(**fields)


def matchup_message(matchup: Matchup) -> bout_service_pb2.Matchup:
    fields = fields_of(matchup._replace(setup=None))  # type: ignore[arg-type]
    return bout_service_pb2.Matchup(**fields | {"setup": setup_message(matchup.setup)})


def _event(event: Event, edition: str) -> dict[str, Any]:
    fields = event._asdict()
    check, cards, outcome = fields.pop("check"), fields.pop("check_cards"), fields.pop("outcome")
    if check is not None:
        name = DECLARATIONS[type(check)].name
        fields["check"] = {
            "edition": edition,
            "cards": fields_of(cards),
            "manual": True,
            name: CODECS[name].write(check._asdict()),
        }
        fields["ruling"] = {name: fields_of(outcome)}
    return fields
