"""Who fights, and under which rules, for people."""

from titlebout.v1.bouts_pb2 import Setup
from titlebout.v1.ring_pb2 import DoctorReputation, Fighter, RefereeType
from titlebout_cli.output import View, definitions, plain
from titlebout_cli.wording import counted, enum_word


def names(setup: Setup) -> tuple[str, str]:
    """Red's name and blue's, told apart as in the commentary."""
    red, blue = setup.red.name or "Red", setup.blue.name or "Blue"
    if red != blue:
        return red, blue
    nicknames = setup.red.nickname, setup.blue.nickname
    tags = nicknames if all(nicknames) and len(set(nicknames)) > 1 else ("red", "blue")
    return f"{red} ({tags[0]})", f"{blue} ({tags[1]})"


def billing(setup: Setup) -> View:
    rules = setup.options
    referee = enum_word(RefereeType.DESCRIPTOR, rules.referee.type).replace("_", " ")
    doctor = enum_word(DoctorReputation.DESCRIPTOR, rules.doctor)
    terms = (
        f"{counted(rules.rounds, 'round')} in {rules.year}, "
        f"{'drawn' if rules.draw_referee else referee} referee, "
        f"{'drawn' if rules.draw_doctor else doctor} doctor"
    )
    corners = [("Red", setup.red), ("Blue", setup.blue)]
    yield definitions(((side, plain(_full_name(card), "bold")) for side, card in corners), indent=0)
    yield plain(terms)


def provenance(setup: Setup) -> View:
    yield ""
    yield plain(f"Edition {setup.options.edition}, seed {setup.seed}", "dim")
    fingerprint = plain(f"Fingerprint {setup.fingerprint}", "dim")
    fingerprint.no_wrap = True
    yield fingerprint


def _full_name(fighter: Fighter) -> str:
    adds_nothing = f'"{fighter.nickname}"' in fighter.name or not fighter.nickname
    return fighter.name if adds_nothing else f"{fighter.name} ({fighter.nickname})"
