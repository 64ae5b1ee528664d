"""The TypeScript package as a user gets it: packed, and installed in an empty project."""

import json
import re
import shutil
from pathlib import Path

import pytest

from load.harness.launch import running_server
from tests.clients.python.locked import KEY
from tests.clients.web.node import toolbox
from tests.sharing import made_once
from titlebout.v1.bout_service_pb2 import SimulateBoutRequest

PAGE = (toolbox.ROOT / "docs/typescript.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"(?ms)^```ts\n(.*?)^```\n\n```text\n(.*?)^```", PAGE)
PRINTED = [printed for _, printed in EXAMPLES]
TOOLS = "typescript@5.9.3", "esbuild@0.28.2", "playwright-core@1.64.1"
STRICTLY = "--strict", "--skipDefaultLibCheck", "--target", "es2022", "--module", "nodenext"
QUIETLY = "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return made_once(tmp_path_factory, "project", install)


def install(folder):
    package = folder.with_name("package")
    built = shutil.ignore_patterns("node_modules", "dist", "*.tgz")
    shutil.copytree(toolbox.ROOT / "clients/typescript", package, dirs_exist_ok=True, ignore=built)
    toolbox.run(package, "npm", "ci", *QUIETLY)
    toolbox.run(package, "npm", "pack")
    (folder / "package.json").write_text('{"type": "module"}')
    toolbox.run(folder, "npm", "install", *QUIETLY, *package.glob("*.tgz"), *TOOLS)
    shutil.copytree(Path(__file__).with_name("project"), folder, dirs_exist_ok=True)


@pytest.fixture(scope="module")
def keyed():
    with running_server(env={"TITLEBOUT_API_KEYS": KEY}) as started:
        yield started


def written_examples(project, server):
    assert len(EXAMPLES) == PAGE.count("```ts")
    paths = [project / f"example{number}.ts" for number in range(len(EXAMPLES))]
    for path, (code, _) in zip(paths, EXAMPLES, strict=True):
        path.write_text(code.replace("127.0.0.1:8080", server.http_address), encoding="utf-8")
    return paths


def answer(project, server, call, **options):
    """What `client.CALL` gives or throws in Node, with each bigint as text."""
    code = f"""
        import {{ createClient }} from "titlebout";
        const client = createClient("http://{server.http_address}", {json.dumps(options)});
        const result = await client.{call}.catch((error) => error);
        console.log(JSON.stringify(result, (_, v) => typeof v === "bigint" ? String(v) : v));
    """
    return json.loads(toolbox.run(project, "node", "--input-type=module", stdin=code))


def test_the_examples_compile_strictly_and_run_in_node(project, server):
    paths = written_examples(project, server)
    toolbox.run(project, "npx", "--no", "--", "tsc", *STRICTLY, "types.ts", *paths)
    assert [toolbox.run(project, "node", path.with_suffix(".js")) for path in paths] == PRINTED


def test_the_examples_run_bundled_in_chromium_from_another_origin(project, server):
    origin = f"http://{server.http_address}"
    with running_server("--cors-origins", origin, bouts=True) as callee:
        paths = written_examples(project, callee)
        flags = "--bundle", "--minify", "--format=esm", "--outdir=bundles"
        toolbox.run(project, "npx", "--no", "--", "esbuild", *flags, *paths)
        logs = toolbox.ask(
            project,
            "in-chromium.js",
            executablePath=toolbox.chromium(),
            url=f"{origin}/healthz",
            bundles=[f"bundles/{path.stem}.js" for path in paths],
        )
    assert logs == PRINTED


def test_seeds_retries_and_deadlines_against_a_scripted_server(project):
    # A failed run reports on its error output, which `run` shows.
    flags = "--test-reporter=spec", "--test-reporter-destination=stderr"
    toolbox.run(project, "node", *flags, "scripted.js")


def test_a_picked_seed_gives_the_same_bout_over_grpc(project, server, bout_stub):
    bout = answer(project, server, 'simulateBout({redName: "row:2", blueName: "row:3"})')["bout"]
    again = SimulateBoutRequest(
        red_name="row:2", blue_name="row:3", seed=int(bout["setup"]["seed"])
    )
    assert bout["sentence"] == bout_stub.SimulateBout(again).bout.sentence


def test_an_error_has_the_servers_details(project, server):
    check = '{kind: {case: "cut", value: {}}, manual: true}'
    call = f'resolve({{check: {check}}}, {{headers: {{"x-request-id": "mine"}}}})'
    error = answer(project, server, call)
    assert (error["code"], error["reason"]) == ("INVALID_ARGUMENT", "CARD_NEEDED")
    assert (error["metadata"]["number"], error["requestId"]) == ("rn", "mine")
    assert [violation["field"] for violation in error["violations"]] == ["check.cards"]


@pytest.mark.parametrize(
    ("options", "reason"), [({}, "API_KEY_MISSING"), ({"apiKey": "wrong"}, "API_KEY_INVALID")]
)
def test_a_server_with_keys_refuses_others(project, keyed, options, reason):
    error = answer(project, keyed, "listEditions({})", **options)
    assert (error["code"], error["reason"]) == ("UNAUTHENTICATED", reason)


def test_a_server_with_keys_takes_its_key(project, keyed):
    editions = answer(project, keyed, "listEditions({})", apiKey=KEY)["editions"]
    assert "revised" in [edition["id"] for edition in editions]
