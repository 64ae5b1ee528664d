"""Calls, deductions, reactions and disqualification, for a fighter whose foul rating is C."""

import pytest

from tests.engine.bout.kernel.script import (
    BELL,
    BLUE,
    RED,
    action,
    both_editions,
    called,
    disqualification,
    events,
    fails,
    finish,
    foul_type,
    fouls,
    heavy,
    loses_point,
    lulls,
    penalised,
    play,
    reaction,
    result,
    takes,
    totals,
    waits_for,
    warned,
)
from titlebout_engine import EventKind as Kind
from titlebout_engine import (
    FoulCall,
    FoulKind,
    FoulRating,
    Method,
    RefereeType,
    SpecialAction,
    Style,
    Winner,
)

ANGRY = {"traits": ("Anger issues",)}


def calls(bout):
    return [event.outcome.call for event in events(bout, Kind.FOUL)]


@pytest.mark.parametrize(
    ("edition", "script", "call", "record"),
    [
        ("revised", fouls(RED, 40), FoulCall.NO_FOUL, (0, 0)),
        ("revised", fouls(RED, 62), FoulCall.CAUTION, (0, 0)),
        ("revised", fouls(RED, 71), FoulCall.WARNING, (1, 0)),
        ("revised", [fouls(RED, 72), reaction(RED, 80)], FoulCall.DEDUCTION, (0, 1)),
        ("classic", fouls(RED, 62), FoulCall.CAUTION, (0, 0)),
        ("classic", [fouls(RED, 74), foul_type(RED, 1)], FoulCall.WARNING, (1, 0)),
        (
            "classic",
            [fouls(RED, 75), foul_type(RED, 1), reaction(RED, 70)],
            FoulCall.DEDUCTION,
            (0, 1),
        ),
    ],
)
def test_the_call_goes_on_the_foulers_record(edition, script, call, record):
    bout = play(edition, script, blue={"foul": FoulRating.E})
    assert (calls(bout), (bout.red.warnings, bout.red.deductions)) == ([call], record)
    assert (bout.blue.warnings, bout.blue.deductions) == (0, 0)
    assert waits_for(bout) == (Kind.CONTROL, RED)


@pytest.mark.parametrize(
    ("setup", "revised", "classic"),
    [
        ({"referee": RefereeType.STRICT}, 58, 61),
        ({"referee": RefereeType.LENIENT}, 68, 65),
        ({"referee": RefereeType.VERY_LENIENT}, 73, 66),
        ({"year": 1945}, 73, 73),
        ({"year": 1958}, 68, 68),
        ({"year": 1959}, 63, 63),
        ({"red": ANGRY}, 53, 53),
        ({"blue": ANGRY}, 63, 63),
        ({"red": {"foul": FoulRating.A}}, 67, 67),
    ],
)
@both_editions
def test_what_moves_the_lowest_roll_that_draws_a_warning(edition, setup, revised, classic):
    caution = {"revised": fouls(RED, revised - 1), "classic": fouls(RED, classic - 1)}
    bout = play(edition, caution, called(RED, revised, classic, kind=61), **setup)
    assert calls(bout) == [FoulCall.CAUTION, FoulCall.WARNING]


@pytest.mark.parametrize(
    ("edition", "earlier", "warnings"), [("classic", 2, 2), ("classic", 3, 4), ("revised", 3, 3)]
)
def test_three_earlier_warnings_add_five_in_classic(edition, earlier, warnings):
    named = foul_type(RED, 61) if warnings > earlier else []
    bout = play(edition, [warned(RED)] * earlier, BELL, fouls(RED, 58), named)
    assert bout.red.warnings == warnings


@pytest.mark.parametrize(
    ("year", "kind"), [(1969, FoulKind.EYE_GOUGING), (1970, FoulKind.SHOULDER)]
)
def test_the_year_names_revised_worst_foul(year, kind):
    assert events(play("revised", fouls(RED, 80), year=year), Kind.FOUL)[0].outcome.kind is kind


