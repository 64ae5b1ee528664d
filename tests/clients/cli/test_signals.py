import signal
import subprocess
import sys

import pytest

from load.drills.programs.running import soon
from load.harness.launch import PATIENCE_SECONDS, START_SECONDS

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="needs SIGHUP")]

ENDLESS = "tournament --format round-robin --repeat 1000000 --bouts-out b.csv"


@pytest.mark.parametrize(("inherited", "status"), [("SIG_DFL", 129), ("SIG_IGN", 143)])
def test_a_hangup_leaves_no_draft_and_is_ignored_under_nohup(tmp_path, inherited, status):
    program = f"import signal; signal.signal(signal.SIGHUP, signal.{inherited}); "
    program += "from titlebout_cli.main import main; main()"
    with subprocess.Popen([sys.executable, "-c", program, *ENDLESS.split()], cwd=tmp_path) as run:
        try:
            assert soon(lambda: any(tmp_path.iterdir()), START_SECONDS)
            run.send_signal(signal.SIGHUP)
            if inherited == "SIG_IGN":
                with pytest.raises(subprocess.TimeoutExpired):
                    run.wait(1)
                run.terminate()
            assert run.wait(PATIENCE_SECONDS) == status
        finally:
            run.kill()
    assert not list(tmp_path.iterdir())
