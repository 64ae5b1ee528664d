"""No line contradicts the scoring chart, the judges' cards or the tallies of its bout."""

import re
from collections import Counter

import pytest

from tests.engine.bout.ringside import COMPUTERS, simulator, varied_bouts
from titlebout_engine import EDITIONS, EventKind, ScoringSystem
from titlebout_engine.bout.commentary.cues import bell_cue
from titlebout_engine.bout.results import RoundSummary

# What the words of a bell's line claim, in either language.
CLAIMS = {
    "even": "even|Nothing between|level|[Nn]either|igualado|Nada los|tablas|Reparto|nadie|Ninguno",
    "close": "close round|shades|little|slight|tight|parejo|poc[oa]|ligera",
    "clear": "good round|better of|cleaner|outworks|well ahead|clearly|buen|mejor|clar[oa]|trabaja",
    "wide": "one-sided|glad|was all|dominates|big round|no answer"
    "|solo color|agradece|Todo el|domina|Gran|respuesta",
    "down": "floor|down|canvas|stayed up|suelo|caíd|lona|en pie",
}
# The rows of the chart that bear each claim out.
ROWS = {"even": {"level"}, "close": {"close"}, "clear": {"clear", "strong"}}
VERDICTS = "bad round|Mal asalto"


def row_of(pack, lead):
    chart = pack.charts["scoring"]
    return chart.row_ids[chart.column("any").cell(lead).row_index]


def check_bell(pack, bout, event):
    """Gives the claim that the line makes."""
    line, tally = event.commentary, bout.rounds[event.round - 1]
    [claim] = [name for name, words in CLAIMS.items() if re.search(words, line)] or ["none"]
    points = tally.red_points, tally.blue_points
    assert sorted(map(int, re.findall(r"\d+", line))) == sorted(points)
    assert not re.search(VERDICTS, line)
    assert (claim == "down") == bool(tally.red_times_down or tally.blue_times_down)
    if claim in ("down", "none"):
        return claim
    lead, row = points[0] - points[1], row_of(pack, abs(points[0] - points[1]))
    assert row in ROWS[claim] if claim in ROWS else row not in set().union(*ROWS.values())
    scores = [card.rounds[event.round - 1] for card in bout.scorecards]
    margins = {(score.red - score.blue) * (-1 if lead < 0 else 1) for score in scores}
    by_points = bout.setup.options.scoring is ScoringSystem.TEN_POINT
    if claim == "even":
        assert margins == {0}
    elif claim == "close":
        assert margins <= {-1, 0, 1}
    else:
        assert min(margins) >= (2 if claim == "wide" and by_points else 1)
    names = re.findall("Lamb|Crane", line)
    if claim != "even" and not re.search("glad|no answer|agradece|respuesta", line):
        assert names[0] == ("Lamb" if lead > 0 else "Crane")
    return claim


def check_score(bout, event):
    red, blue = bout.scorecards[event.judge - 1].rounds[event.round - 1]
    favoured = ["Lamb"] * (red > blue) + ["Crane"] * (blue > red)
    assert re.findall("Lamb|Crane", event.commentary) == favoured
    if favoured and bout.setup.options.scoring is ScoringSystem.TEN_POINT:
        assert f"{max(red, blue)}-{min(red, blue)}" in event.commentary


def check_result(bout):
    winner = {"red": "Lamb", "blue": "Crane"}.get(bout.winner.word)
    assert bout.sentence.startswith(winner) if winner else not re.match("Lamb|Crane", bout.sentence)
    cards = re.findall(r"(\d+)-(\d+)(?: \w+ (Lamb|Crane))?", bout.sentence)
    for (high, low, name), card in zip(cards, bout.scorecards, strict=bool(cards)):
        told = (low, high) if (name or winner) == "Crane" else (high, low)
        assert tuple(map(int, told)) == (card.red, card.blue)


@pytest.mark.parametrize("count", [10, pytest.param(400, marks=pytest.mark.slow)])
@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("scoring", ScoringSystem)
@pytest.mark.parametrize("edition", EDITIONS)
def test_the_lines_agree_with_the_chart_and_the_cards(edition, scoring, language, count):
    claims = Counter()
    for seed, (ring, (red, blue, options)) in enumerate(varied_bouts(edition, count)):
        pair = red._replace(name="Lamb"), blue._replace(name="Crane")
        options = (COMPUTERS if seed % 4 == 2 else options)._replace(scoring=scoring)
        bout = ring.bout(*pair, options, seed=seed, events=True, language=language)
        for event in bout.events:
            if event.kind is EventKind.BELL:
                claims[check_bell(ring.pack, bout, event)] += 1
            elif event.kind is EventKind.SCORE:
                check_score(bout, event)
        check_result(bout)
    assert claims.keys() >= ({"close", "clear"} if count == 10 else {*CLAIMS, "none"})


def tally(red, blue, **more):
    return RoundSummary(red, blue, 0, 0, 0, 0)._replace(**more)


@pytest.mark.parametrize(
    ("summary", "message"),
    [
        (tally(8, 4), "bell-close"),
        (tally(4, 10), "bell-close"),
        (tally(4, 11), "bell-clear"),
        (tally(18, 0), "bell-clear"),
        (tally(19, 0), "bell-wide"),
        (tally(12, 0, red_deductions=1), "bell-points"),
        (tally(5, 5, blue_deductions=1), "bell-points"),
        (tally(20, 5, red_times_down=1), "bell-knockdown"),
    ],
)
def test_the_bell_follows_the_chart(summary, message):
    assert bell_cue(summary, simulator("revised").pack).message == message
