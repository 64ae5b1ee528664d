"""The odds of a matchup, for people."""

from collections.abc import Iterator, Mapping

from rich.text import Text

from titlebout.v1.bout_service_pb2 import Matchup, MethodShare, RoundShare
from titlebout.v1.bouts_pb2 import Method
from titlebout_cli.views.output import CellText, View, plain, table
from titlebout_cli.views.setup import billing, names, provenance
from titlebout_cli.wording import counted, enum_word, interval, percent

_BAR_WIDTH = 28
# Letters, so that a bar reads without colour.
_MARKS = (("R", "red"), ("B", "blue"), ("=", "dim"))
_METHOD_NAMES = {"ko": "KO", "tko": "TKO", "tko_cuts": "TKO on cuts", "tko_injury": "TKO by injury"}


def matchup_view(matchup: Matchup) -> View:
    yield from billing(matchup.setup)
    yield from map(plain, matchup.notes)
    red, blue = names(matchup.setup)
    results = [(red, matchup.red_wins), (blue, matchup.blue_wins), ("Draw", matchup.draws)]
    if matchup.no_contests.count:
        results.append(("No contest", matchup.no_contests))
    yield ""
    yield table(
        ("Winner", "  Share", "95% interval", "Bouts"),
        ((label, percent(share), interval(share), f"{share.count:,}") for label, share in results),
    )
    yield from _bars("Method", {_method_name(part): part for part in matchup.methods})
    yield from _bars("Stopped in", {f"round {part.round}": part for part in matchup.rounds})
    yield ""
    yield plain(
        f"{counted(matchup.bouts, 'bout')}; {matchup.distance.fraction:.2%} went the distance."
    )
    yield plain(
        f"The mean bout had {matchup.mean_rounds:.1f} rounds "
        f"and {matchup.mean_knockdowns:.2f} knockdowns."
    )
    yield from provenance(matchup.setup)


def _bars(title: str, parts: Mapping[str, MethodShare | RoundShare]) -> View:
    if longest := max((part.all.count for part in parts.values()), default=0):
        yield ""
        yield table((title, "    All", "    Red", "   Blue", ""), _rows(parts, longest))


def _rows(parts: Mapping[str, MethodShare | RoundShare], longest: int) -> Iterator[list[CellText]]:
    for label, part in parts.items():
        red, blue = part.red_wins.count, part.blue_wins.count
        bar = Text()
        # Rounding each end, not each length, keeps equal totals equally long.
        for (mark, style), end in zip(_MARKS, (red, red + blue, part.all.count), strict=True):
            bar.append(mark * (round(_BAR_WIDTH * end / longest) - len(bar)), style)
        yield [label, *map(percent, (part.all, part.red_wins, part.blue_wins)), bar]


def _method_name(part: MethodShare) -> str:
    word = enum_word(Method.DESCRIPTOR, part.method)
    return _METHOD_NAMES.get(word, word.replace("_", " "))
