"""A game in progress, for its player. Only the ending shows the seed."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import RenderableType

from titlebout.v1.bout_service_pb2 import Advice, Matchup
from titlebout.v1.bouts_pb2 import Bout, FighterState, LegalOrders, RoundOrders
from titlebout.v1.charts_pb2 import Chart, Row
from titlebout.v1.ring_pb2 import TACTIC_COMPUTER
from titlebout_cli.views.bout import result_view, round_view
from titlebout_cli.views.output import View, definitions, heading, plain, table
from titlebout_cli.views.setup import names, pairing
from titlebout_cli.wording import counted, enum_word, style_word, tactic_word

_STRATEGY_RATINGS = {"inside": "fi", "outside": "fo", "cover_up": "cu", "knockout": "ko"}
_RATING_WORDS = {"kp": "knockdown power", "opponent": "opponent's"}


def opening_view(bout: Bout, side: str) -> View:
    yield from pairing(bout.setup)
    yield from map(plain, bout.notes)
    other = _other(side)
    tactic = getattr(bout.setup.options, f"{other}_tactic")
    opponent = f"{other}'s tactic is always {tactic_word(tactic)}"
    if tactic == TACTIC_COMPUTER:
        opponent = f"the computer has the {other} one"
    yield plain(f"You have the {side} corner, and {opponent}.")
    yield from round_view(bout, bout.round)


def help_view(bout: Bout, side: str, effects: Chart) -> View:
    strategy = getattr(bout.setup, side).strategy
    lines = [("none", "Fight as usual.")]
    for row in effects.rows:
        rating = _STRATEGY_RATINGS[row.id]
        rated = f" (rated {getattr(strategy, rating)})" if strategy.HasField(rating) else ""
        lines.append((row.id.replace("_", "-"), row.text + rated))
        lines += (("", line) for line in _effects(row))
    lines.append(("computer", "Let the computer choose for this round."))
    if len(getattr(bout, side).legal_orders.styles) > 1:
        lines.append(("boxer, slugger", "Change style, alone or with a tactic: inside slugger."))
    lines += [
        ("retire", "Give up the bout, after any round."),
        ("advice", "Show your chances with each order."),
        ("save [FILE]", "Save the game, now and after every round."),
        ("quit", "Save the game and leave."),
    ]
    yield from heading("Before each round, type one of these")
    yield definitions(lines)
    yield plain(
        "A tactic always has its cost, and gains only if your fighter makes it work. "
        "The higher it is rated, the more often he does. A lower defense is better."
    )
    yield plain("The first letters are enough, and Enter alone gives the tactic in brackets.")


def _effects(tactic: Row) -> Iterator[str]:
    """The chart names them as in `cost.defense` and `against.cover_up.opponent_kp`."""
    for when, values in groupby(tactic.values, lambda value: value.name.rpartition(".")[0]):
        changes = (f"{_rating(each.name.rpartition('.')[2])} {each.number:+}" for each in values)
        label = when.replace("against.", "further gain against ").replace("_", "-")
        yield f"{label.capitalize()}: {', '.join(changes)}."


def _rating(name: str) -> str:
    return " ".join(_RATING_WORDS.get(word, word) for word in name.split("_"))


def state_view(bout: Bout, side: str) -> View:
    setup = bout.setup
    yield from heading(f"Before round {bout.round + 1} of {setup.options.rounds}")
    lines = []
    for corner, name in zip(("red", "blue"), names(setup), strict=True):
        state = condition_of(getattr(bout, corner), getattr(setup, corner).endurance)
        lines.append(("You" if corner == side else "Opponent", f"{name}: {', '.join(state)}"))
    if side == "blue":
        lines.reverse()
    if any(card.rounds for card in bout.scorecards):
        scores = (f"{getattr(c, side)}-{getattr(c, _other(side))}" for c in bout.scorecards)
        lines.append(("Judges", f"{', '.join(scores)} (your score first)"))
    if bout.last_round < setup.options.rounds:
        lines.append(("Doctor", f"The bout will end after round {bout.last_round}."))
    yield definitions(lines)


def odds_view(odds: Matchup, side: str) -> View:
    shares = (getattr(odds, f"{each}_wins") for each in (side, _other(side)))
    wins, losses = (round(100 * share.fraction) for share in shares)
    yield labelled("Odds", f"win {wins}%, lose {losses}%, draw {100 - wins - losses}%")


def orders_view(legal: LegalOrders) -> View:
    yield labelled("Tactics", ", ".join(map(tactic_word, legal.tactics)))
    if len(legal.styles) > 1:
        yield labelled("Styles", ", ".join(map(style_word, legal.styles)))
    yield labelled("Or", "retire, " * legal.may_retire + "advice, save, help, quit")


def advice_view(advice: Advice) -> View:
    has_styles = len({each.style for each in advice.orders}) > 1
    rows = (
        (
            tactic_word(each.tactic) + f" {style_word(each.style)}" * has_styles,
            *(f"{share.fraction:6.1%}" for share in (each.wins, each.losses, each.draws)),
            f"{each.wins.low:.1%} to {each.wins.high:.1%}",
        )
        for each in advice.orders
    )
    yield ""
    yield table(("Order", "   Win", "  Lose", "  Draw", "95% interval of a win"), rows)
    yield plain(f"The best comes first. Each was tried in {counted(advice.bouts, 'bout')}.", "dim")
    yield ""


def ending_view(bout: Bout, side: str) -> View:
    yield from result_view(bout)
    given = sorted(bout.setup.orders, key=lambda orders: orders.round)
    yield plain(f"Your orders: {', '.join(_order(orders, side) for orders in given)}", "dim")
    winner = enum_word(Bout.DESCRIPTOR.fields_by_name["winner"].enum_type, bout.winner)
    yield from heading({side: "You win!", _other(side): "You lose."}.get(winner, "Nobody wins."))


def _other(side: str) -> str:
    return "blue" if side == "red" else "red"


def labelled(term: str, text: str) -> RenderableType:
    """In line with those of the state."""
    return definitions([(term.ljust(len("Opponent")), text)])


def condition_of(state: FighterState, full_endurance: int) -> Iterator[str]:
    yield style_word(state.style)
    yield f"endurance {max(state.endurance, 0)} of {full_endurance}"
    if state.fatigued:
        yield "fatigued"
    if state.carry_over:
        yield "still shaken"
    if state.times_down:
        yield f"down {counted(state.times_down, 'time')}"
    yield from state.injury_descriptions
    yield from state.active_traits


def _order(orders: RoundOrders, side: str) -> str:
    if orders.retires:
        return "retire"
    style = getattr(orders, f"{side}_style")
    return tactic_word(getattr(orders, f"{side}_tactic")) + f" {style_word(style)}" * bool(style)
