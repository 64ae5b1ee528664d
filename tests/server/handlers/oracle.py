"""Holds a ruling to the engine's own, with no help from the declarations or the server's codec."""

from google.protobuf.json_format import MessageToDict

from titlebout_engine import Card, checks

INHERITED = ("fighter", "puncher", "referee", "fatigued", "puncher_fatigued")


def as_dict(message):
    return MessageToDict(message, preserving_proto_field_name=True, use_integers_for_enums=True)


def engine_check(kind, given):
    def ratings(role, flag):
        card = given.get(role, {})
        tired = card.get("fatigued_ratings", {}) if given.get(flag) else {}
        return card.get("ratings", {}) | tired

    own, card = ratings("fighter", "fatigued"), given.get("fighter", {})
    flat = own | given.get("referee", {}) | given
    flat |= {
        "kp": ratings("puncher", "puncher_fatigued").get("kp"),
        "rating": given.get("rating", own.get("foul")),
        "style": card.get("style"),
        "angry": any("anger" in trait.lower() for trait in card.get("traits", ())),
        "referee": given.get("referee", {}).get("type"),
        "referee_stoppage": given.get("referee", {}).get("stoppage"),
        "scorecards": [(each["red"], each["blue"]) for each in given.get("scorecards", ())],
    }
    make = getattr(checks, kind.title().replace("_", ""))
    return make(**{name: flat[name] for name in make._fields if name in flat})


def assert_holds(message, value):
    """Field by field, where None is a field that was left out."""
    for name, expected in value._asdict().items():
        found, field = getattr(message, name), message.DESCRIPTOR.fields_by_name[name]
        if expected is None:
            assert not (message.HasField(name) if field.has_presence else found), name
        elif field.is_repeated:
            for pair in zip(found, expected, strict=True):
                assert_holds(*pair)
        elif field.message_type:
            assert_holds(found, expected)
        else:
            assert found == expected, name


def assert_the_engine_agrees(adjudicator, asked, ruling):
    kind = asked.WhichOneof("kind")
    given = as_dict(getattr(asked, kind))
    own = adjudicator.resolve(
        engine_check(kind, given),
        cards=[Card(**as_dict(card)) for card in asked.cards],
        seed=asked.seed if asked.HasField("seed") else None,
    )
    for name in ("sentence", "edition", "fingerprint"):
        assert getattr(ruling, name) == getattr(own, name)
    assert (ruling.seed if ruling.HasField("seed") else None) == own.seed
    assert_holds(getattr(ruling, kind), own.outcome)
    for pair in zip(ruling.steps, own.steps, strict=True):
        assert_holds(*pair)
    for message, (name, known) in zip(ruling.follow_ups, own.follow_ups, strict=True):
        inputs = getattr(message, name)
        offered = {key: given[key] for key in INHERITED if key in given} | {
            key: value for key, value in known.items() if key not in INHERITED
        }
        assert (message.WhichOneof("kind"), message.edition) == (name, own.edition)
        assert as_dict(inputs) == {k: v for k, v in offered.items() if hasattr(inputs, k)}
