"""How many cores this process may keep busy."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

# Each holds microseconds of CPU and then the period that they are for, in cgroup v2 and v1.
_QUOTA_FILES = (("cpu.max",), ("cpu.cfs_quota_us", "cpu.cfs_period_us"))


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return min(len(os.sched_getaffinity(0)), container_cores() or sys.maxsize)
    return os.cpu_count() or 1


@cache
def container_cores(root: Path = Path("/")) -> int | None:
    """The tightest CPU quota on this process, rounded up."""
    return min(
        (math.ceil(quota) for group in _groups(root) for quota in _quotas(group)), default=None
    )


def _groups(root: Path) -> Iterator[Path]:
    """Our control groups and all above them, since a container may see its own as the top."""
    try:
        lines = (root / "proc/self/cgroup").read_text(errors="surrogateescape").splitlines()
    except OSError:
        return
    for line in lines:
        controllers, _, path = line.partition(":")[2].partition(":")
        if not controllers or "cpu" in controllers.split(","):
            own = PurePosixPath(path.lstrip("/"))
            for group in (own, *own.parents):
                yield root / "sys/fs/cgroup" / (controllers and "cpu") / group


def _quotas(group: Path) -> Iterator[float]:
    for names in _QUOTA_FILES:
        # Without a quota, the first word is "max" or -1.
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join((group / name).read_text() for name in names).split())
            if quota > 0:
                yield quota / period
