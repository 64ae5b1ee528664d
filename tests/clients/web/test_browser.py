"""The demo page in headless Chromium. What it shows is compared with the answers of gRPC."""

import csv
import urllib.error
import urllib.request

import grpc
import pytest
from google.protobuf.json_format import ParseDict

from load.harness.launch import running_server
from load.harness.sample_files import as_xlsx, sample_rows
from tests.clients.web.node import toolbox
from titlebout.v1 import adjudication_pb2 as adjudication
from titlebout.v1 import bout_service_pb2 as bout_service
from titlebout.v1 import bouts_pb2, checks_pb2, ring_pb2
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub

PHONE, DESKTOP = 360, 1200
TOP_SEED = 2**64 - 1
MARKUP = '<img src=x onerror="alert(1)">' + "W" * 30
KINDS = adjudication.Check.DESCRIPTOR.oneofs_by_name["kind"].fields
REFUSED, CUT_OFF = ("status of 400",), ("ERR_FAILED",)
UNTOLD = (bouts_pb2.EVENT_KIND_CONTROL, bouts_pb2.EVENT_KIND_NO_CONTROL)


@pytest.fixture(scope="module")
def demo(server, tmp_path_factory):
    """Its first fighter's name is markup, and pages of the plain server may call it."""
    sample = toolbox.ROOT / "engine/titlebout_engine/rosters/samples/roster.csv"
    rows = list(csv.reader(sample.read_text(encoding="utf-8").splitlines()))
    rows[1][:2] = MARKUP, "</option><img src=y>"
    rows[2][rows[0].index("Special")] = "Southpaw"
    roster = tmp_path_factory.mktemp("roster") / "roster.csv"
    with roster.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    flags = "--demo", "--roster", str(roster), "--cors-origins", f"http://{server.http_address}"
    with running_server(*flags, bouts=True) as started:
        yield started


@pytest.fixture(scope="module")
def bouts(demo):
    with grpc.insecure_channel(demo.address) as channel:
        yield BoutServiceStub(channel)


@pytest.fixture
def browse(demo, browser):
    def visiting(visit, *, url=None, width=PHONE, motion="no-preference", expect=(), **given):
        report = browser(
            url=url or f"http://{demo.http_address}/",
            visit=visit,
            width=width,
            reducedMotion=motion,
            given=given,
        )
        assert [text for text in report["problems"] if not any(e in text for e in expect)] == []
        return report["seen"]

    return visiting


def pairing(seed, edition="", blue="row:3"):
    return {"red_name": "row:2", "blue_name": blue, "seed": seed, "options": {"edition": edition}}


def fought(bouts, **request):
    return bouts.SimulateBout(bout_service.SimulateBoutRequest(events=True, **request)).bout


def assert_shows_through(shown, bout, last_round):
    def score(judged):
        return f"{judged.red}\N{EN DASH}{judged.blue}"

    told = [e.commentary for e in bout.events if e.round <= last_round and e.kind not in UNTOLD]
    by_round = list(zip(*(card.rounds for card in bout.scorecards), strict=True))
    summary = bout.rounds[last_round - 1]
    assert shown["commentary"] == told
    assert shown["scores"] == [list(map(score, scores)) for scores in by_round[:last_round]]
    assert shown["points"] == [summary.red_points, summary.blue_points]
    assert shown["clock"][0] == f"Round {last_round} of 12"
    assert shown["overflow"] <= 0
    assert (shown["standing"] == bout.sentence) == (last_round == bout.round)
    if last_round == bout.round:
        assert shown["totals"] == list(map(score, bout.scorecards))
        assert shown["clock"][1] == "{}:{:02}".format(*divmod(bout.elapsed_seconds, 60))


