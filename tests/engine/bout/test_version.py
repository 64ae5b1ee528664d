"""A file that the kernel's version left out could be edited, and stale code would run."""

from importlib.util import find_spec
from pathlib import Path

import grimp

from titlebout_engine.bout import version
from titlebout_engine.bout.kernel import compiler
from titlebout_engine.bout.kernel.steps import STEPS


def test_it_covers_each_compiled_function_and_all_that_the_kernel_imports():
    graph = grimp.build_graph("titlebout_engine", cache_dir=None)
    imported = graph.find_upstream_modules(compiler.__name__) | {compiler.__name__}
    compiled = {step.__module__ for step in STEPS}
    assert "titlebout_engine.ring.generator" in compiled
    files = {Path(find_spec(module).origin) for module in imported | compiled}
    assert files <= set(version.source_files())


def test_it_changes_with_a_file(tmp_path, monkeypatch):
    source, hashes = tmp_path / "constants.py", set()
    monkeypatch.setattr(version, "source_files", lambda: [source])
    for text in ("JUDGES = 3", "JUDGES = 5"):
        source.write_text(text)
        hashes.add(version.sources_hash.__wrapped__())
    assert len(hashes) == 2
