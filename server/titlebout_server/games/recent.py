"""What this process has seen lately. Another may have changed it since, so it is only a guess."""

from collections import OrderedDict
from typing import Generic, TypeVar

T = TypeVar("T")

_MOST = 2_000


class Recent(Generic[T]):
    def __init__(self) -> None:
        self._seen = OrderedDict[object, T]()

    def take(self, key: object) -> T | None:
        return self._seen.pop(key, None)

    def put(self, key: object, value: T) -> None:
        self._seen[key] = value
        if len(self._seen) > _MOST:
            self._seen.popitem(last=False)
