"""A file that the kernel's version left out could be edited, and stale code would run."""

from importlib.util import find_spec
from pathlib import Path

import grimp
import pytest

from titlebout_engine.bout import version
from titlebout_engine.bout.kernel import compiler
from titlebout_engine.bout.kernel.steps import STEPS
from titlebout_engine.tournament import cluster


def files_of(modules):
    return {Path(find_spec(module).origin) for module in modules}


@pytest.mark.parametrize("module", [compiler.__name__, cluster.__name__])
def test_it_covers_all_that_a_module_imports_and_no_more(module):
    graph = grimp.build_graph("titlebout_engine", cache_dir=None)
    imported = graph.find_upstream_modules(module) | {module}
    assert set(version.source_files(module)) == files_of(imported)


def test_the_kernels_covers_each_compiled_function_and_a_clusters_covers_the_kernel():
    compiled = {step.__module__ for step in STEPS}
    assert "titlebout_engine.ring.generator" in compiled
    kernel = set(version.source_files(compiler.__name__))
    assert files_of(compiled) <= kernel < set(version.source_files(cluster.__name__))


def test_it_changes_with_a_file(tmp_path, monkeypatch):
    source, hashes = tmp_path / "constants.py", set()
    monkeypatch.setattr(version, "source_files", lambda _: [source])
    for text in ("JUDGES = 3", "JUDGES = 5"):
        source.write_text(text)
        hashes.add(version.sources_hash.__wrapped__("constants"))
    assert len(hashes) == 2


def test_a_worker_refuses_a_task_of_another_version():
    with pytest.raises(RuntimeError, match="another version"):
        cluster._fight(cluster._TaskSetup("other", b"", b""), b"")
