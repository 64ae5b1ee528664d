"""Generates the OpenAPI document of the unary RPCs, as Connect serves them in JSON."""

import json
import tomllib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from connectrpc.code import Code
from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field
from google.protobuf.descriptor_pb2 import FileDescriptorSet

from scripts.generated import ROOT, publish
from scripts.stubs import PROTOS, compile_protos

Json = dict[str, Any]

DOCUMENT = ROOT / "server/titlebout_server/transports/http/openapi.json"

_ABOUT = """\
Every unary RPC, as Connect serves it in JSON. A stream needs a Connect or gRPC client.

Comments name fields as the protos do, so `red_name` is `redName` here. A request may use either \
spelling, and is refused if it has an unknown field. A reply prints its defaults, and leaves out \
only the messages, alternatives and optional values that are not set. Later releases may add \
fields and enum values."""

_UNSIGNED_64 = {"type": "string", "format": "uint64", "pattern": "^[0-9]{1,20}$"}
_SCALARS: dict[int, Json] = {
    Field.TYPE_BOOL: {"type": "boolean"},
    Field.TYPE_BYTES: {"type": "string", "format": "byte", "contentEncoding": "base64"},
    Field.TYPE_DOUBLE: {"type": "number", "format": "double"},
    Field.TYPE_FIXED64: _UNSIGNED_64,
    Field.TYPE_INT32: {"type": "integer", "format": "int32"},
    Field.TYPE_INT64: {"type": "string", "format": "int64", "pattern": "^-?[0-9]{1,19}$"},
    Field.TYPE_STRING: {"type": "string"},
    Field.TYPE_UINT32: {"type": "integer", "format": "int64", "minimum": 0, "maximum": 2**32 - 1},
    Field.TYPE_UINT64: _UNSIGNED_64,
}

_ERROR = {"application/json": {"schema": {"$ref": "#/components/schemas/ConnectError"}}}
_TEXT = {"text/plain": {"schema": {"type": "string"}}}
_REFUSALS = {
    "400": ("The request is faulty or expects other rules. Faulty HTTP gets text.", _ERROR | _TEXT),
    "401": ("The server needs an API key, and the request has no valid one.", _ERROR),
    "415": ("The content type is not one that the server reads.", _TEXT),
    "429": ("The request is past a limit, or the server is full.", _ERROR),
    "5XX": ("The server cannot answer, or the deadline has passed.", _ERROR),
}
_CONNECT_ERROR = {
    "type": "object",
    "description": "Why a call was refused.",
    "required": ["code", "message"],
    "properties": {
        "code": {"type": "string", "enum": [code.value for code in Code]},
        "message": {"type": "string", "description": "What is wrong, for people."},
        "details": {
            "type": "array",
            "description": "A google.rpc.ErrorInfo with the reason, and a BadRequest or RetryInfo.",
            "items": {
                "type": "object",
                "required": ["type", "value"],
                "properties": {
                    "type": {"type": "string", "description": "The message's full name."},
                    "value": {"type": "string", "description": "Its bytes, in unpadded base64."},
                },
            },
        },
    },
}
_ACCEPT_LANGUAGE = {
    "name": "Accept-Language",
    "in": "header",
    "description": "The language of the commentary, unless the request has a `language`.",
    "schema": {"type": "string"},
}
_KEYS = {
    "bearer": {"type": "http", "scheme": "bearer"},
    "apiKey": {"type": "apiKey", "in": "header", "name": "x-api-key"},
}

_CHECK = {"knockdown": {"fighter": {"ratings": {"kd1": 3}}}}
_BOUT = {"redName": "Granberry", "blueName": "Crane", "seed": "7"}
_EXAMPLES: dict[str, Json] = {
    "ResolveRequest": {"check": _CHECK | {"cards": [{"d20": 19}]}},
    "ResolveBatchRequest": {"checks": [_CHECK | {"seed": "7"}, {"cut": {}, "cards": [{"rn": 1}]}]},
    "GetOddsRequest": {"check": _CHECK},
    "LookUpRequest": {"chart": "cuts", "rolls": "AQID"},
    "GetChartRequest": {"chart": "knockdown"},
    "SimulateBoutRequest": _BOUT | {"events": True},
    "SimulateBoutsRequest": {"bouts": [_BOUT]},
    "SimulateMatchupRequest": _BOUT | {"bouts": 1000},
    "ReplayTournamentBoutRequest": {
        "tournament": {"format": "TOURNAMENT_FORMAT_SINGLE_ELIMINATION", "seed": "7"},
        "number": "1",
    },
}


