"""The course of a game: show where the bout stands, take an order, fight a round."""

from collections.abc import Callable
from dataclasses import dataclass

from titlebout import TitleBoutError
from titlebout.toolkit import BlockingMethods
from titlebout.v1.bouts_pb2 import Bout, FighterState
from titlebout_cli.failures import note
from titlebout_cli.interactive.answers import RETIRE, Answer, MistypedError, ask, understood
from titlebout_cli.interrupts import run_then_tidy
from titlebout_cli.saves.games import PlaySaves
from titlebout_cli.views import play as views
from titlebout_cli.views.bout import round_view
from titlebout_cli.views.output import View, plain, show_view
from titlebout_cli.wording import style_word, tactic_word

# The same in every game, so that odds and advice repeat and say nothing of the bout's own seed.
_ODDS_SEED = 1_000_003
_ODDS_BOUTS = 10_000


@dataclass
class PlaySession:
    client: BlockingMethods
    bout: Bout
    side: str
    saves: PlaySaves
    event_detail: str
    shows_odds: bool

    def play(self) -> None:
        """Whatever ends it early, an unfinished game is saved."""
        run_then_tidy(self._rounds, lambda: self.saves.leave(self.bout))

    def _rounds(self) -> None:
        show_view(views.opening_view(self.bout, self.side))
        if not self.bout.round:
            self._show_help()
        while not self.bout.finished:
            show_view(views.state_view(self.bout, self.side))
            if self.shows_odds:
                self._show_if_answered("odds", self._odds)
            show_view(views.orders_view(self._mine.legal_orders))
            if (order := self._order()) is None:
                return
            self._fight(order)
        show_view(views.ending_view(self.bout, self.side))

    @property
    def _mine(self) -> FighterState:
        return self.bout.red if self.side == "red" else self.bout.blue

    @property
    def _last_tactic(self) -> str:
        """Before the first round, that of the flag; the computer's there is only for the odds."""
        setup, field = self.bout.setup, f"{self.side}_tactic"
        if last := max(setup.orders, key=lambda orders: orders.round, default=None):
            return tactic_word(getattr(last, field) or getattr(setup.options, field))
        standing = tactic_word(getattr(setup.options, field))
        return "none" if standing == "computer" else standing

    def _order(self) -> Answer | None:
        """Asks until the player gives an order, or leaves."""
        legal = self._mine.legal_orders
        while (line := ask(f"Round {legal.round} [{self._last_tactic}]> ")) is not None:
            try:
                answer = understood(line, legal)
            except MistypedError as error:
                show_view([plain(str(error))])
                continue
            if answer.command == "advice":
                self._show_if_answered("advice", self._advice)
            elif answer.command == "help":
                self._show_help()
            elif answer.command == "save":
                if self.saves.try_saving(self.bout, answer.file):
                    show_view([plain(f"Saved in {self.saves.path}, now and after every round.")])
            else:
                return None if answer.command == "quit" else answer
        return None

    def _fight(self, order: Answer) -> None:
        number, tactic = self._mine.legal_orders.round, order.tactic or self._last_tactic
        orders: dict[str, int | str | None] = {"round": number}
        if order.command == RETIRE:
            orders["retires"] = self.side
        else:
            orders[f"{self.side}_tactic"] = tactic
            if len(self._mine.legal_orders.styles) > 1:
                kept = None if tactic == "computer" else style_word(self._mine.style)
                orders[f"{self.side}_style"] = order.style or kept
        self.bout = self.client.bout(
            resume=self.bout.setup,
            orders=[orders],
            events_from_round=number,
            event_detail=self.event_detail,
            language=self.bout.language,
        )
        if self.saves.path:
            self.saves.try_saving(self.bout)
        if number == 1:
            show_view(round_view(self.bout, 0))
        if self.bout.round == number:
            show_view(round_view(self.bout, number))

    def _odds(self) -> View:
        odds = self.client.matchup(resume=self.bout.setup, bouts=_ODDS_BOUTS, seed=_ODDS_SEED)
        return views.odds_view(odds, self.side)

    def _advice(self) -> View:
        advice = self.client.advice(self.bout.setup, self.side, _ODDS_BOUTS, seed=_ODDS_SEED)
        return views.advice_view(advice)

    def _show_help(self) -> None:
        effects = self.client.chart("tactic_effects", edition=self.bout.setup.options.edition)
        show_view(views.help_view(self.bout, self.side, effects))

    def _show_if_answered(self, what: str, view: Callable[[], View]) -> None:
        """A server that is busy, or allows fewer bouts, need not end the game."""
        try:
            show_view(view())
        except TitleBoutError as error:
            note(f"no {what}: {error}")
