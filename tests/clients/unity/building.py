"""Compiles the package with the SDK's own compiler and assemblies, which needs no NuGet."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from scripts.csharp import PACKAGE
from tests.sharing import made_once

HERE = Path(__file__).parent
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")},
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_EnableDiagnostics": "0",
    "DOTNET_NOLOGO": "1",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    # These programs end before profiling, or compiling again, could pay for itself.
    "DOTNET_TC_CallCounting": "0",
    "DOTNET_TieredPGO": "0",
}


def run(*arguments):
    done = subprocess.run(
        ["dotnet", *arguments], env=ENVIRONMENT, capture_output=True, encoding="utf-8", timeout=100
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def newest(listing):
    """The folder on the last line of a listing, whose lines end in `VERSION [PARENT]`."""
    name, _, parent = listing.splitlines()[-1].partition(" [")
    return Path(parent.removesuffix("]"), name.split()[-1])


def built(tmp_path_factory):
    return made_once(tmp_path_factory, "unity", _build)


def _build(folder):
    """Leaves a Driver.dll in `dotnet`, `mono`, `webgl` and `desktop`, beside a build for each."""
    if not shutil.which("dotnet"):
        pytest.fail("These tests need `dotnet` on PATH; conda-forge's dotnet-sdk has it.")
    sdk, runtime = newest(run("--list-sdks")), newest(run("--list-runtimes"))
    # The SDK's only reference assembly is that of .NET Standard 2.0, a subset of 2.1. Its facade
    # for mscorlib lets the .NET Framework build of Newtonsoft stand in while compiling.
    newtonsoft = sdk / "Sdks/Microsoft.NET.Sdk/tools/net472/Newtonsoft.Json.dll"
    standard = [sdk / "ref/netstandard.dll", sdk / "ref/mscorlib.dll", newtonsoft]

    def csc(out, sources, *flags, uses=()):
        references = [f"-r:{path}" for path in (*standard, *uses)]
        strict = ["-nologo", "-noconfig", "-langversion:9", "-warnaserror", "-target:library"]
        run(sdk / "Roslyn/bincore/csc.dll", *strict, *flags, *references, f"-out:{out}", *sources)
        return out

    plain, webgl = folder / "dotnet", folder / "webgl"
    plain.mkdir()
    webgl.mkdir()
    sources = sorted((PACKAGE / "Runtime").rglob("*.cs"))
    library = csc(plain / "TitleBout.dll", sources, f"-doc:{plain / 'TitleBout.xml'}")
    unity = csc(webgl / "UnityEngine.dll", [HERE / "UnityStandIn.cs"])
    player = csc(webgl / library.name, sources, "-d:UNITY_5_3_OR_NEWER,UNITY_WEBGL", uses=[unity])
    csc(webgl / "Sample.dll", (PACKAGE / "Samples~").rglob("*.cs"), uses=[unity, player])
    program = [HERE / "Driver.cs", HERE / "Games.cs", HERE / "MainThread.cs"]
    shutil.copy(csc(plain / "Driver.dll", program, "-target:exe", uses=[library]), webgl)
    framework = {"name": runtime.parent.name, "version": runtime.name}
    for each in (plain, webgl):
        shutil.copy(sdk / "Newtonsoft.Json.dll", each)
        settings = json.dumps({"runtimeOptions": {"framework": framework}})
        (each / "Driver.runtimeconfig.json").write_text(settings)
    shutil.copy(newtonsoft, shutil.copytree(plain, folder / "mono"))
    desktop = shutil.copytree(webgl, folder / "desktop")
    csc(desktop / library.name, sources, "-d:UNITY_5_3_OR_NEWER", uses=[unity])


def driver_command(built, platform):
    if platform == "mono" and not shutil.which("mono"):
        pytest.fail("These tests need `mono` on PATH; Debian's mono-devel has it.")
    return ["mono" if platform == "mono" else "dotnet", built / platform / "Driver.dll"]
