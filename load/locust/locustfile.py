"""Plays one scenario. Importing Locust patches the process, so nothing else imports this file."""

import pickle
import random
import time
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import grpc
from grpc.experimental.gevent import init_gevent
from locust import User, events, task
from locust.env import Environment

from load.harness.wire import call, connect, path_of
from load.locust.scenario import Exchange, Scenario, Tally
from load.locust.streaming import one_by_one

init_gevent()

Listener = Callable[..., None]


class Caller(User):
    """Sends a request as soon as the last is answered, on a connection of its own."""

    scenario: Scenario
    tally = Tally()

    def on_start(self) -> None:
        self.channel = connect(str(self.host))

    def on_stop(self) -> None:
        self.channel.close()

    @task
    def visit(self) -> None:
        for exchange in random.choice(self.scenario.visits):
            self.ask(exchange)

    def ask(self, exchange: Exchange) -> None:
        method, request, expected, units = exchange
        body, reply, failure = request.SerializeToString(), b"", None
        started = time.perf_counter()
        try:
            if method == "ResolveStream":
                reply = one_by_one(self.channel, body)
            else:
                reply = call(self.channel, path_of(method), body)
        except grpc.RpcError as error:
            failure = f"{error.code().name}: {error.details()}"
        seconds = time.perf_counter() - started
        if not failure and type(expected).FromString(reply) != expected:
            failure = "a wrong answer"
        record(self, method, seconds, units, failure)


def record(user: User, method: str, seconds: float, units: int, failure: str | None) -> None:
    milliseconds, tally = seconds * 1000, Caller.tally
    tally.milliseconds.append(milliseconds)
    tally.units += units
    if failure:
        tally.failures[f"{method}: {failure}"] += 1
    user.environment.events.request.fire(
        request_type="grpc",
        name=method,
        response_time=milliseconds,
        response_length=0,
        exception=failure,
    )


def on(event: Any) -> Callable[[Listener], Listener]:
    """Locust's `add_listener`, with the types that it lacks."""
    return cast("Callable[[Listener], Listener]", event.add_listener)


@on(events.init_command_line_parser)
def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--scenario-file", help="a pickled Scenario to play")
    parser.add_argument("--tally-file", help="where to write the pickled Tally")


@on(events.init)
def load_scenario(environment: Environment, **_: object) -> None:
    assert environment.parsed_options
    Caller.scenario = pickle.loads(Path(environment.parsed_options.scenario_file).read_bytes())
    # Lets gevent read its clock again; otherwise the start-up would count toward the run time.
    time.sleep(0.01)


@on(events.test_start)
def start(environment: Environment, **_: object) -> None:
    options = environment.parsed_options
    assert options
    started, cpu_started = time.perf_counter(), time.process_time()

    @on(events.test_stop)
    def stop(**_: object) -> None:
        Caller.tally.seconds = time.perf_counter() - started
        Caller.tally.cpu_seconds = time.process_time() - cpu_started
        Path(options.tally_file).write_bytes(pickle.dumps(Caller.tally))
