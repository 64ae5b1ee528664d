"""Moves a world on, by months or by what its owner does. NumPy is imported only for bouts."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from titlebout_engine.bout.options import BoutOptions
from titlebout_engine.charts.loader import load_pack
from titlebout_engine.charts.numbers import numbers_of
from titlebout_engine.charts.pack import Pack
from titlebout_engine.execution.jobs import Job
from titlebout_engine.faults import Reason, Refusal, past_limit, quoted
from titlebout_engine.league.entries import WITHOUT_WINNER
from titlebout_engine.ring.bout_terms import DECISIONS, Method, RoundNumber
from titlebout_engine.ring.calls import Winner
from titlebout_engine.ring.fighters import CareerStage, Division, Fighter
from titlebout_engine.ring.generator import output
from titlebout_engine.rosters import house_deck
from titlebout_engine.simulator import load_kernel
from titlebout_engine.validation.hints import validated_value
from titlebout_engine.validation.terms import Span
from titlebout_engine.world.careers import Careers
from titlebout_engine.world.matchmaking import RANK, Pair, finder, pairs
from titlebout_engine.world.state import (
    LAST_MONTH,
    RULES_YEAR,
    WORLD_EDITION,
    Booking,
    Luck,
    World,
    WorldBout,
    WorldDivision,
    WorldFighter,
    date_of,
    valid_copy,
)

MAX_MONTHS = 12_000
# Calling an enum, or reading a member, is slow enough to show in a long run.
_WINNERS, _METHODS = {int(w): w for w in Winner}, {int(m): m for m in Method}
_RED, _EVEN, _NO_CONTEST = Winner.RED, Winner.EVEN, Method.NO_CONTEST
_DIVISION_NAMES: dict[Division | None, str] = {d: d.phrase.capitalize() for d in Division}


class Month(NamedTuple):
    bouts: list[WorldBout]
    # Only with the last month of a run.
    world: World | None = None


class _Match(NamedTuple):
    red: WorldFighter
    blue: WorldFighter
    rounds: int
    mandatory: bool = False


def run(
    world: World, months: int, *, pack: Pack | None = None, job: Job | None = None
) -> Iterator[Month]:
    """Each month as it is fought. Many short runs equal one long one. Raises `Refusal`."""
    months, job = validated_value(Annotated[int, Span(1)], months, "months"), job or Job()
    if months > MAX_MONTHS:
        raise past_limit("max_world_months", MAX_MONTHS, "months", f"a run of {months} months")
    promoter = _Promoter(world, pack, job)
    if promoter.month + months > LAST_MONTH:
        raise Refusal.of(Reason.OUT_OF_RANGE, "months", f"would pass {date_of(LAST_MONTH)}")
    return promoter.run(months)


def with_title_bouts(world: World, pack: Pack, job: Job) -> World:
    promoter = _Promoter(world, pack, job)
    promoter.order_title_bouts()
    return promoter.world()


def book(
    world: World,
    red: str,
    blue: str,
    rounds: int | None = None,
    *,
    pack: Pack | None = None,
    job: Job | None = None,
) -> World:
    """With a bout in the first month in which both have rested. Raises `Refusal`."""
    promoter = _Promoter(world, pack, job or Job())
    promoter.book(promoter.owners_match(red, blue, rounds))
    return promoter.world()


def enter_result(
    world: World,
    red: str,
    blue: str,
    winner: Winner | None,
    method: Method,
    round: int | None = None,
    *,
    pack: Pack | None = None,
    job: Job | None = None,
) -> tuple[World, WorldBout]:
    """Counts a bout that was played by hand, at once. Raises `Refusal`."""
    method = validated_value(Method, method, "method")
    winner = validated_value(Winner, winner or (_EVEN if method in WITHOUT_WINNER else 0), "winner")
    if (method in WITHOUT_WINNER) != (winner is _EVEN):
        message = f"is {winner.word}, which does not fit the method {method.phrase}"
        raise Refusal.of(Reason.CONFLICTING_FIELDS, "winner", message)
    ended = validated_value(RoundNumber | None, round, "round") or 0
    promoter = _Promoter(world, pack, job or Job())
    match = promoter.owners_match(red, blue, None)
    match = match._replace(rounds=max(match.rounds, ended))
    cards = promoter.card(match.red)[1], promoter.card(match.blue)[1]
    bout = promoter.settle(match, cards, winner, method, ended, by_hand=True)
    promoter.order_title_bouts()
    return promoter.world(), bout


class _Promoter:
    """Changes its own copy of a world. All that lasts from month to month is in `world()`."""

    def __init__(self, world: World, pack: Pack | None, job: Job) -> None:
        world, pack = valid_copy(world, job), pack or load_pack(WORLD_EDITION)
        self._pack, self._job, self._numbers = pack, job, numbers_of(pack).world
        self._seed, self.month, self._bouts, self._last_id = world[:4]
        self._date = date_of(self.month)
        self._bout_luck = output(world.seed, Luck.BOUTS)
        self._later_luck = output(world.seed, Luck.AFTERMATH)
        self._careers = Careers(world.seed, pack)
        self._fighters = {each.id: each for each in world.fighters}
        self._names = Counter(each.card.name for each in world.fighters)
        self._divisions: dict[Division | None, WorldDivision]
        self._divisions = {each.division: each for each in world.divisions}
        self._ranked = {division: list[WorldFighter]() for division in self._divisions}
        for each in world.fighters:
            self._ranked[each.card.division].append(each)
        self._bookings = list(world.bookings)
        self._cards: dict[int, tuple[CareerStage, Fighter, bytes]] = {}

    def world(self) -> World:
        counts = self._seed, self.month, self._bouts, self._last_id
        fighters, divisions = tuple(self._fighters.values()), tuple(self._divisions.values())
        return World(*counts, fighters, divisions, tuple(self._bookings))

    def run(self, months: int) -> Iterator[Month]:
        import numpy as np

        from titlebout_engine.bout.arena import Arena, fight_in, seeds
        from titlebout_engine.bout.kernel.records import FIGHTER_CARD, PAIRING

        load_kernel(self._job)
        options = BoutOptions(year=RULES_YEAR).resolved(self._pack)
        arena = Arena(self._pack, house_deck(), options, self._job)
        self.order_title_bouts()
        for left in reversed(range(months)):
            self._job.advance()
            root = Luck.MATCHMAKING.of(self._seed, self.month)
            matches = self._matches(iter(seeds(root, np.arange(len(self._fighters))).tolist()))
            cards = [self.card(fighter) for match in matches for fighter in match[:2]]
            pairings, places = np.zeros(len(matches), PAIRING), np.arange(len(matches))
            pairings["red"], pairings["blue"] = 2 * places, 2 * places + 1
            pairings["seed"] = seeds(self._bout_luck, places + self._bouts + 1)
            pairings["rounds"] = [match.rounds for match in matches]
            packed = np.frombuffer(bytearray().join([card[2] for card in cards]), FIGHTER_CARD)
            results = fight_in(arena.record, packed, pairings)
            endings = results[["winner", "method", "round_number"]].tolist()
            bouts = [
                self.settle(match, (red[1], blue[1]), _WINNERS[winner], _METHODS[method], ended)
                for match, red, blue, (winner, method, ended) in zip(
                    matches, cards[::2], cards[1::2], endings, strict=True
                )
            ]
            self.month += 1
            self._date = date_of(self.month)
            self.order_title_bouts()
            self._job.advance(len(bouts))
            yield Month(bouts, None if left else self.world())

    def card(self, fighter: WorldFighter) -> tuple[CareerStage, Fighter, bytes]:
        """The card that fights this month, also as the kernel reads it."""
        stage, known = self._careers.stage(fighter, self.month), self._cards.get(fighter.id)
        if known is None or known[0] is not stage:
            from titlebout_engine.bout.arena import fighter_cards

            self._job.advance()
            card = self._careers.card_at(fighter, stage)
            packed = fighter_cards([card], self._pack).tobytes()
            known = self._cards[fighter.id] = stage, card, packed
        return known

    def owners_match(self, red_name: str, blue_name: str, rounds: int | None) -> _Match:
        """It takes the place of the two fighters' bookings."""
        rounds = validated_value(RoundNumber | None, rounds, "rounds")
        find = finder(list(self._fighters.values()))
        red, blue = find(red_name, "red"), find(blue_name, "blue")
        if red is blue:
            raise _conflict(f"is {quoted(red.card.name)} too; name two fighters")
        if red.card.division != blue.card.division:
            ours, theirs = (_DIVISION_NAMES[each.card.division].lower() for each in (red, blue))
            raise _conflict(f"is a {theirs}, and cannot meet a {ours}")
        match, both = self._match((red, blue)), {red.id, blue.id}
        for booking in [each for each in self._bookings if both & {each.red, each.blue}]:
            if both == {booking.red, booking.blue}:
                match = _Match(red, blue, booking.rounds, booking.mandatory)
            elif booking.mandatory:
                one, other = (quoted(self._fighters[each].card.name) for each in booking[:2])
                when = date_of(booking.month)[:7]
                raise _conflict(f"{one} and {other} must first meet for the title, in {when}", "")
            self._bookings.remove(booking)
        return match._replace(rounds=rounds or match.rounds)

    def book(self, match: _Match) -> None:
        red, blue, rounds, mandatory = match
        month = max(self.month, red.rests_until, blue.rests_until)
        self._bookings.append(Booking(red.id, blue.id, month, rounds, mandatory))

    def order_title_bouts(self) -> None:
        """Ranks each division, and books the bouts that its title demands."""
        booked = {who: each for each in self._bookings for who in each[:2]}
        for division, title in self._divisions.items():
            ranked = self._ranked[division]
            ranked.sort(key=RANK, reverse=True)
            if (title.champion and title.mandatory_due > self.month) or len(ranked) < 2:
                continue
            if any(booked[each.id].mandatory for each in ranked if each.id in booked):
                continue
            red = self._fighters.get(title.champion, ranked[0])
            blue = ranked[ranked[0] is red]
            # A bout that the owner has booked comes first.
            if red.id not in booked and blue.id not in booked:
                self.book(_Match(red, blue, self._numbers.title_rounds, mandatory=True))

    def _matches(self, luck: Iterator[int]) -> list[_Match]:
        month, fighters = self.month, self._fighters
        booked = {who for booking in self._bookings for who in booking[:2]}
        matches = [
            _Match(fighters[each.red], fighters[each.blue], each.rounds, each.mandatory)
            for each in self._bookings
            if each.month <= month
        ]
        self._bookings = [each for each in self._bookings if each.month > month]
        for division, title in self._divisions.items():
            free = [
                each
                for each in self._ranked[division]
                if each.rests_until <= month and not each.managed and each.id not in booked
            ]
            matches += map(self._match, pairs(free, title.champion, month, luck, self._numbers))
        return matches

    def _match(self, pair: Pair) -> _Match:
        (red, blue), numbers = pair, self._numbers
        if self._divisions[red.card.division].champion in (red.id, blue.id):
            return _Match(red, blue, numbers.title_rounds)
        years = (self.month - max(red.debut, blue.debut)) // 12
        return _Match(red, blue, numbers.rounds[max(0, min(years, len(numbers.rounds) - 1))])

    def settle(
        self,
        match: _Match,
        cards: tuple[Fighter, Fighter],
        winner: Winner,
        method: Method,
        ended: int,
        by_hand: bool = False,
    ) -> WorldBout:
        (red, blue, rounds, mandatory), numbers, month = match, self._numbers, self.month
        self._bouts = number = self._bouts + 1
        luck, title = output(self._later_luck, number), self._divisions[red.card.division]
        for_title = mandatory or title.champion in (red.id, blue.id)
        ending = numbers.endings.get(method, numbers.usual_ending)
        won, lost = (red, blue) if winner is _RED else (blue, red)
        rest = month + (numbers.title_rest if for_title else 0)
        won.rests_until = rest + ending.winner_rest + (luck & 0xFFFF) % (numbers.extra_rest + 1)
        rest += ending.winner_rest if winner is _EVEN else ending.loser_rest
        lost.rests_until = rest + (luck >> 16 & 0xFFFF) % (numbers.extra_rest + 1)
        red.last_opponent, blue.last_opponent = blue.id, red.id
        if method is _NO_CONTEST:
            won.no_contests += 1
            lost.no_contests += 1
        else:
            self._count(won, lost, winner is _EVEN, method)
            lost.wear += 0 if winner is _EVEN else ending.wear
            if for_title:
                won.wear += numbers.title_wear
                lost.wear += numbers.title_wear
                self._contest(title, None if winner is _EVEN else won, mandatory)
        retires, name = self._careers.retires, _DIVISION_NAMES[title.division]
        red_retires = retires(red, month, (luck >> 32 & 0xFFFF) % 100) and self._replace(red)
        blue_retires = retires(blue, month, (luck >> 48) % 100) and self._replace(blue)
        who = *cards, red.id, blue.id, (month - red.born) // 12, (month - blue.born) // 12
        how = rounds, output(self._bout_luck, number), winner, method, ended, by_hand
        where = number, self._date, name, name if for_title else ""
        return WorldBout._make((*where, *who, *how, red_retires, blue_retires))

    def _count(self, won: WorldFighter, lost: WorldFighter, is_draw: bool, method: Method) -> None:
        # Like Elo's, but in whole numbers: the greater the winner's lead, the less he gains.
        half, lead = self._numbers.points_for_a_win, won.points - lost.points
        gain = -int(half * lead / (abs(lead) + self._numbers.lead_that_halves))
        if is_draw:
            won.draws += 1
            lost.draws += 1
        else:
            gain += half
            won.wins += 1
            won.stoppages += method not in DECISIONS
            lost.losses += 1
            won.losses_in_a_row, lost.losses_in_a_row = 0, lost.losses_in_a_row + 1
        won.points += gain
        lost.points -= gain

    def _contest(self, title: WorldDivision, won: WorldFighter | None, mandatory: bool) -> None:
        if won and won.id != title.champion:
            # He takes over a defence that is owed, so that the top contender's turn still comes.
            title.champion, title.champion_since, title.defences = won.id, self.month, 0
        elif title.champion:
            title.defences += 1
        if mandatory:
            title.mandatory_due = self.month + self._numbers.mandatory_months

    def _replace(self, retired: WorldFighter) -> bool:
        division = self._divisions[retired.card.division]
        if division.champion == retired.id:
            division.champion = division.champion_since = division.defences = 0
        ranked = self._ranked[division.division]
        self._last_id += 1
        new = self._careers.newcomer(self._last_id, division, self.month + 1, self._names)
        ranked[list(map(id, ranked)).index(id(retired))] = self._fighters[new.id] = new
        del self._fighters[retired.id]
        self._cards.pop(retired.id, None)
        self._names[new.card.name] += 1
        self._names[retired.card.name] -= 1
        if not self._names[retired.card.name]:
            del self._names[retired.card.name]
        return True


def _conflict(message: str, field: str = "blue") -> Refusal:
    return Refusal.of(Reason.CONFLICTING_FIELDS, field, message)
