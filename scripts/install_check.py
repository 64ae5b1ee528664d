"""Installs the project into empty environments, in each way, and asks for a ruling."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from load.harness.launch import LOOPBACK, running_server
from load.harness.wire import DEADLINE_SECONDS, connect
from scripts.generated import ROOT
from titlebout.v1.adjudication_pb2 import Check, ResolveRequest
from titlebout.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from titlebout.v1.checks_pb2 import KnockdownCheck
from titlebout.v1.ring_pb2 import CardDraw, Fighter, Ratings

STRAY_PACKAGES = ("engine", "server", "clients", "load", "scripts", "tests")
PIP_NEEDS = re.compile(r"HOME|PIP_.*|SSL_CERT_.*|.*_CA_BUNDLE|.*_PROXY", re.IGNORECASE)
ABSOLUTE_PATH = re.compile(r"(?<![^\s=:'\"])/(?=\w)")
PATIENCE_SECONDS = 600
CLIENT_ALONE = """
import importlib.util, sys, titlebout
assert not any(map(importlib.util.find_spec, ["titlebout_engine", "titlebout_server", "numpy"]))
with titlebout.Client(sys.argv[1]) as client:
    assert client.knockdown(kd1=10, d20=20).knockdown.knockout_check
    assert client.tournament(format="single elimination").summary.bouts >= 15
    print(client.bout("Granberry", "Crane").sentence)
"""


@dataclass
class Install:
    env: dict[str, str]
    serve: list[str] = field(default_factory=lambda: ["titlebout", "serve"])
    health_check: list[str] = field(default_factory=list)


def run(command: Sequence[str | Path], folder: Path, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(
        command, cwd=folder, env=env, capture_output=True, text=True, timeout=PATIENCE_SECONDS
    )
    if done.returncode:
        sys.exit(f"Failed: {shlex.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def pip_settings() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if PIP_NEEDS.fullmatch(name)}


def pip_install(folder: Path, requirement: str | Path) -> Install:
    venv = folder / "venv"
    run([sys.executable, "-m", "venv", "--without-pip", venv], folder)
    pip = [sys.executable, "-I", "-m", "pip", "--python", str(venv)]
    run([*pip, "install", "--constraint", ROOT / "constraints.txt", requirement], folder)
    return Install({"PATH": str(venv / "bin")})


def from_wheel(folder: Path) -> Install:
    run([sys.executable, "-m", "build", "--outdir", folder, ROOT], folder)
    (wheel,) = folder.glob("*.whl")
    return pip_install(folder, wheel)


def from_git(folder: Path) -> Install:
    head = run(["git", "rev-parse", "HEAD"], ROOT).strip()
    return pip_install(folder, f"git+{ROOT.as_uri()}@{head}")


class Image:
    """Follows a Dockerfile with a folder standing in for the image's root."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.root, self.context = folder, folder / "root", folder / "context"
        shutil.copytree(ROOT, self.context, ignore=shutil.ignore_patterns(*ignored_names()))
        # Like the base image, this offers Python and pip and no other package.
        run([sys.executable, "-m", "venv", folder / "base"], folder)
        self.stage = ""

    def follow(self, instruction: str, argument: str) -> None:
        mapped = ABSOLUTE_PATH.sub(f"{self.root}/", argument)
        match instruction:
            case "FROM":
                self.begin_stage(argument.split()[-1])
            case "WORKDIR":
                self.workdir /= mapped
                self.workdir.mkdir(parents=True, exist_ok=True)
            case "COPY":
                self.copy(*shlex.split(argument))
            case "RUN" if argument.startswith("useradd "):
                print(f"  skipped, as it would change this machine: RUN {argument}")
            case "RUN":
                run(["/bin/sh", "-c", mapped], self.workdir, {**pip_settings(), **self.env})
            case "ENV":
                settings = Template(mapped).substitute(self.env)
                for setting in shlex.split(settings):
                    name, value = setting.split("=", 1)
                    self.env[name] = value
            case "HEALTHCHECK" | "ENTRYPOINT" | "CMD":
                self.commands[instruction] = json.loads(mapped[mapped.index("[") :])
            case "USER" | "EXPOSE":
                print(f"  skipped, as it needs a container: {instruction} {argument}")
            case _:
                sys.exit(f"The install check cannot follow {instruction} in the Dockerfile.")

    def begin_stage(self, name: str) -> None:
        # Every stage is built at the same path, as a virtual environment cannot be moved.
        if self.stage:
            self.root.rename(self.folder / f"stage-{self.stage}")
        self.root.mkdir()
        self.stage, self.workdir = name, self.root
        self.env = {"PATH": f"{self.folder / 'base/bin'}:{os.defpath}"}
        self.commands: dict[str, list[str]] = {}

    def copy(self, *words: str) -> None:
        *sources, target = words
        origin = self.context
        if sources[0].startswith("--from="):
            origin = self.folder / f"stage-{sources.pop(0).removeprefix('--from=')}"
        destination = (self.root if target.startswith("/") else self.workdir) / target.lstrip("/")
        (destination if target.endswith("/") else destination.parent).mkdir(
            parents=True, exist_ok=True
        )
        for source in (origin / name.lstrip("/") for name in sources):
            if source.is_dir():
                shutil.copytree(source, destination, symlinks=True, dirs_exist_ok=True)
            else:
                shutil.copy(source, destination)


