"""A script that does not fit its bout must fail, or the scripted tests prove nothing."""

import pytest

from tests.engine.bout.kernel.script import (
    BLUE,
    LANDS,
    RED,
    action,
    finish,
    heavy,
    idle,
    knockout_check,
    play,
    takes,
)

KNOCKOUT = [heavy(RED, 20), knockout_check(BLUE, 20)]


@pytest.mark.parametrize(
    ("run", "script", "complaint"),
    [
        (finish, [KNOCKOUT, takes(RED)], "goes unused"),
        (finish, [KNOCKOUT, idle(1)], "only 4 of 5 cards"),
        (finish, heavy(RED, 20), "wants another card"),
        (play, KNOCKOUT, "the bout ended"),
        (play, takes(BLUE), "CONTROL"),
        (play, action(RED, LANDS), "CONTROL"),
    ],
)
def test_a_script_that_does_not_fit_fails(run, script, complaint):
    with pytest.raises(AssertionError, match=complaint):
        run("revised", script)
