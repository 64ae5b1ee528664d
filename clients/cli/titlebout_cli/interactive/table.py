"""The course of a bout at a table: ask for orders or a card, and tell what comes of it."""

import sys
from dataclasses import dataclass, field

from titlebout.toolkit import SetupKeywords
from titlebout.v1.bouts_pb2 import Bout, LegalOrders
from titlebout_cli.interactive.answers import RETIRE, Answer, MistypedError, ask, understood
from titlebout_cli.interactive.cards import Question, cards_typed, question_for
from titlebout_cli.interactive.replayer import Replayer
from titlebout_cli.interrupts import run_then_tidy
from titlebout_cli.saves.tables import TableSaves, TableState
from titlebout_cli.views import table as views
from titlebout_cli.views.output import plain, show_view
from titlebout_cli.views.table import HOW_TO_TYPE, face
from titlebout_cli.wording import SIDES, counted, dashed, style_word, tactic_word

_COMMANDS = ("undo", "score", "save", "help", "quit")


def offer_incidents(setup: SetupKeywords) -> None:
    """For each column that the deck has and no flag speaks of. Piped input gets no question."""
    cards = deck.cards if (deck := setup.get("deck")) else ()
    for option, column in (("injuries", "injury"), ("special_actions", "special_action")):
        if setup.get(option) is None and any(getattr(card, column) for card in cards):
            offer = f"Your deck has a column for {option.replace('_', ' ')}."
            if not (sys.stdin and sys.stdin.isatty()):
                show_view([plain(f"{offer} To play them, add --{dashed(option)}.")])
            elif (ask(f"{offer} Play them? [y/N]> ") or "").lower().startswith("y"):
                setup[option] = True  # type: ignore[literal-required]


@dataclass
class TableSession:
    replayer: Replayer
    now: TableState
    saves: TableSaves
    # What is half given: red's orders without blue's, or a card that has a twin.
    _orders: dict[str, str | None] = field(default_factory=dict)
    _question: Question | None = None

    def run(self) -> None:
        """Whatever ends it early, an unfinished bout is saved."""
        run_then_tidy(self._prompts, lambda: self.saves.leave(self.now))

    def _prompts(self) -> None:
        show_view(views.opening_view(self.now))
        while (line := ask(self._prompt())) is not None:
            try:
                command = self._take(line)
            except MistypedError as error:
                show_view([plain(str(error))])
                continue
            if command and command.command == "quit":
                return
            if command:
                self._obey(command)

    @property
    def _bout(self) -> Bout:
        return self.now.bout

    @property
    def _side(self) -> str:
        """Whose orders are wanted."""
        return SIDES[bool(self._orders)]

    def _prompt(self) -> str:
        if self._bout.finished:
            return "Enter to leave, or undo> "
        if self._question:
            return f"Its {self._question.about} ({' or '.join(self._question.answers)})> "
        if self._bout.HasField("next_card"):
            show_view(views.request_view(self._bout.next_card))
            return "Next card> " if self._bout.next_card.on_the_clock else "Any card, put back> "
        return f"{self._side.capitalize()}'s orders [{self._last_tactic()}]> "

    def _take(self, line: str) -> Answer | None:
        """Acts on a card or an order, and hands back a command."""
        if self._bout.finished:
            return _command(line, "The bout is over.") if line else Answer("quit")
        if self._question:
            if not (fitting := self._question.fitting(line)):
                hint = f"Type {' or '.join(self._question.answers)}, or undo for another card."
                return _command(line, hint)
            self._turn(fitting)
        elif self._bout.HasField("next_card"):
            if not line[:1].isdigit():
                return _command(line, HOW_TO_TYPE)
            self._turn(cards_typed(self._bout.setup.deck, line))
        elif line[:1].isdigit():
            raise MistypedError("The orders come first. Enter alone gives the tactic in brackets.")
        else:
            answer = understood(line, getattr(self._bout, self._side).legal_orders, _COMMANDS)
            if answer.command in _COMMANDS:
                return answer
            self._order(answer)
        return None

    def _obey(self, answer: Answer) -> None:
        if answer.command == "undo":
            self._undo()
        elif answer.command == "score":
            show_view(views.score_view(self._bout))
        elif answer.command == "help":
            show_view(views.help_view())
        elif self.saves.try_saving(self.now, answer.file):
            show_view([plain(f"Saved in {self.saves.path}, now and after every card.")])

    def _turn(self, fitting: list[int]) -> None:
        deck, self._question = self._bout.setup.deck, None
        turned = self.now.turned if self._bout.next_card.on_the_clock else []
        if not (left := [card for card in fitting if card not in turned]):
            since = len(turned) - max(map(turned.index, fitting))
            raise MistypedError(
                f"The card {face(deck, fitting[0])} already came off the pile in this round, "
                f"{counted(since, 'card')} ago. Look again, or undo if that one was mistyped."
            )
        if question := question_for(deck, fitting):
            self._question = question
            show_view([plain(f"{len(fitting)} cards of the deck fit that.")])
            return
        told = len(self._bout.events)
        self._go_to(self.replayer.with_card(self.now, left[0]))
        self._tell(told)

    def _last_tactic(self) -> str:
        """Before the first round, that of the flag or else of the fighter's card."""
        setup, name = self._bout.setup, f"{self._side}_tactic"
        last = max(setup.orders, key=lambda orders: orders.round, default=None)
        tactic = getattr(last or setup.options, name) or getattr(setup, self._side).tactic
        return tactic_word(tactic) if tactic else "none"

    def _order(self, answer: Answer) -> None:
        side, tactic = self._side, answer.tactic or self._last_tactic()
        state = getattr(self._bout, side)
        if answer.command == RETIRE:
            self._orders = {"retires": side}
        else:
            self._orders[f"{side}_tactic"] = tactic
            if len(state.legal_orders.styles) > 1:
                kept = None if tactic == "computer" else style_word(state.style)
                self._orders[f"{side}_style"] = answer.style or kept
            if side == "red":
                return
        self._go_to(self.replayer.with_orders(self.now, self._orders))
        self._tell(0)

    def _undo(self) -> None:
        before = self.now
        if self._question or self._orders:
            self._question, self._orders = None, {}
        elif not before.off_pile:
            show_view([plain("There is nothing to undo.")])
        else:
            self._go_to(self.replayer.undone(before))
            show_view(views.undo_view(before, self.now))

    def _tell(self, told: int) -> None:
        if len(self._bout.events) > told:
            show_view(views.news_view(self._bout, told))

    def _go_to(self, state: TableState) -> None:
        self.now, self._orders = state, {}
        if self.saves.path:
            self.saves.try_saving(state)


def _command(line: str, hint: str) -> Answer:
    """For a moment at which no order can be given."""
    try:
        answer = understood(line, LegalOrders(), _COMMANDS)
    except MistypedError:
        if line.lower().startswith("save "):
            raise
        answer = Answer()
    if not answer.command:
        raise MistypedError(f"{hint} The commands are {', '.join(_COMMANDS)}.")
    return answer
