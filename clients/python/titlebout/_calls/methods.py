"""The methods of both clients, written once."""

from contextlib import closing

from google.protobuf.message import Message

from titlebout._calls import adjudication
from titlebout._calls import bouts as bout_calls
from titlebout._calls import tournaments as tournament_calls
from titlebout._calls.binding import Method, StreamMethod, T
from titlebout._calls.check_methods import CheckMethods
from titlebout._calls.plans import Call, Plan, Progress, Updates
from titlebout._errors import TitleBoutError


class Methods(CheckMethods):
    """Every call of the API. A subclass supplies `_run` for plans and `_updates` for streams."""

    resolve = Method(adjudication.resolve)
    resolve_batch = Method(adjudication.resolve_batch)
    odds = Method(adjudication.odds)
    look_up = Method(adjudication.look_up)
    editions = Method(adjudication.editions)
    chart = Method(adjudication.chart)

    bout = Method(bout_calls.bout)
    bouts = Method(bout_calls.bouts)
    matchup = Method(bout_calls.matchup)
    advice = Method(bout_calls.advice)
    fighters = Method(bout_calls.fighters)
    officials = Method(bout_calls.officials)
    parse_roster = Method(bout_calls.parse_roster)

    tournament = Method(tournament_calls.tournament)
    tournament_updates = StreamMethod(tournament_calls.tournament_updates)
    replay = Method(tournament_calls.replay)


class BlockingMethods(Methods):
    """The methods, blocking until `_answer` has dealt with each of their calls."""

    def _answer(self, call: Call) -> Message | TitleBoutError:
        raise NotImplementedError

    def _updates(self, call: Call) -> Updates:
        raise NotImplementedError

    def _run(self, plan: Plan[T]) -> T:
        progress = Progress(plan)
        for call in progress:
            if call.receive is None:
                progress.answer = self._answer(call)
                continue
            with closing(self._updates(call)) as updates:
                for update in updates:
                    call.receive(update)
        return progress.result
