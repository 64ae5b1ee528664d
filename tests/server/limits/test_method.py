"""What the other tests of this folder rely on."""

import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from tests.server.limits.trial import CAP, CAPPED
from titlebout_server.settings import Limits


@pytest.mark.slow
def test_the_cap_on_memory_holds():
    def complaint(size):
        command = [*CAPPED, sys.executable, "-c", f"bytes({size})"]
        return subprocess.run(command, capture_output=True).stderr

    assert not complaint(CAP // 2)
    assert b"MemoryError" in complaint(CAP)


def test_every_limit_that_can_be_set_has_a_case():
    cases = "".join(each.read_text() for each in Path(__file__).parent.glob("test_*.py"))
    tried = set(re.findall(r'(?:"|limits\.)(\w+)', cases))
    assert {each.name for each in fields(Limits)} - tried == set()
