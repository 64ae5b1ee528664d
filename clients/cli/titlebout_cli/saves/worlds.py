"""A world's file."""

import json
from typing import Any, NamedTuple

from google.protobuf.json_format import MessageToDict

from titlebout.v1.world_service_pb2 import World
from titlebout_cli.saves.file_header import file_header
from titlebout_cli.saves.reading import house_rules_in, read_json, saved_message
from titlebout_engine.charts.pack import digest

_WORLD_FILE = "titlebout.world"


class SavedWorld(NamedTuple):
    world: World
    # The text of its pack, unless that is a printed edition.
    house_rules: str = ""

    def text(self) -> str:
        fields = MessageToDict(self.world, preserving_proto_field_name=True)
        fields["seed"] = str(self.world.seed)
        saved = {"house_rules": self.house_rules, "world": fields}
        return json.dumps(file_header(_WORLD_FILE) | {"checksum": _checksum(saved)} | saved) + "\n"


def _checksum(saved: dict[str, Any]) -> str:
    return digest([saved.get("house_rules"), saved.get("world")])


def read_world(path: str) -> SavedWorld:
    def interpret(saved: dict[str, Any]) -> SavedWorld:
        if saved.get("checksum") != _checksum(saved):
            raise ValueError("is damaged or was edited: it does not fit its checksum; use a backup")
        return SavedWorld(saved_message(saved, "world", World(), "seed"), house_rules_in(saved))

    return read_json(path, _WORLD_FILE, "a world", interpret)
