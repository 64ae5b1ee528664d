"""A bout at a real table, for people with the cards in hand."""

from collections.abc import Sequence
from itertools import groupby

from titlebout.v1.bouts_pb2 import EVENT_KIND_ROUND_START, Bout, Event, NextCard
from titlebout.v1.deck_pb2 import Deck, SpecialAction
from titlebout_cli.saves.tables import TableState
from titlebout_cli.views.bout import result_view
from titlebout_cli.views.output import View, definitions, heading, plain
from titlebout_cli.views.play import condition_of, labelled
from titlebout_cli.views.setup import names, pairing
from titlebout_cli.wording import SIDES, counted, enum_word, style_word, tactic_word
from titlebout_engine.ring.wording import clock_face

HOW_TO_TYPE = "Type the card's control number and then its action, such as 12 47 or 2 foul."


def face(deck: Deck, number: int) -> str:
    card = deck.cards[number - 1]
    return f"{card.control} {card.action or enum_word(SpecialAction.DESCRIPTOR, card.special)}"


def opening_view(now: TableState) -> View:
    bout = now.bout
    yield from pairing(bout.setup)
    yield from map(plain, bout.notes)
    if not now.off_pile:
        yield from help_view()
    if not bout.HasField("next_card"):
        yield from _pause_view(bout)
        return
    yield from score_view(bout)
    if now.turned:
        cards = ", ".join(face(bout.setup.deck, card) for card in now.turned)
        yield plain(f"Off the pile in this round: {cards}.")
    if any(event.kind == EVENT_KIND_ROUND_START for event in bout.events):
        yield plain("If the pile is gone, shuffle a new one without the cards already turned.")


def help_view() -> View:
    yield from heading("At the table")
    yield definitions(
        [
            ("A card", HOW_TO_TYPE),
            ("Next card", "Comes off the top of the pile, and stays off for the round."),
            ("Any card", "Is picked at random from the whole deck, and put back where it was."),
            ("Orders", "A tactic, a style or both; computer; or retire. Enter repeats the last."),
            ("undo", "Take back the last card or orders, as often as you like."),
            ("score", "Show the points, the judges' totals and both fighters."),
            ("save [FILE]", "Save the bout, now and after every card."),
            ("help, quit", "See this list, or save the bout and leave."),
        ]
    )


def request_view(wanted: NextCard) -> View:
    return heading(wanted.sentence)


def news_view(bout: Bout, told: int) -> View:
    """The events after those already told, and what the players must do about them."""
    events = bout.events[told:]
    for starts, part in groupby(events, lambda event: event.kind == EVENT_KIND_ROUND_START):
        if starts:
            yield from heading(f"Round {bout.round}")
        yield definitions((clock_face(each.elapsed_seconds), each.commentary) for each in part)
        if starts:
            yield plain(f"Shuffle all {len(bout.setup.deck.cards)} cards into one pile.", "bold")
    if not bout.HasField("next_card"):
        yield from _pause_view(bout)
        return
    if any(event.points for event in events):
        yield definitions([("    ", f"Points: {_points(bout)}")])
    if bout.next_card.on_the_clock and (removed := _removed(events)):
        yield plain(f"Take {counted(removed, 'card')} off the pile, unseen.", "bold")


def undo_view(before: TableState, now: TableState) -> View:
    if not before.off_pile[-1]:
        yield plain(f"The orders for round {len(before.off_pile)} are taken back.")
        yield from _pause_view(now.bout)
        return
    setup = before.bout.setup
    yield plain(f"The card {face(setup.deck, setup.cards[-1])} is taken back.")
    removed = _removed(before.bout.events[len(now.bout.events) :])
    if before.bout.next_card.on_the_clock and removed:
        yield plain(f"Put back the {counted(removed, 'card')} that the clinch took.", "bold")
    if now.bout.rounds != before.bout.rounds:
        yield definitions([("    ", f"Points: {_points(now.bout)}")])


def score_view(bout: Bout) -> View:
    setup = bout.setup
    if bout.finished:
        yield from heading(bout.sentence)
    elif bout.HasField("next_card") and bout.round:
        clock = clock_face(bout.elapsed_seconds)
        yield from heading(f"Round {bout.round} of {setup.options.rounds}, at {clock}")
    else:
        yield from heading(f"Before round {bout.round + 1} of {setup.options.rounds}")
    for side, name in zip(SIDES, names(setup), strict=True):
        state = condition_of(getattr(bout, side), getattr(setup, side).endurance)
        yield labelled(side.capitalize(), f"{name}: {', '.join(state)}")
    if bout.rounds:
        yield labelled("Points", f"{_points(bout)} in round {bout.round}")
    if any(card.rounds for card in bout.scorecards):
        scores = ", ".join(f"{card.red}-{card.blue}" for card in bout.scorecards)
        yield labelled("Judges", f"{scores} (red's score first)")
    if bout.last_round < setup.options.rounds and not bout.finished:
        yield labelled("Doctor", f"The bout will end after round {bout.last_round}.")


def _pause_view(bout: Bout) -> View:
    """When no card is wanted: the result, or else what the corners may order."""
    if bout.finished:
        yield from result_view(bout)
        return
    yield from score_view(bout)
    legal = bout.red.legal_orders
    yield labelled("Tactics", ", ".join(map(tactic_word, legal.tactics)))
    for side in SIDES:
        if len(styles := getattr(bout, side).legal_orders.styles) > 1:
            yield labelled("Styles", f"{', '.join(map(style_word, styles))} (for {side})")
    yield labelled("Or", "retire, " * legal.may_retire + "undo, save, help, quit")


def _points(bout: Bout) -> str:
    (red, blue), points = names(bout.setup), bout.rounds[-1] if bout.rounds else None
    return f"{red} {points.red_points}, {blue} {points.blue_points}" if points else "none"


def _removed(events: Sequence[Event]) -> int:
    return sum(event.ruling.clinch.cards_removed for event in events)