class Commented:
    """A part of a proto file, with the way to its comment and those of its own parts."""

    def __init__(
        self, proto: Any, comments: dict[tuple[int, ...], str], path: tuple[int, ...] = ()
    ) -> None:
        self.proto, self._comments, self._path = proto, comments, path
        self.comment = " ".join(comments.get(path, "").split())

    def parts(self, kind: str) -> Iterator["Commented"]:
        number = self.proto.DESCRIPTOR.fields_by_name[kind].number
        for index, part in enumerate(getattr(self.proto, kind)):
            yield Commented(part, self._comments, (*self._path, number, index))


def proto_files() -> Iterator[Commented]:
    with TemporaryDirectory() as folder:
        out = Path(folder, "protos.binpb")
        protos = sorted(PROTOS.rglob("*.proto"))
        compile_protos("", protos, f"descriptor_set_out={out}", "include_source_info")
        files = FileDescriptorSet.FromString(out.read_bytes()).file
    for file in files:
        places = file.source_code_info.location
        yield Commented(file, {tuple(place.path): place.leading_comments for place in places})


def short(type_name: str) -> str:
    return type_name.rpartition(".")[2]


def reference(type_name: str) -> Json:
    return {"$ref": f"#/components/schemas/{short(type_name)}"}


def enum_schema(enum: Commented) -> Json:
    values = list(enum.parts("value"))
    meanings = [f"- `{value.proto.name}`: {value.comment}" for value in values if value.comment]
    return {
        "type": "string",
        "description": "\n".join([enum.comment, "", *meanings]).strip(),
        "enum": [value.proto.name for value in values],
    }


def field_schema(field: Field, message: Any) -> Json:
    for entry in message.nested_type:
        if entry.options.map_entry and entry.name == short(field.type_name):
            return {"type": "object", "additionalProperties": field_schema(entry.field[1], entry)}
    one = reference(field.type_name) if field.type_name else _SCALARS[field.type]
    return {"type": "array", "items": one} if field.label == Field.LABEL_REPEATED else one


def message_schema(message: Commented) -> Json:
    """It stays open to other properties, so that a client takes a later release's replies."""
    properties = {
        field.proto.json_name: field_schema(field.proto, message.proto)
        | {"description": field.comment}
        for field in message.parts("field")
    }
    schema: Json = {"type": "object", "description": message.comment, "properties": properties}
    for index, oneof in enumerate(message.parts("oneof_decl")):
        names = [
            field.json_name
            for field in message.proto.field
            if field.HasField("oneof_index") and field.oneof_index == index
        ]
        if len(names) > 1:
            listed = ", ".join(f"`{name}`" for name in names)
            schema["description"] += f"\n\nAt most one of {listed} is set. {oneof.comment}".rstrip()
            # A `oneOf` would say the same, but generators of clients make a type of each branch.
            schema.setdefault("dependentSchemas", {}).update(
                (name, {"properties": {other: False for other in names if other != name}})
                for name in names
            )
    return schema


def in_json(type_name: str) -> Json:
    example = {"example": _EXAMPLES[type_name]} if type_name in _EXAMPLES else {}
    return {"content": {"application/json": {"schema": reference(type_name), **example}}}


def operation(service: str, rpc: Commented, schemas: Json) -> Json:
    request, reply = short(rpc.proto.input_type), short(rpc.proto.output_type)
    return {
        "operationId": rpc.proto.name,
        "tags": [service],
        "description": rpc.comment,
        "parameters": [_ACCEPT_LANGUAGE] if "language" in schemas[request]["properties"] else [],
        "requestBody": {"required": True, **in_json(request)},
        "responses": {
            "200": {"description": "The reply.", **in_json(reply)},
            **{status: {"$ref": f"#/components/responses/Status{status}"} for status in _REFUSALS},
        },
    }


def document() -> Json:
    files = list(proto_files())
    schemas: Json = {"ConnectError": _CONNECT_ERROR}
    for file in files:
        schemas |= {each.proto.name: enum_schema(each) for each in file.parts("enum_type")}
        schemas |= {each.proto.name: message_schema(each) for each in file.parts("message_type")}
    tags, paths = [], {}
    for file in files:
        for service in file.parts("service"):
            name = service.proto.name
            tags.append({"name": name, "description": service.comment})
            for rpc in service.parts("method"):
                if not rpc.proto.server_streaming:
                    path = f"/{file.proto.package}.{name}/{rpc.proto.name}"
                    paths[path] = {"post": operation(name, rpc, schemas)}
    refusals = {
        f"Status{status}": {"description": meaning, "content": content}
        for status, (meaning, content) in _REFUSALS.items()
    }
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return {
        "openapi": "3.1.0",
        "info": {
            "title": project["name"],
            "version": project["version"],
            "summary": project["description"],
            "description": _ABOUT,
        },
        "security": [{name: []} for name in _KEYS],
        "tags": tags,
        "paths": paths,
        "components": {"securitySchemes": _KEYS, "responses": refusals, "schemas": schemas},
    }


if __name__ == "__main__":
    publish({DOCUMENT: json.dumps(document(), indent=1) + "\n"})
