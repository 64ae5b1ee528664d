"""Making fighter cards, measuring their strength, and ageing them."""

from titlebout_engine.fighters.ageing import aged, stage_at
from titlebout_engine.fighters.generating import MAX_GENERATED, Recipe, generate
from titlebout_engine.fighters.strength import MAX_RATED, Strength, rate

__all__ = [
    "MAX_GENERATED",
    "MAX_RATED",
    "Recipe",
    "Strength",
    "aged",
    "generate",
    "rate",
    "stage_at",
]
