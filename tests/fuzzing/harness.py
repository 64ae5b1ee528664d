"""One parser under Atheris, in a process of its own: `PARSER FOLDER bouts|no-bouts [FLAG ...]`.

A parser's module has `seeds`, `words`, `mutated` and `judge`. Standard error must be a file.
"""

import os
import resource
import sys
import time
from collections import deque
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from random import Random
from types import ModuleType

import atheris  # type: ignore[import-untyped]

_ENGINE = "titlebout_engine"
_PARSING = ("files", "rosters", "house_rules", "charts", "ring.validation")
# These only put an accepted pack to use.
_NOT_PARSING = ("house_rules.comparison", "house_rules.probes", "charts.lookup", "charts.chart")
_MOST_CPU_SECONDS = 10
# Memory that is reserved and never touched escapes libFuzzer's own limit.
_MOST_BYTES = 2 * 1024**3
_SOUND_INPUTS_KEPT = 50
_STDERR = 2


def main(parser: str, work: str, bouts: str, *flags: str) -> None:
    folder, target = Path(work), _instrumented(parser)
    os.chdir(folder)
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    corpus = folder / "corpus"
    corpus.mkdir()
    sound: list[bytes] = []
    lately_sound: deque[bytes] = deque(maxlen=_SOUND_INPUTS_KEPT)
    if bouts == "bouts":
        import_module(f"{_ENGINE}.simulator").load_kernel()
    for number, seed in enumerate(target.seeds()):
        (corpus / str(number)).write_bytes(seed)
        # Whatever is loaded or compiled on first use should not count against an input.
        if target.judge(seed, bouts == "bouts"):
            sound.append(seed)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in target.words())
    Path("words").write_text("".join(f'"{word}"\n' for word in escaped if word))
    # Unbuffered, because libFuzzer ends the process without Python's cleaning up.
    verdicts = Path("verdicts").open("wb", buffering=0)  # noqa: SIM115

    def try_one(content: bytes) -> None:
        began, printed = time.process_time(), os.fstat(_STDERR).st_size
        if is_accepted := target.judge(content, bouts == "bouts"):
            lately_sound.append(content)
        verdicts.write(b"+" if is_accepted else b"-")
        assert time.process_time() - began < _MOST_CPU_SECONDS, "the input took too long"
        assert os.fstat(_STDERR).st_size == printed, "a panic or a warning was printed"

    def mutate(content: bytes, most: int, seed: int) -> bytes:
        # Most new coverage is a new refusal, so the corpus alone drifts away from sound files.
        random = Random(seed)
        pool = random.choices([[content], lately_sound or sound, sound], [12, 7, 1])[0]
        return bytes(target.mutated(random.choice(pool), random)[:most])

    options = [sys.argv[0], str(corpus), "-dict=words", "-artifact_prefix=failed-", *flags]
    atheris.Setup(options, try_one, custom_mutator=mutate)
    atheris.Fuzz()


def _instrumented(parser: str) -> ModuleType:
    """Only the parsers count as coverage, and Numba cannot compile instrumented code."""
    spec = find_spec(_ENGINE)
    assert spec and spec.origin
    root = Path(spec.origin).parent
    names = (".".join(file.relative_to(root).with_suffix("").parts) for file in root.rglob("*.py"))
    others = [
        f"{_ENGINE}.{name}".removesuffix(".__init__")
        for name in names
        if not name.startswith(_PARSING) or name in _NOT_PARSING
    ]
    with atheris.instrument_imports(include=[_ENGINE], exclude=others):
        return import_module(f"{__package__}.{parser}")


if __name__ == "__main__":
    main(*sys.argv[1:])