def test_a_bout_unfolds_and_obeys_its_buttons(browse, bouts):
    seen = browse("watchBout", width=DESKTOP, edition=1, seed="1")
    request = pairing(1, "classic")
    bout = fought(bouts, **request)
    assert seen["start"]["clock"] == ["Round 1 of 12", "0:00"]
    assert seen["playing"]["clock"][1] != "0:00"
    assert seen["playing"]["scores"] == []
    assert seen["paused"] == {**seen["playing"], "button": "Play"}
    assert_shows_through(seen["firstRound"], bout, 1)
    assert_shows_through(seen["secondRound"], bout, 2)
    assert seen["resumed"]["clock"][0] == "Round 3 of 12"
    assert_shows_through(seen["end"], bout, bout.round)

    odds = bouts.SimulateMatchup(bout_service.SimulateMatchupRequest(bouts=10_000, **request))
    shares = [
        odds.matchup.red_wins.fraction,
        odds.matchup.blue_wins.fraction,
        odds.matchup.draws.fraction,
    ]
    shown = [float(text.removesuffix("%")) / 100 for text in seen["end"]["odds"][:3]]
    assert shown == pytest.approx(shares, abs=0.00051)


def test_reduced_motion_waits_for_the_reader_and_every_seed_is_kept(browse, bouts):
    early = next(seed for seed in range(100) if fought(bouts, **pairing(seed)).round < 12)
    seeds = [0, TOP_SEED, early]
    *seen, unseeded = browse("skipBouts", motion="reduce", seeds=[*map(str, seeds), ""])
    picked = int(unseeded["end"]["source"].partition(".")[0].split()[-1])
    for seed, shown in zip([*seeds, picked], [*seen, unseeded], strict=True):
        bout = fought(bouts, **pairing(seed))
        [traits_are_off] = bout.notes
        assert shown["end"]["source"] == f"Edition revised, seed {seed}. {traits_are_off}"
        assert_shows_through(shown["start"], bout, 1)
        assert_shows_through(shown["end"], bout, bout.round)


def test_a_name_that_is_markup_stays_text(browse):
    [bout] = browse("skipBouts", seeds=["1"])
    assert bout["end"]["names"][0] == MARKUP
    assert any(MARKUP in line for line in bout["end"]["commentary"])
    assert bout["end"]["images"] == 0
    assert bout["end"]["overflow"] <= 0


def drawn(chart, steps):
    """Each cell as its column, row and text, and those of them that the steps read."""
    read = [(step.column, step.band) for step in steps if step.chart == chart.id]
    cells, lit = [], []
    for position, column in enumerate(chart.columns):
        for cell in column.cells:
            low, high = cell.band.low, cell.band.high
            text = f"{low}" if low == high else f"{low}\N{EN DASH}{high}"
            text = (text if cell.band.HasField("high") else f"{low}+") + "†" * cell.corrected
            cells.append([position, cell.row_index, text])
            if (column.id, cell.band) in read:
                lit.append(cells[-1])
    return {"title": chart.title, "cells": sorted(cells), "lit": sorted(lit), "inSight": True}


@pytest.mark.parametrize(("index", "edition"), list(enumerate(["revised", "classic", "realistic"])))
def test_every_check_shows_its_ruling_odds_and_charts(browse, stub, index, edition):
    tried = browse("tryEveryCheck", edition=index, seed=str(TOP_SEED))
    unlit = []
    for kind, shown in zip(KINDS, tried, strict=True):
        check = ParseDict(shown["check"], adjudication.Check())
        assert (check.WhichOneof("kind"), check.edition) == (kind.name, edition)
        assert check.seed == TOP_SEED or check.manual
        offered = set(shown["check"][kind.json_name]) | ({"year"} if kind.name == "foul" else set())
        assert offered == {field.json_name for field in kind.message_type.fields}

        ruling = stub.Resolve(adjudication.ResolveRequest(check=check)).ruling
        odds = stub.GetOdds(adjudication.GetOddsRequest(check=check))
        assert (shown["sentence"], shown["error"], shown["happened"]) == (ruling.sentence, "", 1)
        assert shown["odds"] == [f"{each.numerator}/{odds.denominator}" for each in odds.outcomes]
        charts = [
            stub.GetChart(adjudication.GetChartRequest(edition=edition, chart=name)).chart
            for name in dict.fromkeys(step.chart for step in ruling.steps)
        ]
        assert [
            {**chart, "cells": sorted(chart["cells"]), "lit": sorted(chart["lit"])}
            for chart in shown["charts"]
        ] == [drawn(chart, ruling.steps) for chart in charts], kind.name
        assert shown["overflow"] <= 0, kind.name
        if not any(chart["lit"] for chart in shown["charts"]):
            unlit.append(kind.name)
    assert unlit == ["decision"]