def ignored_names() -> list[str]:
    patterns = (ROOT / ".dockerignore").read_text(encoding="utf-8").split()
    if not all(re.fullmatch(r"\*\*/[^/]+", pattern) for pattern in patterns):
        sys.exit("The install check follows only patterns of the form **/NAME in .dockerignore.")
    return [pattern.removeprefix("**/") for pattern in patterns]


def dockerfile_steps() -> Iterator[list[str]]:
    text = (ROOT / "Dockerfile").read_text(encoding="utf-8")
    for line in text.replace("\\\n", " ").splitlines():
        if line.strip() and not line.startswith("#"):
            yield line.split(maxsplit=1)


def from_dockerfile(folder: Path) -> Install:
    image = Image(folder)
    for step in dockerfile_steps():
        image.follow(*step)
    commands = image.commands
    return Install(image.env, commands["ENTRYPOINT"] + commands["CMD"], commands["HEALTHCHECK"])


def verify(install: Install, folder: Path) -> None:
    env = {**install.env, **LOOPBACK}
    finder = "import importlib.util as u, sys; print(*filter(u.find_spec, sys.argv[1:]))"
    if strays := run(["python", "-I", "-c", finder, *STRAY_PACKAGES], folder, env).strip():
        sys.exit(f"Installed as top-level packages: {strays}")
    run(["python", "-I", "-c", "import titlebout"], folder, env)

    # The revised grid prints K where column 10 meets a d20 of 20.
    knockdown = KnockdownCheck(fighter=Fighter(ratings=Ratings(kd1=10)))
    request = ResolveRequest(check=Check(knockdown=knockdown, cards=[CardDraw(d20=20)]))
    emptied = ["env", "-i", *(f"{name}={value}" for name, value in env.items())]
    with running_server("--demo", command=[*emptied, *install.serve]) as server:
        with connect(server.address) as channel:
            stub = AdjudicationServiceStub(channel)
            ruling = stub.Resolve(request, timeout=DEADLINE_SECONDS).ruling
        if not ruling.knockdown.knockout_check:
            sys.exit(f"A wrong ruling:\n{ruling}")
        print(f"  answered on {server.address}: {ruling.sentence}")
        if b"<title>" not in server.fetch(server.http_address, "/"):
            sys.exit("The demo page was not installed.")
        if install.health_check:
            port = server.http_address.rpartition(":")[2]
            run(install.health_check, folder, {**env, "TITLEBOUT_HTTP_PORT": port})
            print("  passed its health check")


def verify_client_wheel(folder: Path) -> None:
    run(
        [sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT / "clients/python"],
        folder,
    )
    (wheel,) = folder.glob("*.whl")
    env = pip_install(folder, wheel).env
    with running_server(bouts=True) as server:
        print(" ", run(["python", "-I", "-c", CLIENT_ALONE, server.address], folder, env), end="")


def main() -> None:
    ways = {
        "a built wheel": from_wheel,
        "a git URL of HEAD": from_git,
        "the Dockerfile's steps, with no container": from_dockerfile,
    }
    for name, install in ways.items():
        print(f"From {name}", flush=True)
        with TemporaryDirectory() as folder:
            verify(install(Path(folder)), Path(folder))
    print("The SDK alone, from its own wheel", flush=True)
    with TemporaryDirectory() as folder:
        verify_client_wheel(Path(folder))


if __name__ == "__main__":
    main()
