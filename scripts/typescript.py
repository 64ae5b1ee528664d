"""Generates the TypeScript package's messages and shared numbers."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from google.rpc import error_details_pb2  # type: ignore[import-untyped, unused-ignore]

from scripts.csharp import SDK_NUMBERS
from scripts.generated import ROOT, publish
from scripts.stubs import PROTOS

PACKAGE = ROOT / "clients/typescript"
GENERATED = PACKAGE / "src/gen"


def messages(protos: list[Path]) -> dict[Path, str]:
    details = Path(error_details_pb2.__file__).with_name("error_details.proto")
    with TemporaryDirectory() as out:
        protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{PROTOS}"]
        plugin = f"--plugin={PACKAGE / 'node_modules/.bin/protoc-gen-es'}"
        output = f"--es_out=target=ts,import_extension=js:{out}"
        google = f"-Igoogle/rpc={details.parent}"
        subprocess.run([*protoc, google, plugin, output, details, *protos], check=True)
        return {
            GENERATED / path.relative_to(out): path.read_text(encoding="utf-8")
            for path in Path(out).rglob("*.ts")
        }


def source(lines: list[str]) -> str:
    return "\n".join(["// `make generate` writes this file.", "", *lines, ""])


def main() -> None:
    protos = sorted(PROTOS.rglob("*.proto"))
    modules = [path.relative_to(PROTOS).with_suffix("").as_posix() for path in protos]
    wanted = messages(protos)
    wanted[GENERATED / "messages.ts"] = source([f'export * from "./{m}_pb.js";' for m in modules])
    wanted[GENERATED / "numbers.ts"] = source(
        [f"export const {name} = {number};" for name, number in SDK_NUMBERS.items()]
    )
    publish(wanted, owned=GENERATED.rglob("*.ts"))


if __name__ == "__main__":
    main()
