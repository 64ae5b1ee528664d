import re
from itertools import product

import pytest

from tests.engine.bout.ringside import pair, varied_bouts
from titlebout_engine import EDITIONS, Adjudicator, Card, Job, Refusal, Simulator, read_languages
from titlebout_engine.bout.commentary.cues import cue
from titlebout_engine.bout.commentary.languages import SHIPPED_LANGUAGES
from titlebout_engine.bout.commentary.problems import catalogue_problems
from titlebout_engine.checks import Knockout


def test_both_catalogues_have_the_same_messages_and_variables():
    (_, english), (_, spanish) = texts = SHIPPED_LANGUAGES.texts("es")
    assert re.findall(r"(?m)^(\S+) =", english) == re.findall(r"(?m)^(\S+) =", spanish)
    assert not list(catalogue_problems(texts))
    assert not list(catalogue_problems([texts[0], texts[0]]))


@pytest.mark.parametrize("edition", EDITIONS)
def test_only_the_words_differ_by_language_and_none_by_round(edition):
    for seed, (ring, asked) in enumerate(varied_bouts(edition, 12)):
        en, es = (ring.bout(*asked, seed=seed, events=True, language=x) for x in ("en", "es"))
        for one, other in zip(en.events, es.events, strict=True):
            assert one._replace(commentary=other.commentary) == other != one
            faults = r"\.\.|\?\?\?|[{}]|  | [,.]|will beat|no mistake"
            assert not re.search(faults, one.commentary + other.commentary)
        for number in range(2, es.round + 1):
            part = ring.bout(
                *asked, seed=seed, events_from_round=number, through_round=number, language="es"
            )
            told = [[e for e in bout.events if e.round == number] for bout in (part, es)]
            assert told[0] == told[1]


def test_a_folder_adds_a_language_with_english_for_the_rest(tmp_path):
    (tmp_path / "fr.ftl").write_bytes("\ufefffirst-round =\r\n    Début.\r\n".encode())
    ring = Simulator(languages=read_languages(tmp_path))
    fr, en = (ring.bout(*pair(1), seed=1, events=True, language=x) for x in ("fr-CA", "en"))
    assert "Début." in [event.commentary for event in fr.events]
    assert (fr.language, fr.sentence) == ("fr", en.sentence)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("miss = { $me", "is not valid Fluent"),
        ("mis = x", "no event has the message mis"),
        ("miss = { $count }", r"unknown variable \$count"),
        ("miss = { -x }", "unknown message -x"),
        ("miss = { x }\nx = { miss }", "refers to itself"),
        ("lull = again", "stands twice"),
        ("hits-with =\n    lands\n    throws", "hits-with is a part of another message"),
        ("miss = Oh! { slip }", "slip is a part of another message"),
        ("miss = { NUMBER($me) }", "NUMBER that fails: it takes a number"),
        ('count = { NUMBER($count, type: "roman") }', "NUMBER that fails: type must be"),
        ("count = { NUMBER($count, digits: 2) }", "NUMBER that fails.*digits"),
        ('count = { NUMBER($count, style: "currency") }', "NUMBER that fails: currency"),
        ("count = { DATETIME($count) }", "unknown function DATETIME"),
        ("count = { $count ->\n [two] a\n *[other] b\n}", r"never choose \[two"),
        ("punch = { $punch ->\n [jabb] a\n *[other] b\n}", r"never choose \[jabb"),
        ("miss = { $me ->\n [Ana] a\n *[other] b\n}", r"never choose \[Ana"),
        ("-who = { $me }\nmiss = { -who }", r"uses \$me, which its term is not given"),
        ("miss = { -who(1) }\n-who = x", "argument without a name"),
        ("miss = { -who.age ->\n *[old] a\n}\n-who = x", "unknown message -who.age"),
        pytest.param(
            "count = { $count ->\n [7] " + "Up at seven.\n  " * 200 + "\n *[other] Up.\n}",
            "2500 characters",
            id="long selector",
        ),
        pytest.param("a-punch = " + "x" * 2501, "2500 characters", id="long part"),
        pytest.param("miss =" + "\n  { $me } misses." * 501, "more pieces", id="many pieces"),
    ],
)
def test_a_fault_has_its_file_and_line(tmp_path, text, fault):
    (tmp_path / "en.ftl").write_text(f"lull = Calm.\n{text}\n")
    with pytest.raises(Refusal, match=f"en.ftl: line 2.*{fault}"):
        read_languages(tmp_path)


