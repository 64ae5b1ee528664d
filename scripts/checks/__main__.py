import subprocess
import sys
from pathlib import Path

from scripts.checks import readers, sdk, web
from scripts.generated import ROOT, publish

_NOTICE = "`make generate` writes this file from the checks' declarations. Do not edit it."
_SOURCES = {
    "server/titlebout_server/codec/readers.py": readers.source,
    "clients/python/titlebout/checks.py": sdk.builders,
    "clients/python/titlebout/_calls/check_methods.py": sdk.methods,
    "clients/web/titlebout_demo/page/check-kinds.js": web.source,
}


def _finished(path: Path, text: str) -> str:
    if path.suffix != ".py":
        return f"// {_NOTICE}\n{text}"
    text = f"# {_NOTICE}\n{text}"
    for task in (["check", "--fix-only"], ["format"]):
        command = [sys.executable, "-m", "ruff", *task, "--quiet", "--stdin-filename", str(path)]
        text = subprocess.check_output(command, input=text, text=True, cwd=ROOT)
    return text


if __name__ == "__main__":
    publish({ROOT / name: _finished(ROOT / name, make()) for name, make in _SOURCES.items()})
