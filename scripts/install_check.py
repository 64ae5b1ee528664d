"""Installs the project in each way, and asks for a ruling."""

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

import yaml  # type: ignore[import-untyped, unused-ignore]
from google.protobuf.message import Message

from load.harness.launch import LOOPBACK, Server, running_server
from load.harness.wire import DEADLINE_SECONDS, connect
from scripts.generated import ROOT
from titlebout import Client
from titlebout.v1.adjudication_pb2 import Check, ResolveRequest
from titlebout.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from titlebout.v1.checks_pb2 import KnockdownCheck
from titlebout.v1.ring_pb2 import CardDraw, Fighter, Ratings
from titlebout_server.settings import Settings

STRAY_PACKAGES = ("engine", "server", "clients", "load", "scripts", "tests")
PIP_NEEDS = re.compile(r"HOME|PIP_.*|SSL_CERT_.*|.*_CA_BUNDLE|.*_PROXY", re.IGNORECASE)
ABSOLUTE_PATH = re.compile(r"(?<![^\s=:'\"])/(?=\w)")
PATIENCE_SECONDS = 600
MANIFEST = ROOT / "deploy/kubernetes.yml"
CPU_TARGET = """
from numba.core.registry import cpu_target
print(*cpu_target.target_context.codegen().magic_tuple()[1:])
"""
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
    image_root: Path | None = None


def run(command: Sequence[str | Path], folder: Path, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(
        command, cwd=folder, env=env, capture_output=True, text=True, timeout=PATIENCE_SECONDS
    )
    if done.returncode:
        sys.exit(f"Failed: {shlex.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def emptied(env: dict[str, str]) -> list[str]:
    return ["env", "-i", *(f"{name}={value}" for name, value in env.items())]


def pip_settings() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if PIP_NEEDS.fullmatch(name)}


def pip_install(folder: Path, requirement: str | Path) -> Install:
    """Into the folder's environment, where only the libraries of an earlier install are kept."""
    venv = folder / "venv"
    run([sys.executable, "-m", "venv", "--without-pip", venv], folder)
    pip = [sys.executable, "-I", "-m", "pip", "--python", str(venv)]
    run([*pip, "uninstall", "--yes", "titlebout"], folder)
    constrained = ["--constraint", str(ROOT / "constraints.txt")]
    run([*pip, "install", "--no-compile", *constrained, requirement], folder)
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
            case "USER" | "EXPOSE" | "VOLUME":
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
    serve = commands["ENTRYPOINT"] + commands["CMD"]
    # A layer keeps a file's time only to the second.
    for source in image.root.rglob("*.py"):
        os.utime(source, (seconds := int(source.stat().st_mtime), seconds))
    return Install(image.env, serve, commands["HEALTHCHECK"], image.root)


def verify(install: Install, folder: Path) -> None:
    env = {**install.env, **LOOPBACK}
    finder = "import importlib.util as u, sys; print(*filter(u.find_spec, sys.argv[1:]))"
    if strays := run(["python", "-I", "-c", finder, *STRAY_PACKAGES], folder, env).strip():
        sys.exit(f"Installed as top-level packages: {strays}")
    run(["python", "-I", "-c", "import titlebout"], folder, env)

    # The revised grid prints K where column 10 meets a d20 of 20.
    knockdown = KnockdownCheck(fighter=Fighter(ratings=Ratings(kd1=10)))
    request = ResolveRequest(check=Check(knockdown=knockdown, cards=[CardDraw(d20=20)]))
    with running_server("--demo", command=[*emptied(env), *install.serve]) as server:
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
    if install.image_root:
        verify_pod(install, install.image_root)


def read_manifest() -> tuple[dict[str, str], list[str]]:
    """The container's variables and the paths of its probes. Exits if the manifest is unfit."""
    deployment, service = yaml.safe_load_all(MANIFEST.read_text(encoding="utf-8"))
    pod = deployment["spec"]["template"]["spec"]
    (container,) = pod["containers"]
    env = {setting["name"]: setting["value"] for setting in container["env"]}
    ports = {port["name"]: port["containerPort"] for port in container["ports"]}
    probes = [container[f"{kind}Probe"]["httpGet"] for kind in ("startup", "readiness", "liveness")]
    if (
        ports
        != {"grpc": Settings.port, "http": Settings.http_port, "metrics": Settings.metrics_port}
        or any(probe["port"] != "http" for probe in probes)
        or any(port["targetPort"] not in ports for port in service["spec"]["ports"])
    ):
        sys.exit(f"{MANIFEST.name} names a port that the server does not have.")
    stop = float(env["TITLEBOUT_DRAIN_SECONDS"]) + float(env["TITLEBOUT_GRACE_SECONDS"])
    if stop >= pod["terminationGracePeriodSeconds"]:
        sys.exit(f"{MANIFEST.name} kills a pod before its stop of {stop} s has ended.")
    return env, [probe["path"] for probe in probes]


def verify_pod(install: Install, root: Path) -> None:
    """Runs the image as the manifest does: with its settings and probes, and read-only."""
    settings, probes = read_manifest()
    env = {**install.env, **settings, **LOOPBACK, "NUMBA_DEBUG_CACHE": "1", "PYTHONUNBUFFERED": "1"}
    # The mount is seen only by this one command.
    mount = 'mount --bind -o ro "$0" "$0" && exec "$@"'
    read_only = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, str(root)]
    with running_server(command=[*read_only, *emptied(env), *install.serve], bouts=True) as server:
        log = server.log_path.read_text(encoding="utf-8")
        if f"data loaded from '{root}" not in log or "kernel not cached" in log:
            sys.exit(f"The image compiled its kernel:\n{log}")
        print("  read its kernel from a read-only root")
        for path in probes:
            server.fetch(server.http_address, path)
        print("  passed the probes of the Kubernetes manifest")
        with running_server(bouts=True) as native:
            if (odds := matchup_on(server)) != matchup_on(native):
                sys.exit(f"The image's kernel gives another result:\n{odds}")
    # What is built for one CPU's features is not found on a host that has others.
    if (cpu := run(["python", "-c", CPU_TARGET], root, env).strip()) != "generic":
        sys.exit(f"The image's kernel is only for {cpu}")


def matchup_on(server: Server) -> Message:
    with Client(server.address) as client:
        return client.matchup("Granberry", "Crane", 10_000, seed=1)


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
    with TemporaryDirectory() as folder:
        for name, install in ways.items():
            print(f"From {name}", flush=True)
            verify(install(Path(folder)), Path(folder))
    print("The SDK alone, from its own wheel", flush=True)
    with TemporaryDirectory() as folder:
        verify_client_wheel(Path(folder))


if __name__ == "__main__":
    main()
