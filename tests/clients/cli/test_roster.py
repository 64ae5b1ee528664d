import json

import pytest

FAULTS = {(2, "Fresh KD1"): 11, (2, "Style"): "X", (5, "Fresh CFB"): "many"}


def test_the_samples_are_listed(titlebout, server):
    listed = titlebout("roster")
    assert (listed.status, listed.err) == (0, "")
    assert "12 Roscoe Tillery Early years slugger 6 8/11" in listed.words
    assert "16 fighters" in listed.words
    assert titlebout("roster --server", server.address) == listed


@pytest.mark.parametrize("command", ["roster", "bout lamb stilts --roster"])
def test_every_fault_has_a_line(titlebout, sample_file, command):
    status, out, err = titlebout(command, sample_file("roster", FAULTS))
    assert (status, out) == (2, "")
    places = {line.split(": ")[2] for line in err.splitlines()}
    assert places == {f"row {row}, column {column}" for row, column in FAULTS}


def test_json_is_printed_for_a_faulty_file(titlebout, sample_file, server):
    path = sample_file("roster", FAULTS)
    result = titlebout("roster --json", path)
    reply = json.loads(result.out)
    assert (result.status, reply["fault_count"], len(reply["fighters"])) == (2, 3, 14)
    assert titlebout("roster --json", path, "--server", server.address) == result


@pytest.mark.parametrize("command", ["roster", "bout row:2 stilts --roster"])
def test_a_warning_stops_nothing(titlebout, sample_file, server, command):
    status, out, err = titlebout(command, sample_file("roster", {(2, "Hook 3"): 1}), "--json")
    assert status == 0
    assert "Otis Granberry" in str(json.loads(out))
    assert "warning: " in err
    assert "row 2, column Hook 3: " in err


def test_a_faulty_deck(titlebout, sample_file):
    path = sample_file("deck", {(2, "count"): 10, (9, "control"): 0})
    status, _, err = titlebout("bout lamb stilts --deck", path)
    first, second = err.splitlines()
    assert (status, "row 2" in first, "row 9" in second) == (2, True, True)
