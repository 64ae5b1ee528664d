"""Follows each title from champion to champion."""

from collections.abc import Iterable

from titlebout_engine.league.entries import BoutResult, FighterName
from titlebout_engine.league.records import Reign, TitleLine
from titlebout_engine.ring.bout_terms import Method
from titlebout_engine.ring.calls import Winner


class Titles:
    """A title is known by its name, whatever its case."""

    def __init__(self, lines: Iterable[TitleLine]) -> None:
        self._lines = {line.title.casefold(): (line.title, list(line.reigns)) for line in lines}

    def lines(self) -> tuple[TitleLine, ...]:
        return tuple(TitleLine(title, tuple(reigns)) for title, reigns in self._lines.values())

    def holder(self, title: str) -> FighterName | None:
        _, reigns = self._lines.get(title.casefold(), ("", []))
        return reigns[-1].champion if reigns and not reigns[-1].ended else None

    def held_by(self, who: FighterName) -> list[str]:
        return [title for title, _ in self._lines.values() if self.holder(title) == who]

    def end_reign(self, title: str, how: str, date: str) -> None:
        if self.holder(title):
            _, reigns = self._lines[title.casefold()]
            reigns[-1] = reigns[-1]._replace(ended=how, end_date=date)

    def contest(self, title: str, red: FighterName, blue: FighterName, bout: BoutResult) -> None:
        """The title must be vacant, or held by one of the two."""
        _, reigns = self._lines.setdefault(title.casefold(), (title, []))
        if bout.method is Method.NO_CONTEST:
            return
        winner, loser = (red, blue) if bout.winner is Winner.RED else (blue, red)
        holder, is_draw = self.holder(title), bout.winner is Winner.EVEN
        if holder and (is_draw or holder == winner):
            reigns[-1] = reigns[-1]._replace(defences=reigns[-1].defences + 1)
        elif not is_draw:
            self.end_reign(title, "lost", bout.date)
            reigns.append(Reign(winner, loser, bout.file, start_date=bout.date))

    def rename(self, old: FighterName, new: FighterName) -> None:
        for _, reigns in self._lines.values():
            for at, reign in enumerate(reigns):
                if reign.champion == old:
                    reigns[at] = reign._replace(champion=new)
                elif reign.beat == old:
                    reigns[at] = reign._replace(beat=new)
