"""Bouts, matchups and saved games as messages. `deck` is the request's own, if it has one."""

from typing import Any

from titlebout.v1 import bout_service_pb2, bouts_pb2, deck_pb2, tournament_service_pb2
from titlebout.v1.adjudication_pb2 import Check
from titlebout_engine import Bout, BoutOptions, Fighter, Matchup, Setup
from titlebout_engine.bout.results import Event
from titlebout_engine.checks.declaration import DECLARATIONS
from titlebout_server.codec.cards import options_message, read_play
from titlebout_server.codec.checks import CODECS
from titlebout_server.codec.fields import fields_of, optional


def bout_message(bout: Bout, deck: deck_pb2.Deck | None) -> bouts_pb2.Bout:
    fields = fields_of(bout._replace(events=(), setup=None))  # type: ignore[arg-type]
    fields["events"] = [event_message(event, bout.setup.edition) for event in bout.events]
    fields["setup"] = setup_message(bout.setup, deck)
    return bouts_pb2.Bout(**fields)


def event_message(event: Event, edition: str) -> bouts_pb2.Event:
    fields = {name: value for name, value in event._asdict().items() if value}
    cards = fields_of(fields.pop("check_cards", ()))
    if (asked := event.check) is not None:
        name = DECLARATIONS[type(asked)].name
        inputs: Any = {name: CODECS[name].write(asked._asdict())}
        fields["check"] = Check(edition=edition, cards=cards, manual=True, **inputs)
        fields["ruling"] = {name: fields_of(fields.pop("outcome"))}
    return bouts_pb2.Event(**fields)


def matchup_message(matchup: Matchup, deck: deck_pb2.Deck | None) -> bout_service_pb2.Matchup:
    fields = fields_of(matchup._replace(setup=None))  # type: ignore[arg-type]
    fields["setup"] = setup_message(matchup.setup, deck)
    return bout_service_pb2.Matchup(**fields)


def listed_message(listed: Any) -> tournament_service_pb2.TournamentBout:
    """One row of a tournament's `TournamentBouts`."""
    fields = {name: part.tolist() for name, part in listed._asdict().items()}
    fields["scorecards"] = [{"red": red, "blue": blue} for red, blue in fields["scorecards"]]
    return tournament_service_pb2.TournamentBout(**fields)


def setup_message(setup: Setup, deck: deck_pb2.Deck | None) -> bouts_pb2.Setup:
    fields = fields_of(setup._replace(options=None))  # type: ignore[arg-type]
    fields["options"] = options_message(fields.pop("edition"), setup.options)
    return bouts_pb2.Setup(**fields, manual=setup.cards is not None, deck=deck)


def read_setup(
    message: bouts_pb2.Setup, red: Fighter, blue: Fighter, options: BoutOptions
) -> Setup:
    """The caller has read the fighters and the options, and has dealt with their faults."""
    seed, bouts = optional(message, "seed"), optional(message, "bouts")
    edition, play = message.options.edition, read_play(message)
    return Setup(red, blue, edition, options, seed, message.fingerprint, bouts=bouts, **play)
