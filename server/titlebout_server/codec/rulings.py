"""The engine's rulings and odds as messages."""

from typing import Any

from titlebout.v1 import adjudication_pb2 as pb
from titlebout_engine import FollowUp, Odds, Ruling
from titlebout_engine.charts.pack import Pack
from titlebout_server.codec.checks import CODECS
from titlebout_server.codec.fields import fields_of

# A follow-up inherits these from the check that led to it, where both have them.
_INHERITED = ("fighter", "puncher", "referee", "fatigued", "puncher_fatigued")


def ruling_message(kind: str, ruling: Ruling[Any], asked: Any) -> pb.Ruling:
    """`asked` is the message of the check's inputs."""
    fields = fields_of(ruling._replace(follow_ups=()))
    fields[kind] = fields.pop("outcome")
    message = pb.Ruling(**fields)
    for follow_up in ruling.follow_ups:
        check = follow_up_message(ruling.edition, follow_up)
        inputs = getattr(check, follow_up.check)
        for field in inherited_fields(kind, follow_up.check):
            value = getattr(asked, field.name)
            if value.ByteSize() if field.message_type else value:
                inputs.MergeFrom(type(inputs)(**{field.name: value}))
        message.follow_ups.append(check)
    return message


def follow_up_message(edition: str, follow_up: FollowUp) -> pb.Check:
    """Without the fields that it inherits."""
    known = CODECS[follow_up.check].write(follow_up.known)
    inputs: Any = {name: value for name, value in known.items() if name not in _INHERITED}
    return pb.Check(edition=edition, **{follow_up.check: inputs})


def inherited_fields(source: str, follow_up: str) -> list[Any]:
    """The follow-up's fields that are copied from the check that led to it."""
    shared = set(_INHERITED).intersection(field.name for field in CODECS[source].fields)
    return [field for field in CODECS[follow_up].fields if field.name in shared]


def odds_message(kind: str, odds: Odds[Any], pack: Pack) -> pb.GetOddsResponse:
    outcomes = [
        pb.Chance(ruling=pb.Ruling(sentence=sentence, **{kind: fields_of(outcome)}), numerator=ways)
        for outcome, sentence, ways in odds.outcomes
    ]
    return pb.GetOddsResponse(
        outcomes=outcomes,
        denominator=odds.denominator,
        edition=pack.id,
        fingerprint=pack.fingerprint,
    )
