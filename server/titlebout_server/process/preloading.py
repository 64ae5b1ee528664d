"""Loads what calls would load on first use, when the server may be out of descriptors."""

import codecs
from datetime import date
from importlib import import_module

from titlebout_engine.bout.commentary.languages import Languages
from titlebout_engine.charts.loader import load_pack

_BOUT_MODULES = (
    "numpy.ma",  # Numba looks at it in its first call.
    "titlebout_engine.bout.odds",
    "titlebout_engine.files.formats.workbooks",
    "titlebout_engine.tournament.director",
    "titlebout_engine.tournament.matching",
    "titlebout_engine.tournament.swiss",
    "werkzeug.http",
)
# Those of roster files, and of the names in a workbook's archive.
_ENCODINGS = ("cp437", "cp1252", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32")


def preload_checks() -> None:
    import_module("titlebout_engine.charts.lookup")


def preload_bouts(languages: Languages) -> None:
    from titlebout_engine.bout.tables import tables_for
    from titlebout_engine.rosters import house_deck

    for module in _BOUT_MODULES:
        import_module(module)
    for encoding in _ENCODINGS:
        codecs.lookup(encoding)
    house_deck()
    languages.load_all()
    # Or each of the first calls would spend a tenth of a second on this, side by side.
    tables_for(load_pack(), date.today().year)
