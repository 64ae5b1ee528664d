"""The methods of both clients, written once."""

from contextlib import AbstractContextManager, closing, nullcontext
from typing import Any

from google.protobuf.message import Message

from titlebout._calls import adjudication, league
from titlebout._calls import bouts as bout_calls
from titlebout._calls import fighters as fighter_calls
from titlebout._calls import games as game_calls
from titlebout._calls import tournaments as tournament_calls
from titlebout._calls import world as world_calls
from titlebout._calls.check_methods import CheckMethods
from titlebout._calls.plans import (
    Call,
    CallPlan,
    ClientMethod,
    PlanRunner,
    StreamMethod,
    T,
    Updates,
)
from titlebout._errors import TitleBoutError
from titlebout.v1.game_service_pb2 import Game
from titlebout.v1.tournament_service_pb2 import RunTournamentResponse
from titlebout.v1.world_service_pb2 import RunWorldResponse


class ResolveMethods(CheckMethods):
    """The calls that ask for one ruling, which a stream of checks has too."""

    resolve = ClientMethod(adjudication.resolve)


class Methods(ResolveMethods):
    """Every call of the API. A subclass supplies `_run` for plans and `_updates` for streams."""

    resolve_batch = ClientMethod(adjudication.resolve_batch)
    odds = ClientMethod(adjudication.odds)
    look_up = ClientMethod(adjudication.look_up)
    editions = ClientMethod(adjudication.editions)
    chart = ClientMethod(adjudication.chart)

    bout = ClientMethod(bout_calls.bout)
    bouts = ClientMethod(bout_calls.bouts)
    matchup = ClientMethod(bout_calls.matchup)
    advice = ClientMethod(bout_calls.advice)
    fighters = ClientMethod(bout_calls.fighters)
    officials = ClientMethod(bout_calls.officials)
    parse_roster = ClientMethod(bout_calls.parse_roster)

    generate = ClientMethod(fighter_calls.generate)
    rate = ClientMethod(fighter_calls.rate)
    age = ClientMethod(fighter_calls.age)

    new_world = ClientMethod(world_calls.new_world)
    run_world = ClientMethod(world_calls.run_world)
    world_updates = StreamMethod(world_calls.world_updates, RunWorldResponse)
    book_bout = ClientMethod(world_calls.book_bout)
    enter_result = ClientMethod(world_calls.enter_result)
    rank_world = ClientMethod(world_calls.rank_world)

    tournament = ClientMethod(tournament_calls.tournament)
    tournament_updates = StreamMethod(tournament_calls.tournament_updates, RunTournamentResponse)
    replay = ClientMethod(tournament_calls.replay)

    create_game = ClientMethod(game_calls.create_game)
    join_game = ClientMethod(game_calls.join_game)
    play_round = ClientMethod(game_calls.play_round)
    give_up = ClientMethod(game_calls.give_up)
    game = ClientMethod(game_calls.game)
    watch_game = StreamMethod(game_calls.watch_game, Game)
    games = ClientMethod(game_calls.games)
    delete_player = ClientMethod(game_calls.delete_player)
    rank = ClientMethod(league.rank)


class BlockingMethods(Methods):
    """The methods, blocking until `_answer` has dealt with each of their calls."""

    def resolve_stream(self) -> AbstractContextManager[Any]:
        """Without a connection there is nothing to keep open."""
        return nullcontext(self)

    def _answer(self, call: Call) -> Message | TitleBoutError:
        raise NotImplementedError

    def _updates(self, call: Call) -> Updates:
        raise NotImplementedError

    def _run(self, plan: CallPlan[T]) -> T:
        progress = PlanRunner(plan)
        for call in progress:
            if call.receive is None:
                progress.answer = self._answer(call)
                continue
            with closing(self._updates(call)) as updates:
                for update in updates:
                    call.receive(update)
        return progress.result