def test_the_forms_offer_every_value_that_their_checks_take(browse):
    enums = (
        ring_pb2.RefereeType,
        ring_pb2.RefereeQuality,
        ring_pb2.DoctorReputation,
        ring_pb2.CornerQuality,
        checks_pb2.ButtParty,
        checks_pb2.RefereePurpose,
        checks_pb2.Situation,
        ring_pb2.Tactic,
        ring_pb2.RefereeStoppage,
        ring_pb2.FoulRating,
        ring_pb2.Style,
        checks_pb2.BodyInjury,
    )
    offered = {
        name
        for value in browse("readEveryChoice")
        for name in (value.values() if isinstance(value, dict) else [value])
    }
    named = {name for enum in enums for name, number in enum.items() if number}
    assert offered == named - {"TACTIC_COMPUTER"} | {"BODY_INJURY_UNSPECIFIED"}


def test_the_keyboard_alone_is_enough(browse, bouts, stub):
    seen = browse("useKeyboard", seed="7")
    bout = fought(bouts, **pairing(7, blue="row:4"))
    assert_shows_through(seen["bout"], bout, bout.round)
    assert seen["focusAtEnd"] == "Skip to the end"
    assert set(seen["outlines"]) == {"solid"}
    check = adjudication.Check(seed=7, knockout={"fighter": bout.setup.red})
    ruling = stub.Resolve(adjudication.ResolveRequest(check=check)).ruling
    assert seen["ruling"]["sentence"] == ruling.sentence


def test_errors_are_readable_and_leave_the_bout_on_screen(browse):
    seen = browse("makeMistakes", expect=("status of 400", "ERR_INTERNET_DISCONNECTED"))
    assert [bool(check["sentence"]) for check in seen["checks"]] == [True, False, True]
    assert [bool(check["error"]) for check in seen["checks"]] == [False, True, False]
    assert seen["checks"][1]["error"].startswith("The counts taken in this round: is 12")
    good, bad, good_again = seen["bouts"]
    assert bad["error"] == "Seed: is '<img src=x>'; must be a whole number from 0 to 2^64 - 1"
    assert (bad["visible"], bad["images"]) == (True, 0)
    assert good["visible"]
    assert good_again == good
    assert seen["offline"]["visible"]
    assert seen["offline"]["error"] == "The server cannot be reached.Try again"
    assert seen["offline"]["commentary"][0] == good["commentary"][0]


def test_checks_work_on_a_server_without_bouts(browse):
    with running_server("--demo") as checks_only:
        url = f"http://{checks_only.http_address}/"
        seen = browse("drawDoctor", url=url, expect=("status of 404",))
    assert not seen["bout"]["offered"]
    assert len(seen["ruling"]["charts"][0]["lit"]) == 1