def say(folder, files, language, asked):
    for tag, text in files.items():
        (folder / f"{tag}.ftl").write_text(text, encoding="utf-8")
    return read_languages(folder).catalogue(language, Job()).say(asked, ("Red", "Blue"))


def test_ordinals_are_those_of_the_language(tmp_path):
    endings = "[one] st\n [two] nd\n [few] rd\n *[other] th"
    text = f'round-start = {{ $round }}{{ NUMBER($round, type: "ordinal") ->\n {endings}\n}}'
    (tmp_path / "en.ftl").write_text(text)
    catalogue = read_languages(tmp_path).catalogue("en", Job())
    said = [catalogue.phrasings(cue("round-start", round=n))[0] for n in (1, 2, 3, 4, 11, 21)]
    assert said == ["1st", "2nd", "3rd", "4th", "11th", "21st"]


@pytest.mark.parametrize(
    ("language", "points", "said"),
    [("ja", 1, "1 point to"), ("fr", 0, "0 points to"), ("ru", 21, "21 points to")],
)
@pytest.mark.parametrize("own", ["lull = x", "bell-even = { tally }"])
def test_english_that_stands_in_keeps_its_plurals(tmp_path, own, language, points, said):
    asked = cue("bell-even", mine=points, theirs=points)
    assert said in say(tmp_path, {language: own}, language, asked)


@pytest.mark.parametrize(("language", "said"), [("fr", "un"), ("pt", "un"), ("pt-PT", "des")])
def test_a_part_keeps_its_plurals_in_an_english_line(tmp_path, language, said):
    files = {language: "tally = { $mine ->\n [one] un\n *[other] des\n}"}
    assert say(tmp_path, files, language, cue("bell-even", mine=0, theirs=0)).endswith(f" {said}.")


def test_terms_with_arguments_and_attributes_are_accepted(tmp_path):
    text = """
-ring = { $case ->
        [of] ring's { $more }
       *[plain] ring
    }
    .size = big
miss = { -ring.size ->
        [big] { -ring }, { -ring(case: "of", more: "edge") }
       *[small] no
    }
"""
    assert say(tmp_path, {"en": text}, "en", cue("miss")) == "ring, ring's edge"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_line_end_parts_the_phrasings(tmp_path, line_end):
    text = line_end.join(["# Ours", "lull =", "    Calm.", "    Quiet."])
    (tmp_path / "en.ftl").write_bytes(text.encode())
    catalogue = read_languages(tmp_path).catalogue("en", Job())
    assert catalogue.phrasings(cue("lull")) == ("Calm.", "Quiet.")


@pytest.mark.parametrize("text", ["", "# To do\n"])
def test_a_file_without_a_message_is_refused(tmp_path, text):
    (tmp_path / "fr.ftl").write_text(text)
    with pytest.raises(Refusal, match=r"fr\.ftl: line 1.*has no message"):
        read_languages(tmp_path)


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_knockout_ruling_speaks_of_the_count_and_not_of_a_punch(edition):
    rules = Adjudicator(edition)
    for ko, d20 in product((0, 5, 10), range(1, 21)):
        for step in rules.resolve(Knockout(ko, 10), cards=[Card(d20=d20)], seed=d20).steps:
            assert not re.search(r"\bpunch\b|wobble|hurt", step.text)
