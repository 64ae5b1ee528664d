"""How a fighter comes into a world, ages, and leaves it."""

from collections.abc import Container

from titlebout_engine.charts.numbers import numbers_of
from titlebout_engine.charts.pack import Pack
from titlebout_engine.fighters import Recipe, generate, stage_at
from titlebout_engine.fighters.ageing import valid_card_at
from titlebout_engine.fighters.names import new_names
from titlebout_engine.ring.fighters import CareerStage, Division, Fighter, Ratings
from titlebout_engine.ring.generator import output, pick
from titlebout_engine.world.state import Luck, WorldDivision, WorldFighter, year_of

# Cards are drawn so many at a time, since one costs nearly as much.
_BATCH = 64
_YOUNGEST, _OLDEST = 15, 70
_PRIME = CareerStage.PRIME


class Careers:
    def __init__(self, seed: int, pack: Pack) -> None:
        self._seed, self._pack, self._numbers = seed, pack, numbers_of(pack).world
        self._batches: dict[Division, tuple[int, list[Fighter]]] = {}
        self._stages = [stage_at(max(age, _YOUNGEST), pack) for age in range(_OLDEST + 1)]

    def newcomer(
        self, fighter_id: int, division: WorldDivision, debut: int, taken: Container[str]
    ) -> WorldFighter:
        luck = Luck.PEOPLE.of(self._seed, fighter_id)
        name = next(new_names(numbers_of(self._pack).fighters, output(luck, 0), taken))
        # The retired are forgotten, so the year is what tells him from an earlier namesake.
        card = self._card(division)._replace(name=name, nickname=f"Class of {year_of(debut)}")
        # Punchers rise, so without this the title bouts would have too many stoppages.
        if output(luck, 4) % 100 < self._numbers.softer_percent:
            tired = card.fatigued_ratings and _softer(card.fatigued_ratings)
            card = card._replace(ratings=_softer(card.ratings), fatigued_ratings=tired)
        age = 12 * pick(tuple(self._numbers.first_ages), luck, 1) + output(luck, 2) % 12
        return WorldFighter(fighter_id, card, debut - age, debut, self._numbers.first_points, debut)

    def _card(self, division: WorldDivision) -> Fighter:
        weight, (batch, place) = division.division, divmod(division.cards_drawn, _BATCH)
        if weight not in self._batches or self._batches[weight][0] != batch:
            seed = output(Luck.CARDS.of(self._seed, weight), batch)
            recipe = Recipe(self._numbers.overalls, division=weight)
            self._batches[weight] = batch, generate(_BATCH, recipe, seed=seed, pack=self._pack)
        division.cards_drawn += 1
        return self._batches[weight][1][place]

    def stage(self, fighter: WorldFighter, month: int) -> CareerStage:
        """Wins hasten his prime, and wear hastens his decline."""
        age, stages = month - fighter.born, self._stages
        if (worn := stages[min(max(age + fighter.wear, 0) // 12, _OLDEST)]) > _PRIME:
            return worn
        schooled = age + fighter.wins * self._numbers.schooling_a_win
        return min(stages[min(max(schooled, 0) // 12, _OLDEST)], _PRIME)

    def card_at(self, fighter: WorldFighter, stage: CareerStage) -> Fighter:
        return valid_card_at(fighter.card, stage, self._pack)

    def retires(self, fighter: WorldFighter, month: int, percentile: int) -> bool:
        """Asked after each of his bouts. Nobody leaves in his first year, while it names him."""
        numbers, age = self._numbers, (month - fighter.born + fighter.wear) // 12
        chance = fighter.losses_in_a_row * numbers.retire_percent_a_loss
        if age > numbers.retire_from_age:
            a_year = numbers.retire_percent_a_year * (1 + fighter.losses_in_a_row)
            chance += (age - numbers.retire_from_age) * a_year
        leaves = age >= numbers.last_age or (percentile < chance and not fighter.managed)
        return leaves and month // 12 > fighter.debut // 12


def _softer(ratings: Ratings) -> Ratings:
    return ratings._replace(kp=ratings.kp - (ratings.kp > 1))
