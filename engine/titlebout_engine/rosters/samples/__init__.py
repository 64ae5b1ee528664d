"""The sample roster and the house deck."""

from pathlib import Path

SAMPLES = Path(__file__).parent
