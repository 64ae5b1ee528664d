"""A check in process against the same chart as a decision table in zen-engine."""

import itertools
import json
import random
import time
from collections.abc import Iterator

import zen

from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import Row, Side, compare
from load.harness.proof import require
from titlebout.v1.adjudication_pb2 import GetChartRequest
from titlebout.v1.charts_pb2 import Chart
from titlebout_engine import Adjudicator, Card, checks

TARGET = 50
# Passes over the whole grid in a run; these make the two sides' runs about as long.
OUR_PASSES = 500
ZEN_PASSES = 2


def decision_table(chart: Chart) -> zen.ZenDecision:
    """One rule for each band. It only names the cell, which is less than a whole check does."""
    cells = [(column.id, cell) for column in chart.columns for cell in column.cells]
    table = {
        "hitPolicy": "first",
        "inputs": [{"id": name, "name": name, "field": name} for name in ("kd1", "d20")],
        "outputs": [{"id": "row", "name": "row", "field": "row"}],
        "rules": [
            {
                "_id": str(index),
                "kd1": column,
                "d20": f"[{cell.band.low}..{cell.band.high}]",
                "row": json.dumps(chart.rows[cell.row_index].id),
            }
            for index, (column, cell) in enumerate(cells)
        ],
    }
    graph = {
        "nodes": [
            {"id": "in", "name": "in", "type": "inputNode"},
            {"id": "grid", "name": "grid", "type": "decisionTableNode", "content": table},
            {"id": "out", "name": "out", "type": "outputNode"},
        ],
        "edges": [
            {"id": "ask", "sourceId": "in", "targetId": "grid"},
            {"id": "answer", "sourceId": "grid", "targetId": "out"},
        ],
    }
    return zen.ZenEngine().create_decision(json.dumps(graph))


def rows(bench: Bench) -> Iterator[Row]:
    request = GetChartRequest(edition="revised", chart="knockdown")
    chart: Chart = bench.handlers.call("GetChart", request).chart
    rolls = range(chart.range.low, chart.range.high + 1)
    grid = list(itertools.product((int(column.id) for column in chart.columns), rolls))
    dice = random.Random(4)
    dice.shuffle(grid)

    judge, decision = Adjudicator(request.edition), decision_table(chart)
    questions = [
        (checks.Knockdown(kd1=kd1), [Card(d20=d20), Card(d20=dice.choice(rolls))])
        for kd1, d20 in grid
    ]
    contexts = [{"kd1": kd1, "d20": d20} for kd1, d20 in grid]
    agreed = [decision.evaluate(context)["result"].get("row") for context in contexts]

    def rate(answers: list[str], started: float, passes: int) -> float:
        seconds = time.perf_counter() - started
        require(answers == agreed * passes, "The engine and zen-engine read the grid differently")
        return len(answers) / seconds

    def run_ours(turn: int) -> float:
        passes = bench.scaled(OUR_PASSES)
        work, started = questions * passes, time.perf_counter()
        answers = [judge.resolve(check, cards=cards).steps[0].row for check, cards in work]
        return rate(answers, started, passes)

    def run_zen(turn: int) -> float:
        passes = bench.scaled(ZEN_PASSES)
        work, started = contexts * passes, time.perf_counter()
        answers = [decision.evaluate(context)["result"]["row"] for context in work]
        return rate(answers, started, passes)

    ours, other = Side("engine", "checks", run_ours), Side("zen-engine", "checks", run_zen)
    yield compare("A check in process", ours, other, TARGET, bench.pairs)
