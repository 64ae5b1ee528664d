import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

from titlebout.v1 import tournament_service_pb2 as pb
from titlebout.v1.checks_pb2 import WINNER_BLUE
from titlebout_cli import reports
from titlebout_cli.saves.destination import replacing
from titlebout_cli.wording import printable
from titlebout_engine import Job, rosters
from titlebout_server.codec.cards import entry_message
from titlebout_server.handlers.registry import Handlers
from titlebout_server.settings import Content, Limits

NAMES = [
    "a|b \\| c\\",
    "<script>x</script><img src=x>",
    "**b** _i_ ~~s~~ [l](u) &amp; #",
    "two\n```\nlines `c`",
    "مُحَمَّد علي",
    "\u202eevil",
    "</svg> ````",
    "www.example.com",
]
OWN_TAGS = {"html", "meta", "style", "title", "h1", "h2", "p", "div", "bdi", "pre", "code"}
OWN_TAGS |= {"table", "thead", "tbody", "tr", "th", "td", "svg", "rect", "text", "path"}


def report_of(format, names=NAMES, nicknames=(), **settings):
    entrants = [entry_message(entry) for entry in rosters.sample_roster().entries[: len(names)]]
    for entrant, name in zip(entrants, names, strict=True):
        entrant.fighter.name = name
    for entrant, nickname in zip(entrants, nicknames, strict=False):
        entrant.fighter.nickname = nickname
    asked = pb.Tournament(format=f"TOURNAMENT_FORMAT_{format}", seed=3, **settings)
    asked.entrants.extend(entrants)
    request = pb.RunTournamentRequest(tournament=asked)
    updates = list(Handlers(Limits(), content=Content()).stream("RunTournament", request, Job()))
    matches, standings, bouts = (
        [each for update in updates for each in getattr(getattr(update, part), part)]
        for part in ("matches", "standings", "bouts")
    )
    start, summary = updates[0].start, updates[-1].summary
    return reports.Report(asked, start, matches, standings, summary, bouts=bouts)


@pytest.fixture(params=["page.md", "page.html"])
def published(request, tmp_path):
    """A report's page, as the HTML that a reader gets."""

    def publish(report):
        with replacing() as begin:
            reports.write_report(path := tmp_path / request.param, report, begin)
        text = path.read_text("utf-8")
        return MarkdownIt("js-default", {"html": True}).render(text) if ".md" in path.name else text

    return publish


def text_of(html):
    return unescape(re.sub("<[^>]*>", "", html)).strip()


def tables(html):
    """The rows of each part, by its heading."""
    parts = re.findall("<h2>(.*?)</h2>(.*?)(?=<h2>|$)", html, re.DOTALL)
    return {
        text_of(title): [
            [text_of(cell) for cell in re.findall("<td.*?</td>", row)]
            for row in part.split("<tr>")[2:]
        ]
        for title, part in parts
    }


def test_names_stay_text(published):
    report = report_of("SINGLE_ELIMINATION")
    last = report.bouts[-1]
    html = published(report._replace(titles={last.number: NAMES[1]}))
    found = tables(html)
    assert list(found) == ["Standings", "Bracket", "Results"]
    assert [row[1] for row in found["Standings"]] == [printable(s.name) for s in report.standings]
    assert set(re.findall(r"<(\w+)", html)) <= OWN_TAGS
    assert not re.search(r"<[^>]*(src|href)=|url\(|@import|\u202e", html)
    assert len(found["Results"]) == report.summary.bouts
    winner, loser = (last.blue, last.red) if last.winner == WINNER_BLUE else (last.red, last.blue)
    final = ["Final", printable(NAMES[winner]), "beat", printable(NAMES[loser])]
    assert (found["Results"][-1][1:5], found["Results"][-1][-1]) == (final, NAMES[1])


def test_namesakes_are_told_apart(published):
    report = report_of("ROUND_ROBIN", ["Al"] * 4 + ["Bo"], ["Old", "Kid", "Kid", "", "Big"])
    names = {row[1] for row in tables(published(report))["Standings"]}
    assert names == {"Al (Old)", "Al (row 3)", "Al (row 4)", "Al (row 5)", "Bo"}


def test_groups_have_their_tables(published):
    report = report_of("GROUPS", list("ABCDEFGH"))
    found = tables(published(report))
    for each in report.standings:
        row = [str(each.group_place), each.name, str(each.group_points)]
        assert found[f"Group {each.group}"][each.group_place - 1] == row


def test_a_repeated_tournament_has_odds_and_says_what_is_left_out(published):
    report = report_of("ROUND_ROBIN", list("ABC"), repeat=10)
    html = published(report._replace(bouts=report.bouts[:4]))
    assert list(tables(html)) == ["Standings", "Title odds", "Results"]
    assert tables(html)["Title odds"][0][2] == f"{report.standings[0].titles.fraction:.2%}"
    assert "the first 4 of 30 bouts" in html
