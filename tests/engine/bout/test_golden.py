from tests.engine.bout import transcripts
from tests.engine.checks.asking import both_editions


@both_editions
def test_the_golden_bouts_are_unchanged(edition):
    for path, text in transcripts.transcripts(edition).items():
        committed = path.read_text(encoding="utf-8").splitlines()
        assert text.splitlines() == list(map(transcripts.without_commentary, committed)), (
            transcripts.__doc__
        )
