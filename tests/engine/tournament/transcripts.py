"""The golden tournaments as text. `python -m tests.engine.tournament.transcripts` renews golden/.

Renew them only for a deliberate change: saved tournaments would no longer replay as they were.
"""

from pathlib import Path

from tests.engine.bout.ringside import USUAL
from tests.engine.tournament.playing import HOUSE, SWISS, collect, tournament
from titlebout_engine import Method, Seeding, TournamentFormat, Winner

GOLDEN = Path(__file__).with_name("golden")
# A Swiss that is asked for by the fingerprint of its bouts has the byes of the first release.
CASES = {each.name.lower(): {"format": each} for each in TournamentFormat} | {
    "swiss": {"format": SWISS, "expected_fingerprint": HOUSE.fingerprint},
    "swiss_fair_byes": {"format": SWISS},
}


def path_of(case):
    return GOLDEN / f"{case}.txt"


def bout_line(bout, stages):
    cards = " ".join(f"{red}-{blue}" for red, blue in bout.scorecards)
    return (
        f"{bout.number} ({stages[bout.stage].name}, seed {bout.seed}): {bout.red} v {bout.blue}: "
        f"{Winner(bout.winner).word}, {Method(bout.method).word}, round {bout.round}, {cards}"
    )


def standing_line(row):
    odds = " ".join(str(share.count) for share in (row.titles, *row.reached) if share)
    return (
        f"{row.place}. entrant {row.entrant}, seeded {row.seeded}, {row.name}: "
        f"{row.wins}-{row.losses}-{row.draws}-{row.no_contests}, {row.points} points {odds}"
    ).rstrip()


def transcript(case):
    """One tournament bout by bout, then the odds over repeats with lots."""
    once = tournament(7, options=USUAL, bouts_per_pairing=2, seeding=Seeding.RATING, **CASES[case])
    bouts, _, result = collect(once.play())
    odds = tournament(7, options=USUAL, seeding=Seeding.LOT, repeat=20, **CASES[case]).run()
    lines = [f"fingerprint {once.fingerprint}", ""]
    lines += [bout_line(bout, once.stages) for bout in bouts]
    lines += ["", *map(standing_line, result.standings), "", *map(standing_line, odds.standings)]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for each in CASES:
        path_of(each).write_text(transcript(each), encoding="utf-8", newline="\n")
