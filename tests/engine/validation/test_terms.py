from importlib import import_module

import pytest
from google.protobuf import descriptor_pool

from titlebout_engine.validation.terms import Term

import_module("titlebout_server.handlers.tournaments")
import_module("titlebout_server.handlers.registry")


@pytest.mark.parametrize("terms", Term.__subclasses__(), ids=lambda terms: terms.__name__)
def test_the_engine_and_the_protos_number_each_enum_alike(terms):
    enum = descriptor_pool.Default().FindEnumTypeByName(f"titlebout.v1.{terms.__name__}")
    unspecified, *values = enum.values
    prefix = unspecified.name.removesuffix("UNSPECIFIED")
    assert {v.name.removeprefix(prefix): v.number for v in values} == dict(terms.__members__)
