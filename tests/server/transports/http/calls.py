"""Makes one call over each transport, and gives its answer in one form."""

import base64
import http.client
import json
import struct
from typing import NamedTuple

import grpc
from google.protobuf import descriptor_pool, json_format
from google.protobuf.any_pb2 import Any
from google.protobuf.message_factory import GetMessageClass
from google.rpc import code_pb2, error_details_pb2, status_pb2
from grpc_status import rpc_status

JSON = {"content-type": "application/json"}


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes


def send(server, path, body=None, headers=JSON, method="POST"):
    connection = http.client.HTTPConnection(server.http_address, timeout=30)
    try:
        connection.request(method, path, body, headers)
        reply = connection.getresponse()
        return Reply(reply.status, reply.headers, reply.read())
    finally:
        connection.close()


def rpc_of(request):
    pool, name = descriptor_pool.Default(), request.DESCRIPTOR.name.removesuffix("Request")
    services = pool.FindFileByName(request.DESCRIPTOR.file.name).services_by_name.values()
    (rpc,) = (service.methods_by_name[name] for service in services)
    return rpc, f"/{rpc.containing_service.full_name}/{name}", GetMessageClass(rpc.output_type)


def framed(message):
    return struct.pack(">BI", 0, len(message)) + message


def frames(body):
    while body:
        (size,) = struct.unpack(">I", body[1:5])
        yield body[5 : 5 + size]
        body = body[5 + size :]


def unpadded(text):
    return base64.b64decode(text + "==")


def connect_status(error):
    details = [
        Any(type_url=f"type.googleapis.com/{each['type']}", value=unpadded(each["value"]))
        for each in error.get("details", ())
    ]
    code = code_pb2.Code.Value(error["code"].upper())
    return status_pb2.Status(code=code, message=error["message"], details=details)


def refusal(status):
    """Comparable: a map's order on the wire is not fixed."""
    info, bad = error_details_pb2.ErrorInfo(), error_details_pb2.BadRequest()
    for detail in status.details:
        assert detail.Unpack(info) or detail.Unpack(bad)
    fields = [violation.field for violation in bad.field_violations]
    return code_pb2.Code.Name(status.code), info.reason, fields, dict(info.metadata), status.message


def over_grpc(channel, request):
    rpc, path, reply_type = rpc_of(request)
    kind = channel.unary_stream if rpc.server_streaming else channel.unary_unary
    try:
        replies = kind(path, None, reply_type.FromString)(request.SerializeToString(), timeout=30)
        return list(replies) if rpc.server_streaming else [replies]
    except grpc.RpcError as error:
        return refusal(rpc_status.from_call(error))


def over_connect(server, request, codec):
    rpc, path, reply_type = rpc_of(request)
    as_json = codec == "json"
    body = json_format.MessageToJson(request).encode() if as_json else request.SerializeToString()

    def read(data):
        return json_format.Parse(data, reply_type()) if as_json else reply_type.FromString(data)

    if not rpc.server_streaming:
        reply = send(server, path, body, {"content-type": f"application/{codec}"})
        failed = reply.status != 200
        return refusal(connect_status(json.loads(reply.body))) if failed else [read(reply.body)]
    reply = send(server, path, framed(body), {"content-type": f"application/connect+{codec}"})
    *messages, end = frames(reply.body)
    error = json.loads(end).get("error")
    return refusal(connect_status(error)) if error else list(map(read, messages))


def grpc_web_answer(reply, reply_type):
    *messages, end = frames(reply.body)
    trailers = dict(line.split(": ", 1) for line in end.decode().splitlines())
    if trailers["grpc-status"] == "0":
        return list(map(reply_type.FromString, messages))
    assert trailers["x-request-id"]
    return refusal(status_pb2.Status.FromString(unpadded(trailers["grpc-status-details-bin"])))


GRPC_WEB = {"content-type": "application/grpc-web+proto"}


def over_grpc_web(server, request):
    _, path, reply_type = rpc_of(request)
    reply = send(server, path, framed(request.SerializeToString()), GRPC_WEB)
    return grpc_web_answer(reply, reply_type)


def json_refusal(reply):
    return refusal(connect_status(json.loads(reply.body)))
