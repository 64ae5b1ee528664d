"""Generates the Python stubs from the protos."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.generated import ROOT, publish

PROTOS = ROOT / "proto"
STUBS = ROOT / "clients/python/titlebout/v1"


def compile_protos(out: str, protos: list[Path], *generators: str) -> None:
    plugins = [
        f"--plugin=protoc-gen-{name}={Path(sys.executable).with_name(f'protoc-gen-{name}')}"
        for name in ("mypy", "mypy_grpc")
    ]
    outputs = [f"--{generator}{out}" for generator in generators]
    command = [sys.executable, "-m", "grpc_tools.protoc", f"-I{PROTOS}", *plugins, *outputs]
    subprocess.run([*command, *map(str, protos)], check=True)


def main() -> None:
    protos = sorted(PROTOS.rglob("*.proto"))
    services = [path for path in protos if "\nservice " in path.read_text(encoding="utf-8")]
    with TemporaryDirectory() as out:
        compile_protos(out, protos, "python_out=", "mypy_out=quiet:")
        compile_protos(out, services, "grpc_python_out=", "mypy_grpc_out=quiet:")
        files = Path(out).rglob("*_pb2*")
        wanted = {STUBS / path.name: path.read_text(encoding="utf-8") for path in files}
    publish(wanted, owned=STUBS.glob("*_pb2*"))


if __name__ == "__main__":
    main()
