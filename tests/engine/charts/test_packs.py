import pytest

from titlebout_engine import Refusal
from titlebout_engine.charts.loader import build_pack, load_pack, overlay, shipped_document


def changed(**charts):
    return build_pack("changed", overlay(shipped_document("revised"), {"charts": charts}))


def band(row, **bands):
    return {"rows": {row: {"bands": bands}}}


def faults_of(**charts):
    with pytest.raises(Refusal) as refused:
        changed(**charts)
    return [str(fault) for fault in refused.value.faults]


def test_the_printed_overlaps_would_be_refused_all_at_once():
    assert faults_of(corner=band("no_change", good="61-79"), scoring=band("wide", any="17-27")) == [
        "charts.corner.columns.good: overlap: 78-79 is covered twice",
        "charts.scoring.columns.any: overlap: 17-18 is covered twice",
    ]


@pytest.mark.parametrize(
    ("charts", "fault"),
    [
        ({"cuts": band("none", any="1-30")}, "gap: nothing covers 31"),
        ({"scoring": band("rout", any="28-99")}, "gap: nothing covers 100+"),
        ({"cuts": band("none", any="0-31")}, "0-31 reaches outside 1-80"),
        ({"cuts": band("none", any="31-1")}, "lowest number first"),
        ({"corner": band("worse", god="80")}, "'god' is unknown"),
        ({"corner": {"rows": {"worse": {"chnage": 2}}}}, "rows.worse.chnage"),
        ({"cuts": {"rows": {"none": {"kind": "bruise"}}}}, "'swelling'"),
        ({"knockdown": {"rows": {"K": {"knockout": "second_card"}}}}, "the column 'K' is needed"),
        ({"cornet": {}}, "no check reads it"),
    ],
)
def test_a_faulty_pack_is_refused(charts, fault):
    (found,) = faults_of(**charts)
    assert fault in found


def test_the_fingerprint_follows_numbers_and_not_wording():
    original = load_pack("revised").fingerprint
    assert changed(corner={"rows": {"worse": {"text": "Oops."}}}).fingerprint == original
    assert changed(corner={"rows": {"worse": {"change": 2}}}).fingerprint != original
    assert changed(foul={"settings": {"anger": 9}}).fingerprint != original
    assert load_pack("classic").fingerprint != original
