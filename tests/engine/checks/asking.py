"""Builds checks, sends them in batches and compares rulings with what a sheet says."""

import pytest

from titlebout.v1 import adjudication_pb2 as api
from titlebout.v1 import charts_pb2

EDITIONS = ("revised", "classic")
ALL_EDITIONS = (*EDITIONS, "realistic")
RNS = range(1, 81)
D20S = range(1, 21)
REFEREES = ("VERY_LENIENT", "LENIENT", "NORMAL", "STRICT")
CORRECTED = charts_pb2.ERRATUM_KIND_CORRECTED
FLAGGED = charts_pb2.ERRATUM_KIND_FLAGGED
READING = charts_pb2.ERRATUM_KIND_READING
BATCH = 1000

both_editions = pytest.mark.parametrize("edition", EDITIONS)
every_edition = pytest.mark.parametrize("edition", ALL_EDITIONS)


def check(edition, kind, /, *cards, **inputs):
    """A check that may read only the given cards."""
    return api.Check(edition=edition, cards=cards, manual=True, **{kind: inputs})


def seeded(edition, kind, seed, /, *cards, **inputs):
    return api.Check(edition=edition, cards=cards, seed=seed, **{kind: inputs})


def rn(number):
    return {"rn": number}


def d20(number):
    return {"d20": number}


def judge(lean):
    return {"judge": f"JUDGE_LEAN_{lean}"}


def fighter(**ratings):
    return {"ratings": ratings}


def referee(name):
    return {"type": f"REFEREE_TYPE_{name}"}


def span(printed):
    """The rolls of a band as a sheet prints it: "7-26", "80", or "-" for an empty cell."""
    if printed == "-":
        return range(0)
    low, _, high = printed.partition("-")
    return range(int(low), int(high or low) + 1)


def column(printed, results, rolls=RNS):
    """Each roll's result, from a column's bands and the results beside them."""
    bands = zip(printed.split(), results, strict=True)
    pairs = [(roll, result) for band, result in bands for roll in span(band)]
    assert [roll for roll, _ in pairs] == list(rolls), f"gap or overlap in {printed}"
    return dict(pairs)


def plain(message):
    """A message's fields that are not zero, with enum values by their short names."""
    fields = {}
    for field, value in message.ListFields():
        if field.enum_type:
            prefix = field.enum_type.values[0].name.removesuffix("UNSPECIFIED")
            value = field.enum_type.values_by_number[value].name.removeprefix(prefix)
        elif field.message_type:
            value = plain(value)
        fields[field.name] = value
    return without_zeros(fields)


def without_zeros(fields):
    return {name: value for name, value in fields.items() if value}


def outcome(ruling):
    return plain(getattr(ruling, ruling.WhichOneof("kind")))


def cards_read(ruling):
    return [step.card for step in ruling.steps if step.HasField("card")]


def resolve(stub, asked):
    return stub.Resolve(api.ResolveRequest(check=asked)).ruling


def results(stub, checks):
    checks = list(checks)
    answers = []
    for start in range(0, len(checks), BATCH):
        request = api.ResolveBatchRequest(checks=checks[start : start + BATCH])
        answers += stub.ResolveBatch(request).results
    assert len(answers) == len(checks) > 0
    return answers


def rulings(stub, checks):
    checks = list(checks)
    answers = results(stub, checks)
    for asked, answer in zip(checks, answers, strict=True):
        assert answer.HasField("ruling"), f"{asked}was refused: {answer.error}"
    return [answer.ruling for answer in answers]


def assert_outcomes(stub, cases, *, spare_cards=False):
    """Each (check, fields) pair rules exactly those fields, and reads exactly its cards."""
    checks, expected = zip(*cases, strict=True)
    for asked, fields, ruling in zip(checks, expected, rulings(stub, checks), strict=True):
        found, wanted = outcome(ruling), without_zeros(fields)
        assert found == wanted, f"{asked}gave {found}, not {wanted}"
        assert ruling.WhichOneof("kind") == asked.WhichOneof("kind")
        assert ruling.edition == asked.edition
        assert ruling.sentence, f"{asked}has no sentence"
        assert spare_cards or cards_read(ruling) == list(asked.cards), f"{asked}read other cards"


def marked(stub, kind, checks):
    """The keys of those checks whose steps show an erratum of this kind."""
    return {
        key
        for key, ruling in zip(checks, rulings(stub, checks.values()), strict=True)
        if any(erratum.kind == kind for step in ruling.steps for erratum in step.errata)
    }


def cells(name, printed):
    """The (column, roll) keys of one band."""
    return {(name, roll) for roll in span(printed)}


def follow_ups(ruling):
    return {each.WhichOneof("kind"): each for each in ruling.follow_ups}


def sent_back(stub, follow_up, *cards):
    """The outcome of a follow-up, returned with nothing added but cards."""
    again = api.Check(cards=cards)
    again.MergeFrom(follow_up)
    return outcome(resolve(stub, again))