@pytest.mark.parametrize("edition", ["revised", "classic"])
def test_typed_ratings_and_two_cards_work_without_bouts(browse, stub, edition):
    def ruled(kd1, d20):
        inputs = {"fighter": {"ratings": {"kd1": kd1}}, "puncher": {"ratings": {"kp": 7}}}
        cards = [{"d20": d20}, {"rn": 5, "d20": 5}]
        check = adjudication.Check(edition=edition, knockdown=inputs, cards=cards)
        return stub.Resolve(adjudication.ResolveRequest(check=check)).ruling

    cells = ((kd1, d20) for kd1 in range(11) for d20 in range(1, 21))
    kd1, d20 = next(c for c in cells if sum(s.HasField("card") for s in ruled(*c).steps) == 2)
    with running_server("--demo") as checks_only:
        given = {"edition": edition.title(), "kd1": kd1, "d20": d20, "rn": 5}
        url = f"http://{checks_only.http_address}/"
        seen = browse("turnCards", url=url, expect=("status of 40",), **given)
    wrong, asked, ruling = seen["said"]
    assert wrong["error"] == "The struck fighter's KD1: is 30; must be 0-10"
    assert seen["marked"] == "30"
    assert asked["sentence"].startswith("Turn a second card, and type its ")
    assert ruling["sentence"] == ruled(kd1, d20).sentence


def test_a_follow_up_keeps_the_fighter_but_not_the_roll(browse):
    seen = browse("followUp", seed="7", expect=("status of 400",))
    first, second = seen["checks"]
    assert second["knockout"]["fighter"] == first["knockdown"]["fighter"]
    assert (first["seed"], second.get("seed"), second["cards"]) == ("7", None, [])
    assert seen["seed"] == ""
    assert seen["ruling"]["sentence"].startswith("Turn a card, and type its d20")


def test_a_follow_up_waits_for_its_turn_and_asks_for_what_it_lacks(browse):
    down, _, up, asked, recovered, mistyped = browse("followEveryUp", expect=("status of 400",))
    assert down["offered"] == ["Next: Knockout", "Next: Distress"]
    assert up["offered"] == ["Next: Recovery", "Next: Distress"]
    assert asked["sentence"].startswith("Fill in “The counts taken in this round” and ")
    assert (asked["error"], recovered["offered"]) == ("", ["Next: Distress"])
    assert mistyped["error"].endswith("must be a whole number")


def test_a_coached_bout_outlasts_a_reload_and_a_silent_server(browse, bouts):
    roster = toolbox.ROOT / "engine/titlebout_engine/rosters/samples/roster.csv"
    seen = browse("coach", motion="reduce", roster=str(roster), expect=("ERR_FAILED",))
    red, blue = bouts.ParseRoster(
        bout_service.ParseRosterRequest(content=roster.read_bytes())
    ).fighters[:2]
    orders = [{"round": number, "red_tactic": "TACTIC_OUTSIDE"} for number in (1, 2)]
    rules = {"seed": 1, "through_round": 2, "options": {"blue_tactic": "TACTIC_COMPUTER"}}
    bout = fought(bouts, red=red.fighter, blue=blue.fighter, orders=orders, **rules)
    told = [event.commentary for event in bout.events if event.kind not in UNTOLD]
    assert [seen[when]["commentary"] for when in ("before", "reloaded", "late")] == [told] * 3
    assert seen["dots"] == 3
    assert -1 <= seen["boardTop"] < 300
    assert seen["late"]["error"].startswith("The server gave no answer in 60 seconds.")


def test_the_documented_fetch_works_only_from_a_listed_origin(browse, demo, server):
    def run_example(page, callee, *expect):
        code, printed = toolbox.documented_example("With fetch", callee.http_address)
        url = f"http://{page.http_address}/healthz"
        expect = (callee.http_address, "status of 404", *expect)
        return browse("runScript", url=url, code=code, expect=expect), printed

    logged, printed = run_example(server, demo)
    assert logged == printed
    assert run_example(demo, server, "ERR_FAILED")[0] == ["TypeError"]


@pytest.mark.parametrize("path", ["/", "/index.html", "/main.js"])
def test_the_page_is_served_only_on_request(server, demo, path):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://{demo.http_address}{path}") as reply:
        assert reply.status == 200
    with pytest.raises(urllib.error.HTTPError, match="404"):
        direct.open(f"http://{server.http_address}{path}")