@pytest.mark.parametrize(
    ("style", "kind"), [(Style.SLUGGER, FoulKind.LOW_BLOW), (Style.BOXER, FoulKind.RABBIT_PUNCH)]
)
def test_classic_names_the_foul_by_style(style, kind):
    bout = play("classic", fouls(RED, 63), foul_type(RED, 40), red={"style": style})
    assert events(bout, Kind.FOUL_TYPE)[0].outcome.kind is kind


@pytest.mark.parametrize(
    ("edition", "referee", "allowed", "out"),
    [
        ("revised", RefereeType.STRICT, 2, 56),
        ("revised", RefereeType.NORMAL, 3, 61),
        ("revised", RefereeType.LENIENT, 4, 66),
        ("revised", RefereeType.VERY_LENIENT, 5, 71),
        ("classic", RefereeType.STRICT, 2, 70),
        ("classic", RefereeType.NORMAL, 3, 72),
        ("classic", RefereeType.LENIENT, 4, 75),
        ("classic", RefereeType.VERY_LENIENT, 5, 78),
    ],
)
def test_each_deduction_past_the_allowance_may_disqualify(edition, referee, allowed, out):
    spared = [penalised(RED), disqualification(RED, out - 1), reaction(RED, 1)]
    script = [[loses_point(RED)] * allowed, BELL, spared, penalised(RED)]
    bout = finish(edition, script, disqualification(RED, out), referee=referee, red=ANGRY)
    assert result(bout) == (Winner.BLUE, Method.DISQUALIFICATION, 2)


@pytest.mark.parametrize(
    ("edition", "outburst", "deductions"),
    [
        ("revised", reaction(RED, 77), 3),
        ("revised", reaction(RED, 78), 4),
        ("classic", [reaction(RED, 71), reaction(RED, 75)], 3),
        ("classic", [reaction(RED, 75), reaction(RED, 76)], 4),
        ("classic", [reaction(RED, 76), reaction(RED, 78)], 3),
    ],
)
def test_a_reactions_extra_point_sets_off_no_check(edition, outburst, deductions):
    bout = play(edition, [loses_point(RED)] * 2, penalised(RED), outburst, BELL)
    assert (bout.red.deductions, totals(bout)) == (deductions, [(10 - deductions, 10)] * 3)


def test_an_extra_point_counts_toward_the_allowance():
    outburst = [penalised(RED), reaction(RED, 75), reaction(RED, 76)]
    bout = play("classic", outburst, loses_point(RED), penalised(RED))
    assert waits_for(bout) == (Kind.DISQUALIFICATION_CHECK, RED)


@pytest.mark.parametrize(
    ("edition", "outburst"),
    [("revised", reaction(BLUE, 77)), ("classic", [reaction(BLUE, 76), reaction(BLUE, 79)])],
)
def test_a_reaction_can_disqualify_before_a_butts_cut(edition, outburst):
    butt = [called(BLUE, 73, 80, kind=41), disqualification(BLUE, 1), outburst]
    bout = finish(edition, fails(RED), [loses_point(BLUE)] * 3, butt)
    assert result(bout) == (Winner.RED, Method.DISQUALIFICATION, 1)


@both_editions
def test_reactions_can_be_turned_off(edition):
    bout = play(edition, penalised(RED), reactions=False)
    assert (bout.red.deductions, waits_for(bout)) == (1, (Kind.CONTROL, RED))


def test_a_caution_about_the_head_cuts_nobody():
    assert waits_for(play("revised", fouls(RED, 59))) == (Kind.CONTROL, RED)


@both_editions
@pytest.mark.parametrize(
    ("ignored", "before", "next_up"),
    [
        (False, [], Kind.FOUL),
        (True, [], Kind.ACTION),
        (True, [lulls(RED, 6), takes(RED)], Kind.FOUL),
    ],
)
def test_fouls_can_be_ignored_during_killer_instinct(edition, ignored, before, next_up):
    script = [heavy(RED, 15), before, action(RED, SpecialAction.FOUL)]
    setup = {"red": {"killer_instinct": 6}, "ignore_fouls_in_killer_instinct": ignored}
    assert waits_for(play(edition, script, **setup)) == (next_up, RED)
