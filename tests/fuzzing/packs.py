"""House packs: what is accepted must rule on checks, give odds, and fight as it rules."""

import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

from tests.fuzzing.pack_edits import TABLES, as_toml, edited
from tests.fuzzing.refusals import check_refusal
from tests.fuzzing.values import mutated_bytes
from titlebout_engine import (
    EDITIONS,
    Adjudicator,
    BoutOptions,
    FoulRating,
    Reason,
    Refusal,
    Simulator,
    read_pack,
)
from titlebout_engine.bout.options import PACK_OPTIONS
from titlebout_engine.charts.kinds import KINDS
from titlebout_engine.charts.pack import Pack
from titlebout_engine.house_rules import house_pack, pack_text
from titlebout_engine.house_rules.notes import HOUSE_RULE
from titlebout_engine.house_rules.probes import probes
from titlebout_engine.rosters import sample_roster
from titlebout_server.codec.charts import chart_message, edition_message

# The engine imports these two only on first use, which would be too late to instrument them.
__all__ = ["house_pack", "judge", "mutated", "pack_text", "seeds", "words"]

_EXAMPLES = Path(__file__).parents[2] / "examples" / "rules"
_SYNTAX = ["remove = true", "replace = true", "format = 4", "[[", '"""', "\\u0000", "0x", "1e9"]
_OPTIONS = BoutOptions(
    rounds=15,
    year=1975,
    draw_referee=True,
    draw_doctor=True,
    reactions=True,
    control_conversion=True,
    referee_errors=True,
    clinch_chart=True,
    condition_chart=True,
    distress_chart=True,
    retirement_chart=True,
    form_chart=True,
    traits=True,
)
_PACKS_FOR_EACH_FOUGHT = 4
_used: set[str] = set()


def seeds() -> Iterator[bytes]:
    yield from (file.read_bytes() for file in sorted(_EXAMPLES.glob("*.toml")))
    for edition in EDITIONS:
        yield as_toml({"format": 1, "parent": edition}).encode()
    options = {"rounds": 10, "scoring": "rounds", "three_knockdown_rule": True, "traits": True}
    yield as_toml({"format": 2, "parent": "revised", "options": options}).encode()


def words() -> list[str]:
    models = [model for kind in KINDS.values() for model in (kind.row, kind.settings)]
    keys = {key for model in models for key in model.model_fields}
    rows = {row for tables in TABLES.values() for table in tables.values() for row in table["rows"]}
    return [
        *EDITIONS,
        *KINDS,
        *sorted(keys | rows),
        *PACK_OPTIONS,
        "options",
        "borrows",
        "columns",
        "errata",
        *_SYNTAX,
    ]


def mutated(content: bytes, random: Random) -> bytes:
    if random.random() < 0.85:
        # An edit that does not fit the document gives way to another.
        for _ in range(3):
            with suppress(Exception):
                return as_toml(edited(tomllib.loads(content.decode()), random)).encode()
    return mutated_bytes(content)


def judge(content: bytes, bouts: bool) -> bool:
    file = Path("house.toml")
    file.write_bytes(content)
    try:
        pack = read_pack(file)
    except Refusal as refusal:
        check_refusal(refusal, Reason.INVALID_PACK)
        return False
    changed = [chart for chart in pack.charts.values() if HOUSE_RULE in chart.entry.errata]
    for message in (edition_message(pack, False), *map(chart_message, changed)):
        message.SerializeToString()
    if pack.fingerprint not in _used:
        _used.add(pack.fingerprint)
        _rule(pack, [chart.id for chart in changed])
        # A pack's tables for bouts take as long as ten other runs.
        if bouts and len(_used) % _PACKS_FOR_EACH_FOUGHT == 1:
            _fight(pack, Random(pack.fingerprint))
    return True


def _rule(pack: Pack, charts: list[str]) -> None:
    referee = Adjudicator(pack)
    for check in probes(charts, pack):
        odds = referee.odds(check)
        assert sum(chance.numerator for chance in odds.outcomes) == odds.denominator
        assert referee.resolve(check, seed=1).sentence
    for name in charts:
        chart = pack.charts[name]
        if chart.columns:  # A list, such as the traits, is not read by a roll.
            (row,) = referee.look_up(name, b"\0", bytes([chart.span.clamp(255)]))
            assert row < len(chart.rows)


def _fight(pack: Pack, random: Random) -> None:
    referee, ring = Adjudicator(pack), Simulator(pack)
    red, blue = (entry.fighter for entry in random.sample(sample_roster().entries, 2))
    # One who cuts and fouls soon reaches the charts that others seldom do.
    red = red._replace(ratings=red.ratings._replace(cut=20, foul=FoulRating.E))
    ring.matchup(red, blue, 200, _OPTIONS, seed=1, threads=1)
    bout = ring.bout(red, blue, _OPTIONS, seed=random.getrandbits(64), events=True)
    assert bout.finished
    for event in bout.events:
        if event.check is not None:
            ruling = referee.resolve(event.check, cards=event.check_cards, manual=True)
            assert ruling.outcome == event.outcome