def test_namesakes_a_turned_phone_and_a_late_reply(browse):
    seen = browse("usePhone")
    assert [name.split()[-1] for name in seen["odds"]] == ["red", "blue"]
    assert seen["scorecards"] == seen["odds"]
    assert seen["percents"] == ["0.0%", "<0.1%", ">99.9%", "100.0%"]
    assert seen["language"] == "en"
    assert seen["unread"] <= 1
    assert seen["rulingBelowScreen"] <= 0
    for late in seen["late"]:
        assert (late["sentence"], late["error"], late["charts"]) == ("", "", [])


def test_only_roll_rolls_and_its_ruling_stays(browse):
    seen = browse("neverAskToRoll", expect=REFUSED)
    for asked in (seen["recovery"], seen["doctor"]):
        assert asked["sentence"].startswith("Turn a card, and type its ")
        assert not asked["isRuled"]
    assert all(sent["check"]["manual"] and "seed" not in sent["check"] for sent in seen["unasked"])
    assert seen["rolled"]["isRuled"]
    # After a second press, Resolve and a reload. Only the reload asks again, for the same roll.
    assert seen["later"] == [seen["rolled"]] * 3
    assert [sent["check"]["seed"] for sent in seen["rolls"]] == ["5", "5"]


def test_a_changed_check_drops_its_ruling_and_second_card(browse, stub, bouts):
    def turns_two(card, d20):
        cards = [{"d20": d20}, {"rn": 5, "d20": 5}]
        check = adjudication.Check(knockdown={"fighter": card}, cards=cards)
        steps = stub.Resolve(adjudication.ResolveRequest(check=check)).ruling.steps
        return sum(step.HasField("card") for step in steps) == 2

    card = bouts.ListFighters(bout_service.ListFightersRequest()).fighters[-1].fighter
    d20 = next(d20 for d20 in range(1, 21) if turns_two(card, d20))
    for seen in browse("changeTheCheck", fighter=card.name, d20=str(d20), expect=REFUSED).values():
        before, after = seen["before"], seen["after"]
        assert before["isRuled"]
        assert (after["sentence"], after["isRuled"], after["offered"]) == ("", False, [])
        [second_card] = before["fields"].keys() - after["fields"].keys()
        assert second_card.startswith("Your second card")


def test_ratings_and_follow_ups_stay_with_their_fighter(browse):
    seen = browse("changeTheFighter", expect=REFUSED)
    ratings = [seen[who]["fields"]["The fighter's KO rating"] for who in ("same", "other")]
    assert ratings == ["7", ""]
    assert seen["kept"]["offered"] == ["Next: Recovery", "Next: Distress"]
    assert seen["reloaded"] == seen["kept"]
    assert seen["dropped"]["offered"] == ["Next: Recovery"]


def test_a_workbook_offers_its_sheets_and_all_outlasts_the_tab(browse, bouts, tmp_path):
    head, *rows = sample_rows()
    light = [list(row) for row in rows[:3]]
    light[2][head.index("Style")], light[2][head.index("Special")] = "E", "Southpow"
    workbook, nonsense = tmp_path / "club.xlsx", tmp_path / "list.csv"
    workbook.write_bytes(as_xlsx(Heavy=[head, *rows], Notes=[["Phone"]], Light=[head, *light]))
    nonsense.write_text("milk,eggs\n")
    seen = browse("loadWorkbook", workbook=str(workbook), nonsense=str(nonsense))
    request = bout_service.ParseRosterRequest(content=workbook.read_bytes(), sheet="Light")
    parsed = bouts.ParseRoster(request)

    assert seen["asked"]["sheets"] == ["Heavy", "Light"]
    assert seen["refused"]["rosterError"].startswith("Nothing was loaded.")
    name, _, *warnings = seen["refused"]["roster"]
    assert name == "Roster in use: club.xlsx, sheet Light. Fighters: 3."
    assert warnings
    assert [line.partition(": ")[2] for line in warnings] == [w.message for w in parsed.warnings]
    assert seen["before"]["order"] == ["TACTIC_COVER_UP", "Slugger"]
    for kept in ("form", "roster", "order", "buttons", "chance"):
        assert seen["reloaded"][kept] == seen["reopened"][kept] == seen["before"][kept]
    sent, _resumed = seen["sent"]
    assert ParseDict(sent, bout_service.SimulateBoutRequest()).red == parsed.fighters[2].fighter
    assert seen["putAway"]["roster"] == ["Roster in use: the server's. Fighters: 16."]


