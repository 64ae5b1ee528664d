"""Who fights, and under which rules, for people."""

from titlebout.v1.bouts_pb2 import BoutOptions, Setup
from titlebout.v1.ring_pb2 import (
    REFEREE_STOPPAGE_NORMAL,
    CornerQuality,
    DoctorReputation,
    Fighter,
    RefereeStoppage,
    RefereeType,
)
from titlebout_cli.views.output import View, definitions, plain, unwrapped
from titlebout_cli.wording import counted, enum_word, tactic_word
from titlebout_engine.ring.wording import names_apart


def names(setup: Setup) -> tuple[str, str]:
    return names_apart(setup.red, setup.blue)


def billing(setup: Setup) -> View:
    yield from pairing(setup)
    yield from tactics(setup.options)


def tactics(rules: BoutOptions) -> View:
    """Nothing, if no corner has a tactic or a trainer."""
    parts = []
    for side in ("red", "blue"):
        if tactic := getattr(rules, f"{side}_tactic"):
            parts.append(f"{side} tactic {tactic_word(tactic)}")
        if trainer := getattr(rules, f"{side}_trainer"):
            parts.append(f"{side} trainer {enum_word(CornerQuality.DESCRIPTOR, trainer)}")
    if parts:
        yield plain(", ".join(parts).replace("_", "-").capitalize())


def pairing(setup: Setup) -> View:
    rules = setup.options
    referee = enum_word(RefereeType.DESCRIPTOR, rules.referee.type).replace("_", " ")
    doctor = enum_word(DoctorReputation.DESCRIPTOR, rules.doctor)
    stops = ""
    if rules.referee.stoppage not in (0, REFEREE_STOPPAGE_NORMAL):
        stops = f" who stops bouts {enum_word(RefereeStoppage.DESCRIPTOR, rules.referee.stoppage)}"
    terms = (
        f"{counted(rules.rounds, 'round')} in {rules.year}, "
        f"{'drawn' if rules.draw_referee else referee} referee{stops.replace('_', ' ')}, "
        f"{'drawn' if rules.draw_doctor else doctor} doctor"
    )
    corners = [("Red", setup.red), ("Blue", setup.blue)]
    yield definitions(((side, plain(_full_name(card), "bold")) for side, card in corners), indent=0)
    yield plain(terms)


def provenance(setup: Setup) -> View:
    seed = setup.seed if setup.HasField("seed") else None
    return replay_keys(setup.options.edition, seed, setup.fingerprint)


def replay_keys(edition: str, seed: int | None, fingerprint: str) -> View:
    yield ""
    yield plain(f"Edition {edition}" + f", seed {seed}" * (seed is not None), "dim")
    yield unwrapped(f"Fingerprint {fingerprint}", "dim")


def _full_name(fighter: Fighter) -> str:
    adds_nothing = f'"{fighter.nickname}"' in fighter.name or not fighter.nickname
    return fighter.name if adds_nothing else f"{fighter.name} ({fighter.nickname})"
