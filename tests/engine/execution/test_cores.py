import pytest

from titlebout_engine.execution import cores, jobs

V1 = "4:memory:/other\n3:cpu,cpuacct:/docker/abc\n2:cpuset:/\n"
V2 = "0::/pod/box\n"


def v1(group, quota):
    return {f"cpu/{group}/cpu.cfs_quota_us": quota, f"cpu/{group}/cpu.cfs_period_us": "100000"}


@pytest.mark.parametrize(
    ("groups", "files", "expected"),
    [
        ("0::/\n", {"cpu.max": "200000 100000"}, 2),
        (V2, {"pod/box/cpu.max": "150000 100000"}, 2),
        (V2, {"pod/box/cpu.max": "10000 100000"}, 1),
        (V2, {"pod/box/cpu.max": "800000 100000", "pod/cpu.max": "150000 50000"}, 3),
        (V2, {"pod/box/cpu.max": "max 100000"}, None),
        (V1, v1("docker/abc", "400000"), 4),
        (V1, v1(".", "300000"), 3),
        (V1, v1(".", "-1") | v1("other", "100000"), None),
        (None, {}, None),
    ],
)
def test_a_containers_quota_is_found_and_rounded_up(tmp_path, groups, files, expected):
    files = {f"sys/fs/cgroup/{name}": f"{text}\n" for name, text in files.items()}
    for name, text in (files | ({"proc/self/cgroup": groups} if groups else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert cores.container_cores(tmp_path) == expected


def test_threads_keep_within_the_quota(monkeypatch):
    monkeypatch.setattr(cores.os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(cores, "container_cores", lambda: 3)
    assert [jobs.usable_threads(asked) for asked in (None, 2, 16)] == [3, 2, 3]
