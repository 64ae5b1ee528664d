"""The golden bouts as text. `python -m tests.engine.bout.transcripts` renews the files in golden/.

Renew them only for a deliberate change, and read the diff. If anything differs, the fingerprint on
the first line must differ too, or saved games would silently change. The released files end each
event's line with its commentary of that time, which is not compared.
"""

import re
from pathlib import Path

from tests.engine.bout.ringside import EVERY_OPTION, ROUGH_DECK, USUAL, brawler, pair, simulator
from tests.engine.checks.asking import EDITIONS

GOLDEN = Path(__file__).with_name("golden")
SUMMARIES = 40


def numbers(values):
    return ",".join(map(str, values)) or "-"


def event_line(event):
    side = event.fighter.word if event.fighter else "-"
    return (
        f"{event.round:>2} {event.elapsed_seconds:>3}s {side:<4} {event.kind.word:<22} "
        f"cards {numbers(event.cards):<8} rolls {numbers(event.rolls):<6} {event.points:+}"
    )


def without_commentary(line):
    return re.sub(r"( rolls \S+ +[+-]\d+) .*", r"\1", line)


def summary_line(bout):
    cards = " ".join(f"{card.red}-{card.blue}" for card in bout.scorecards)
    return (
        f"seed {bout.setup.seed}: {bout.setup.red.name} v {bout.setup.blue.name}: "
        f"{bout.winner.word}, {bout.method.word}, round {bout.round}, {bout.elapsed_seconds}s, "
        f"cards {cards}, points {bout.red.punches.points}-{bout.blue.punches.points}"
    )


def transcript(ring, options, cast=lambda fighter: fighter):
    """One short bout in full, then the results of many whole ones."""

    def fight(seed, rules, events=False):
        return ring.bout(*map(cast, pair(seed)), rules, seed=seed, events=events)

    told = fight(1, options._replace(rounds=4), events=True)
    lines = [f"fingerprint {ring.fingerprint}", "", summary_line(told)]
    lines += [*map(event_line, told.events), ""]
    lines += [summary_line(fight(seed, options)) for seed in range(SUMMARIES)]
    return "\n".join(lines) + "\n"


def transcripts(edition):
    return {
        GOLDEN / f"{edition}_usual.txt": transcript(simulator(edition), USUAL),
        GOLDEN / f"{edition}_brawl.txt": transcript(
            simulator(edition, ROUGH_DECK), EVERY_OPTION, brawler
        ),
    }


if __name__ == "__main__":
    for name in EDITIONS:
        for path, text in transcripts(name).items():
            path.write_text(text, encoding="utf-8", newline="\n")