def test_trying_again_sends_what_is_shown(browse):
    seen = browse("tryAgain", motion="reduce", expect=CUT_OFF)
    _, started, *rounds = seen["sent"]
    assert started["options"]["redTactic"] == "TACTIC_COMPUTER"
    orders = [sent["orders"][0] for sent in rounds]
    assert [order.get("blueTactic") or order["retires"] for order in orders] == [
        "TACTIC_INSIDE",
        "TACTIC_OUTSIDE",
        "SIDE_BLUE",
        "TACTIC_KNOCKOUT",
    ]
    assert (seen["failed"]["chance"], seen["failed"]["odds"]) == ("not known", [])
    assert seen["mended"]["chance"] == seen["mended"]["odds"][1]


def test_a_double_press_acts_once_and_a_loss_is_asked_about(browse):
    seen = browse("pressTwice")
    assert "Skip the round" in seen["fought"]["buttons"]
    assert seen["skipped"]["buttons"] == ["Fight round 2", "Retire"]
    assert len(seen["unasked"]) == 1
    for asked, declined in (seen["Fight"], seen["Retire"]):
        assert asked["question"].endswith("?")
        assert declined == seen["skipped"]
    assert "Fight round 2" not in seen["retired"]["buttons"]
    assert (seen["next"]["question"], seen["next"]["buttons"]) == (None, ["Fight round 1"])


def test_tabs_share_one_game_which_no_failure_loses(browse):
    seen = browse("useTwoTabs", motion="reduce", expect=CUT_OFF)
    assert seen["interrupted"]["buttons"][0] == "Fight round 2"
    assert seen["interrupted"]["order"] == ["TACTIC_INSIDE"]
    first, second = seen["both"]
    assert first == second
    assert seen["unresumed"]["question"].startswith("Give up the bout")


def test_the_page_works_without_storage_and_says_so(browse):
    seen = browse("playWithoutStorage", motion="reduce")
    assert seen["question"].startswith("Give up the bout")
    assert "a reload will lose" in seen["warning"]


def test_each_order_has_the_cost_and_gain_of_its_edition(browse):
    revised, realistic = browse("readTactics", editions=["Revised", "Realistic"])
    inside = [
        "Inside Get close, and wear the opponent down.",
        "Cost: defense +6, endurance -2.",
        "Gain: opponent's power -1, opponent's endurance -14.",
        "Against outside: control +1, punches landed +2.",
        "Against cover up: punches landed +6.",
    ]
    inside = [line.replace("-", "\N{MINUS SIGN}") for line in inside]
    assert inside in revised["tactics"]
    assert [line.replace("14", "11") for line in inside] in realistic["tactics"]
    assert revised["chance"] == revised["odds"][0]
    assert 0 < revised["chanceToButton"] < 120
    assert revised["overflow"] <= 0


def test_a_bout_is_shortened_when_the_doctor_says_so(browse, bouts):
    every = (fought(bouts, **pairing(seed)) for seed in range(2000))
    bout = next(bout for bout in every if 3 < bout.round == bout.last_round < 12)
    last = bout.last_round
    seen = browse("watchRounds", motion="reduce", seed=str(bout.setup.seed), rounds=last)
    assert seen["clocks"] == [
        f"Round {number} of {12 if number < last - 1 else last}" for number in range(1, last + 1)
    ]
    assert seen["lines"] == last
