"""Writes replies as JSON, with their defaults. protobuf-py does so several times faster."""

from functools import cache
from typing import Any

from google.protobuf import descriptor_pb2
from google.protobuf.message import Message
from protobuf import wkt


def from_binary(message_type: type[Message], reply: bytes) -> bytes:
    message = _protobuf_py_type(message_type.DESCRIPTOR).from_binary(reply)
    text: str = message.to_json(always_emit_implicit=True)
    return text.encode()


@cache
def _protobuf_py_type(descriptor: Any) -> Any:
    return _registry(descriptor.file).message(descriptor.full_name).type


@cache
def _registry(file: Any) -> Any:
    files = descriptor_pb2.FileDescriptorSet()
    for each in dict.fromkeys(_with_imports(file)):
        described = files.file.add()
        each.CopyToProto(described)
        for message in described.message_type:
            _add_json_names(message, each.message_types_by_name[message.name])
    return wkt.FileDescriptorSet.from_binary(files.SerializeToString()).to_registry()


def _with_imports(file: Any) -> list[Any]:
    return [*(each for direct in file.dependencies for each in _with_imports(direct)), file]


def _add_json_names(described: descriptor_pb2.DescriptorProto, descriptor: Any) -> None:
    """Python's stubs leave them out, and protobuf-py does not work them out."""
    for field in described.field:
        field.json_name = descriptor.fields_by_name[field.name].json_name
    for nested in described.nested_type:
        _add_json_names(nested, descriptor.nested_types_by_name[nested.name])
