from importlib.resources import files

import pytest

from titlebout_engine import Cancelled, Job
from titlebout_engine.rosters import parse_roster


def test_a_cancelled_job_stops_the_reading():
    job = Job()
    job.cancel()
    with pytest.raises(Cancelled):
        parse_roster(next(files("titlebout_engine").rglob("roster.csv")).read_bytes(), job=job)
