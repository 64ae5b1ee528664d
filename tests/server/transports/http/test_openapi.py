"""The OpenAPI document: who gets it, and that it describes what the server really says."""

import asyncio
import json
import subprocess
import sys

import pytest
from google.protobuf import json_format
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate
from starlette.applications import Starlette

from load.harness.launch import running_server
from tests.server.transports.http.calls import JSON, rpc_of, send
from tests.server.transports.http.samples import BAD, GOOD, name_of
from titlebout_server import Content, Services

KEY = "a-key-for-the-description"
ORIGIN = "https://game.example"
UNARY = [request for request in (*GOOD, *BAD) if not rpc_of(request)[0].server_streaming]


def fetch(server, headers=None, method="GET"):
    return send(server, "/openapi.json", headers=headers or {}, method=method)


def closed(document):
    """The same, but a field that it lacks is a fault."""
    schemas = {
        name: schema | {"additionalProperties": False}
        for name, schema in document["components"]["schemas"].items()
    }
    return document | {"components": document["components"] | {"schemas": schemas}}


def faults(document, schema, value):
    validator = Draft202012Validator(schema | {"components": closed(document)["components"]})
    return [f"{each.json_path}: {each.message}" for each in validator.iter_errors(value)]


def reply_faults(document, path, reply):
    described = document["paths"][path]["post"]["responses"][str(reply.status)]
    if "$ref" in described:
        described = document["components"]["responses"][described["$ref"].split("/")[-1]]
    kind = reply.headers.get_content_type()
    body = json.loads(reply.body) if kind == "application/json" else reply.body.decode()
    return faults(document, described["content"][kind]["schema"], body)


@pytest.fixture(scope="module")
def document(server):
    return json.loads(fetch(server).body)


@pytest.fixture(scope="module")
def keyed():
    with running_server("--cors-origins", ORIGIN, env={"TITLEBOUT_API_KEYS": KEY}) as started:
        yield started


@pytest.mark.slow
def test_it_is_valid_openapi(document, strict):
    validate(document)
    validate(json.loads(fetch(strict).body))


def test_it_lists_every_unary_rpc(document):
    assert set(document["paths"]) == {rpc_of(request)[1] for request in UNARY}


def test_it_has_the_protos_comments(document):
    operations = {item["post"]["operationId"]: item["post"] for item in document["paths"].values()}
    assert operations["ParseRoster"]["description"] == "Reads the bytes of a roster file."
    schemas = document["components"]["schemas"]
    assert schemas["Violation"]["properties"]["field"]["description"] == "The field's path."
    assert "- `SIDE_RED`: " in schemas["Side"]["description"]
    for schema in [*operations.values(), *schemas.values()]:
        assert schema["description"]


def test_only_calls_with_commentary_take_a_language(document):
    taking = {
        item["post"]["operationId"]
        for item in document["paths"].values()
        for parameter in item["post"]["parameters"]
        if parameter["name"] == "Accept-Language"
    }
    assert taking == {"SimulateBout", "SimulateBouts", "ReplayTournamentBout"}


@pytest.mark.parametrize("message", UNARY, ids=name_of)
def test_requests_and_replies_fit_it(server, document, message):
    path, body = rpc_of(message)[1], json_format.MessageToDict(message)
    reply = send(server, path, json.dumps(body))
    assert reply_faults(document, path, reply) == []
    if reply.status == 200:
        content = document["paths"][path]["post"]["requestBody"]["content"]
        assert faults(document, content["application/json"]["schema"], body) == []


def test_its_examples_are_answered(server, document):
    bodies = {
        path: item["post"]["requestBody"]["content"]["application/json"]
        for path, item in document["paths"].items()
    }
    examples = {path: body for path, body in bodies.items() if "example" in body}
    assert examples
    for path, body in examples.items():
        assert faults(document, body["schema"], body["example"]) == []
        reply = send(server, path, json.dumps(body["example"]))
        assert (reply.status, b'"error"' in reply.body) == (200, False), reply.body


