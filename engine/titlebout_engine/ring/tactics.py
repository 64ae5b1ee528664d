"""What a corner can order, and what an order can change."""

from typing import NamedTuple

from titlebout_engine.validation.terms import Term


class Tactic(Term):
    NONE = 1
    INSIDE = 2
    OUTSIDE = 3
    COVER_UP = 4
    KNOCKOUT = 5
    COMPUTER = 6


# The tactics that a card rates, in the order of its strategy ratings.
RATED = (Tactic.INSIDE, Tactic.OUTSIDE, Tactic.COVER_UP, Tactic.KNOCKOUT)
AIMS = {
    Tactic.NONE: "fight as usual",
    Tactic.INSIDE: "fight inside",
    Tactic.OUTSIDE: "fight outside",
    Tactic.COVER_UP: "cover up",
    Tactic.KNOCKOUT: "go for the knockout",
}


class Situation(Term):
    HURT = 1
    OPPONENT_HURT = 2
    BEATEN = 3
    SAFE = 4
    TIRING = 5
    OPPONENT_TIRING = 6
    LEVEL = 7


class RoundModifier(NamedTuple):
    """Changes that hold for one round. Those to endurance are made at the bell."""

    control: int = 0
    defense: int = 0
    punches_landed: int = 0
    kp: int = 0
    counterpunch: int = 0
    endurance: int = 0
    opponent_punches_landed: int = 0
    opponent_kp: int = 0
    opponent_endurance: int = 0
