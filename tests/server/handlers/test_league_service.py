import pytest

from titlebout import Client, TitleBoutError
from titlebout._calls import league


def bout(red, blue, date="", **more):
    names = {"red": {"name": red}, "blue": {"name": blue}}
    return {"bout": {**names, "winner": "red", "method": "ko"}, "date": date, **more}


def test_many_calls_equal_one(server, monkeypatch):
    renamed = {"kind": "renamed", "fighter": {"name": "Al"}, "new_name": {"name": "Ali"}}
    entries = [
        bout("Al", "Bo", "1980-01-01", titles=["World"]),
        {"announcement": renamed},
        bout("Al", "Cy", "1980-01-11", titles=["world"]),
        {"announcement": {"kind": "retires", "fighter": {"name": "Bo"}}},
    ]
    with Client(server.address) as client:
        whole = client.rank(entries, elo={"first_rating": 0})
        monkeypatch.setattr(league, "_ENTRY_BYTES_A_CALL", 1)
        assert client.rank(entries, elo={"first_rating": 0}) == whole
        assert len(client.rank([], whole.standings, active_only=True).standings.fighters) == 2
    found = [(f.name, f.place, round(f.rating)) for f in whole.standings.fighters]
    assert found == [("Ali", 1, 31), ("Cy", 2, -15), ("Bo", 0, -16)]
    (reign,) = whole.standings.titles[0].reigns
    assert (reign.champion.name, reign.defences, reign.days) == ("Ali", 1, 10)


@pytest.mark.parametrize(
    ("entries", "elo", "message"),
    [
        ([bout("Al", "Bo", "1/2/1980")], None, "must be a date"),
        ([bout("Al", "Bo", "1981-01-01"), bout("Al", "Bo", "1980-01-01")], None, "order of time"),
        ([bout("Al", "")], None, "blue.name"),
        ([], {"tenfold_lead": 0}, "elo.tenfold_lead"),
    ],
)
def test_bad_input_is_named(entries, elo, message, server):
    with Client(server.address) as client, pytest.raises(TitleBoutError, match=message):
        client.rank(entries, elo=elo)