def test_it_names_the_prefix_that_a_host_mounts_it_under(document):
    host, events = Starlette(), []
    host.mount("/boxing", Services(content=Content(checks_only=True)).asgi_app())

    async def record(event):
        events.append(event)

    scope = {"type": "http", "method": "GET", "path": "/boxing/openapi.json", "headers": []}
    asyncio.run(host(scope, None, record))
    assert json.loads(events[-1]["body"])["servers"] == [{"url": "/boxing"}]
    assert document["servers"] == [{"url": "/"}]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        (JSON, 401),
        ({"content-type": "text/xml"}, 415),
        (JSON | {"x-padding": "x" * 70_000}, 400),
    ],
)
def test_refusals_at_the_door_fit_it(keyed, document, headers, status):
    path = "/titlebout.v1.AdjudicationService/Resolve"
    reply = send(keyed, path, "{}", headers)
    assert (reply.status, reply_faults(document, path, reply)) == (status, [])


@pytest.mark.parametrize(
    "check",
    [{"cut": {}, "doctor": {}}, {"seed": 1}, {"seed": "-1"}, {"doctor": {"reputation": "kind"}}],
)
def test_it_rules_out_what_a_client_should_not_send(document, check):
    assert faults(document, {"$ref": "#/components/schemas/Check"}, check)


def test_a_server_of_checks_describes_only_them(strict, document):
    narrow = json.loads(fetch(strict).body)
    assert list(narrow["paths"]) == [path for path in document["paths"] if "Adjudication" in path]
    assert [tag["name"] for tag in narrow["tags"]] == ["AdjudicationService"]
    assert (
        "BoutOptions" in document["components"]["schemas"].keys() - narrow["components"]["schemas"]
    )


def test_it_needs_a_key_where_the_rpcs_do(keyed, document):
    assert document["security"] == []
    for headers in ({}, {"authorization": f"Bearer not-{KEY}"}):
        reply = fetch(keyed, headers)
        assert (reply.status, reply.headers["www-authenticate"]) == (401, "Bearer")
    for headers in ({"authorization": f"Bearer {KEY}"}, {"x-api-key": KEY}):
        assert json.loads(fetch(keyed, headers).body)["security"] == [
            {"bearer": []},
            {"apiKey": []},
        ]


def test_a_page_of_a_listed_origin_may_read_it(keyed):
    asking = {"access-control-request-method": "GET", "access-control-request-headers": "x-api-key"}
    for origin, allowed in ((ORIGIN, ORIGIN), ("https://other.example", None)):
        for headers, method in ((asking, "OPTIONS"), ({"x-api-key": KEY}, "GET")):
            reply = fetch(keyed, headers | {"origin": origin}, method)
            assert reply.headers["access-control-allow-origin"] == allowed


def test_it_is_json_that_can_only_be_read(strict):
    head, post = fetch(strict, method="HEAD"), fetch(strict, method="POST")
    assert (head.status, head.headers["content-type"], head.body) == (200, "application/json", b"")
    assert (post.status, post.headers["allow"]) == (405, "GET, HEAD")


@pytest.mark.slow
def test_schemathesis_finds_nothing(tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    limits = ("--max-bouts", "1000", "--max-entrants", "16", "--max-batch", "10")
    with running_server(*limits, bouts=True) as server:
        described = tmp_path / "openapi.json"
        described.write_text(json.dumps(closed(json.loads(fetch(server).body))))
        command = [
            *(sys.executable, "-m", "schemathesis.cli", "run", described),
            f"--url=http://{server.http_address}",
            f"--checks={checks},response_schema_conformance",
            *(
                "--phases=examples,fuzzing",
                "--max-examples=20",
                "--seed=1",
                "--generation-database=none",
            ),
            *("--max-redirects=0", "--suppress-health-check=all", "--no-shrink"),
        ]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout + run.stderr
        assert f"Tested: {len({rpc_of(request)[1] for request in UNARY})}" in run.stdout
