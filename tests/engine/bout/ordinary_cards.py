"""Made-up cards that range more widely than the samples, and are less sturdy."""

from itertools import count

from tests.engine.bout.ringside import FIGHTERS
from titlebout_engine import Style
from titlebout_engine.ring.fighters import Strategy
from titlebout_engine.ring.generator import pick


def ordinary_card(number):
    draws = count()

    def between(low, high):
        return pick(range(low, high + 1), number, next(draws))

    model, control = FIGHTERS[number % len(FIGHTERS)], between(7, 11)
    fresh = model.ratings._replace(
        control_vs_boxers=control,
        control_vs_sluggers=control + between(-1, 1),
        defense=between(-4, 6),
        kd1=between(1, 6),
        kd2=between(1, 7),
        ko=between(1, 8),
        cut=between(2, 8),
        counterpunch=between(2, 7),
        kp=between(2, 11),
        punches_landed=between(27, 38),
    )
    tired = fresh._replace(
        control_vs_boxers=fresh.control_vs_boxers - between(0, 1),
        control_vs_sluggers=fresh.control_vs_sluggers - between(0, 1),
        defense=fresh.defense + 2,
        kd1=fresh.kd1 + between(0, 1),
        kp=fresh.kp - 1,
        punches_landed=fresh.punches_landed - 2,
    )
    return model._replace(
        name=f"Card {number}",
        style=Style(between(Style.BOXER, Style.SLUGGER)),
        endurance=5 * between(13, 24),
        ratings=fresh,
        fatigued_ratings=tired,
        traits=(),
        strategy=Strategy(*(between(3, 9) for _ in Strategy._fields)) if number % 4 else None,
    )
