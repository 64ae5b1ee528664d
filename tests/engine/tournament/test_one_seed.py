"""One seed gives one tournament, wherever it is played."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.engine.tournament import transcripts
from tests.engine.tournament.playing import SINGLE, collect, every_format, play, tournament
from titlebout_engine import Refusal, Seeding, TournamentFormat
from titlebout_engine.execution import jobs
from titlebout_engine.ring.generator import output

PRINT_TRANSCRIPTS = """
import json
from tests.engine.tournament.transcripts import CASES, transcript
print(json.dumps([transcript(each) for each in CASES]))
"""


@pytest.mark.parametrize("case", transcripts.CASES)
def test_the_golden_tournament_is_unchanged(case):
    committed = transcripts.path_of(case).read_text(encoding="utf-8")
    assert transcripts.transcript(case).splitlines() == committed.splitlines(), transcripts.__doc__


@pytest.mark.slow
def test_another_process_with_another_hash_seed_agrees():
    other = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    printed = subprocess.check_output(
        [sys.executable, "-c", PRINT_TRANSCRIPTS],
        cwd=Path(__file__).parents[3],
        env=os.environ | {"PYTHONHASHSEED": other},
    )
    assert json.loads(printed) == [transcripts.transcript(each) for each in transcripts.CASES]


@pytest.mark.slow
@pytest.mark.parametrize("format", TournamentFormat, ids=lambda each: each.name)
@pytest.mark.parametrize("choices", [{"bouts_per_pairing": 151}, {"repeat": 150}], ids=str)
def test_the_number_of_threads_changes_nothing(format, choices, monkeypatch):
    # The split into chunks follows the number of cores, so a small machine poses as a large one.
    monkeypatch.setattr(jobs, "usable_cores", lambda: 8)
    planned = tournament(10, format, seeding=Seeding.LOT, **choices)
    one, two, seven = (list(planned.play(threads=threads)) for threads in (1, 2, 7))
    assert len(one) < len(seven)
    assert collect(one) == collect(two) == collect(seven)


@every_format
@pytest.mark.parametrize("seed", [0, 2**64 - 1])
def test_a_bout_s_seed_follows_from_its_number_and_it_replays(format, seed):
    planned = tournament(5, format, bouts_per_pairing=2, seeding=Seeding.LOT, repeat=3, seed=seed)
    bouts = collect(planned.play()).bouts
    assert [bout.seed for bout in bouts] == [output(seed, bout.number - 1) for bout in bouts]
    for bout in bouts[::5]:
        listed, told = planned.replay(bout.number)
        assert tuple(part.tolist() for part in listed) == bout
        assert (told.winner, told.method, told.round) == (bout.winner, bout.method, bout.round)


def test_a_number_that_no_bout_has_is_refused():
    planned = tournament(4, SINGLE, repeat=2)
    numbers = {bout.number for bout in collect(planned.play()).bouts}
    for number in {*range(max(numbers) + 20), 2**64 - 1} - numbers:
        with pytest.raises(Refusal, match=f"no bout {number}"):
            planned.replay(number)


@every_format
def test_more_repeats_leave_the_earlier_ones_as_they_were(format):
    few, more = (play(9, format, seeding=Seeding.LOT, repeat=repeat).bouts for repeat in (1, 4))
    assert few == [bout for bout in more if bout.repeat == 1]
