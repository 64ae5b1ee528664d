"""The sheets of an owner's workbook, with the house deck as its cards."""

from load.harness.sample_files import as_xlsx, sample_rows
from titlebout_engine.ring.deck import Incident, SpecialAction
from titlebout_engine.rosters import house_deck

_PLACES = {"centre": "Ring Center", "ropes": "Far Ropes", "corner": "Left Neutral Corner"}
_LEANS = {"high_scorer": "HS", "low_scorer": "LS", "even": "E"}
_SPECIALS = {SpecialAction.FOUL: 81, SpecialAction.LULL: 82, SpecialAction.SLIP: 83}
_INCIDENTS = {SpecialAction.LULL: Incident.INJURY, SpecialAction.SLIP: Incident.SPECIAL_ACTION}


def rows(text):
    return [line.strip().split(",") for line in text.strip().splitlines()]


def _row(card):
    action = card.action or _SPECIALS[card.special]
    cells = [card.control, action, card.result, "Y" if card.cut else "N"]
    cells += [_PLACES[card.position.word], card.kd, 20, card.ko, card.count]
    return [*map(str, cells), *(_LEANS[lean.word] for lean in card.judges), "1", "0"]


CARDS = rows("CF,RN,RESULT,Cut,Ring Position,KD,KD2,KOR,KDC,J1,J2,J3,Injury,Special Action")
CARDS += map(_row, house_deck())
CARDS_DECK = tuple(
    card._replace(
        cut=card.cut and 1,
        kd2=20,
        injury=1,
        special_action=0,
        incident=_INCIDENTS.get(card.special),
        special=SpecialAction.LULL if card.special is SpecialAction.SLIP else card.special,
    )
    for card in house_deck()
)
REFEREES = rows("""
    Name,Fouls,Stoppage,Consistency,Availability
    Inés Roldán,Strict,Late,85,40
    Tom Reed,Very Lenient,Early,65,55
    Tom Strictland,Normal,,,60
""")
STANDARD = rows("""
    Name,Fouls,Stoppage,Consistency,Availability
    Lenient Official,Lenient,Lenient,90,80
""")
CUT_MEN = rows("""
    Name,Training,Strategy,Cuts/Swell
    Doc Avery,N/A,N/A,Excellent
    May Finch,Good,Very Good,Fair
""")
TRAINERS = rows("""
    Name,Training,Strategy,Cuts/Swell
    May Finch,Good,Very Good,Fair
    Gus Hale,Fair,Poor,N/A
""")
OFFICIALS = {"Referees": REFEREES, "Standard": STANDARD, "Cut Men": CUT_MEN, "Trainers": TRAINERS}


def workbook(**sheets):
    return as_xlsx(**{"Cards": CARDS, **OFFICIALS, "Heavy": sample_rows()} | sheets)
