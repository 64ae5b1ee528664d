"""Varied, valid requests such as a game would send, repeatable from a seed."""

import random
from collections.abc import Callable
from typing import Any

import numpy as np

from titlebout.v1 import adjudication_pb2 as pb
from titlebout.v1 import checks_pb2, ring_pb2
from titlebout.v1.charts_pb2 import Chart
from titlebout_server.handlers.registry import Handlers

BATCH_SIZE = 1_000
LOOKUP_SIZE = 1_000_000
EDITIONS = ("revised", "classic")
# Each has several columns, so that every LookUp carries a column beside each roll.
CHARTS = ("knockdown", "foul", "corner")
TRAITS = ("Anger issues", "Iron chin", "Slow starter", "Southpaw")

Fields = dict[str, Any]


class Workload:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._inputs = self._inputs_by_kind()

    def check(self, kind: str, edition: str) -> pb.Check:
        """A check with a seed of its own, so that its ruling can be worked out beforehand."""
        fields: Fields = {kind: self._inputs[kind]()}
        return pb.Check(edition=edition, seed=self._random.getrandbits(53), **fields)

    def checks(self, count: int) -> list[pb.Check]:
        """Equal shares of each kind in every edition, shuffled."""
        mix = [(kind, edition) for kind in self._inputs for edition in EDITIONS]
        checks = [self.check(*mix[index % len(mix)]) for index in range(count)]
        self._random.shuffle(checks)
        return checks

    def batch(self) -> pb.ResolveBatchRequest:
        return pb.ResolveBatchRequest(checks=self.checks(BATCH_SIZE))

    def look_up(self, edition: str, chart: Chart) -> pb.LookUpRequest:
        return pb.LookUpRequest(
            edition=edition,
            chart=chart.id,
            columns=self._bytes_within(range(len(chart.columns))),
            rolls=self._bytes_within(range(chart.range.low, chart.range.high + 1)),
        )

    def _bytes_within(self, values: range) -> bytes:
        table = bytes(values[byte % len(values)] for byte in range(256))
        return self._random.randbytes(LOOKUP_SIZE).translate(table)

    def _member(self, enum: Any) -> int:
        return int(self._random.choice([value for value in enum.values() if value]))

    def _one_in(self, count: int) -> bool:
        return self._random.randrange(count) == 0

    def _fighter(self) -> Fields:
        between = self._random.randint
        return {
            "name": f"Fighter {between(1, 9999)}",
            "style": self._member(ring_pb2.Style),
            "traits": self._random.sample(TRAITS, between(0, 2)),
            "ratings": {
                "kd1": between(0, 10),
                "kd2": between(0, 5),
                "ko": between(0, 10),
                "kp": between(1, 14),
                "foul": self._member(ring_pb2.FoulRating),
            },
        }

    def _referee(self) -> Fields:
        return {
            "type": self._member(ring_pb2.RefereeType),
            "quality": self._member(ring_pb2.RefereeQuality),
        }

    def _inputs_by_kind(self) -> dict[str, Callable[[], Fields]]:
        """The checks of the printed sheets. Adding one changes what the benchmark measures."""
        between, one_in, member = self._random.randint, self._one_in, self._member
        fighter, referee = self._fighter, self._referee
        return {
            "knockdown": lambda: {
                "fighter": fighter(),
                "puncher": fighter(),
                "kd2_added": one_in(4),
                "carry_over": one_in(10),
            },
            "knockout": lambda: {"fighter": fighter(), "puncher": fighter()},
            "recovery": lambda: {"counts": [between(1, 9) for _ in range(1 + one_in(4))]},
            "technical_knockout": lambda: {
                "points_against": [between(0, 32) for _ in range(between(1, 12))]
            },
            "stoppage_time": lambda: {"card": between(1, 50)},
            "cut": lambda: {"earlier_cut_points": between(0, 15), "referee": referee()},
            "cut_inspection": lambda: {"cut_points": between(0, 25), "referee": referee()},
            "doctor_call": lambda: {"referee": referee()},
            "doctor": lambda: {"reputation": member(ring_pb2.DoctorReputation)},
            "corner": lambda: {
                "quality": member(ring_pb2.CornerQuality),
                "cut_points": between(1, 20),
            },
            "condition": lambda: {"fighter": fighter()},
            "round_score": lambda: {
                "red_points": between(0, 35),
                "blue_points": between(0, 35),
                "red_times_down": int(one_in(15)),
                "blue_times_down": int(one_in(15)),
                "red_deductions": int(one_in(30)),
                "blue_deductions": int(one_in(30)),
            },
            "decision": lambda: {
                "scorecards": [
                    {"red": between(108, 120), "blue": between(108, 120)} for _ in range(3)
                ]
            },
            "control_factors": lambda: {"red": between(4, 14), "blue": between(4, 14)},
            "clinch": lambda: {"referee": referee()},
            "referee_error": lambda: {"referee": referee()},
            "foul": lambda: {
                "fighter": fighter(),
                "referee": referee(),
                "year": between(1900, 2025),
                "warnings": between(0, 4),
            },
            "disqualification": lambda: {"referee": referee(), "deduction": between(1, 6)},
            "reaction": lambda: {"deduction": between(1, 5)},
            "foul_type": lambda: {"fighter": fighter()},
            "head_butt": lambda: {
                "intentional": one_in(4),
                "round": between(1, 12),
                "stopped_later": one_in(2),
                "leader": member(checks_pb2.ButtParty),
            },
            "select_referee": lambda: {"purpose": member(checks_pb2.RefereePurpose)},
            "select_doctor": dict,
        }


def look_ups(
    workload: Workload, handlers: Handlers
) -> list[tuple[pb.LookUpRequest, pb.LookUpResponse]]:
    """Each reply is worked out from the chart's bands, and not by LookUp itself."""
    exchanges = []
    for edition in EDITIONS:
        for chart_id in CHARTS:
            shown = handlers.call("GetChart", pb.GetChartRequest(edition=edition, chart=chart_id))
            request = workload.look_up(edition, shown.chart)
            exchanges.append((request, _reply(request, shown)))
    return exchanges


def _reply(request: pb.LookUpRequest, shown: pb.GetChartResponse) -> pb.LookUpResponse:
    grid = np.zeros((len(shown.chart.columns), 256), np.uint8)
    for index, column in enumerate(shown.chart.columns):
        for cell in column.cells:
            grid[index, cell.band.low : cell.band.high + 1] = cell.row_index
    rows = grid[np.frombuffer(request.columns, np.uint8), np.frombuffer(request.rolls, np.uint8)]
    return pb.LookUpResponse(
        rows=rows.tobytes(), edition=shown.edition, fingerprint=shown.fingerprint
    )
