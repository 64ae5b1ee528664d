"""The RPCs of GameService. Each is given its caller's `player`, which is None for an API key."""

import re
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from time import time
from typing import Annotated, Any

from titlebout.v1 import game_service_pb2 as pb
from titlebout_engine import Job, Reason, Refusal
from titlebout_engine.bout.options import MAX_ROUNDS
from titlebout_engine.validation.hints import validated_value
from titlebout_engine.validation.terms import Span
from titlebout_server.codec.fields import optional
from titlebout_server.games import turns
from titlebout_server.games.creation import RANDOM_TEXT, new_game, unnamed
from titlebout_server.games.players import KEY_PLAYER, new_guest, valid_player
from titlebout_server.games.record import BLUE, RED, Record
from titlebout_server.games.rulebooks import Rulebook, Rulebooks
from titlebout_server.games.store import Store
from titlebout_server.games.views import view
from titlebout_server.handlers.bout_setup import Defaults
from titlebout_server.limits import too_long
from titlebout_server.scheduling.lanes import Lane, rpc
from titlebout_server.settings import Hosting
from titlebout_server.telemetry.metrics import Metrics, Series

_PAGE_SIZE, _PageSize = 20, Annotated[int, Span(1, 100)]
_PAGE_TOKEN_DIGITS = 18
_ONLY_FOR_KEYS = ("blue_player", "red", "blue", "options", "deck")


class GameService:
    DESCRIPTOR = pb.DESCRIPTOR.services_by_name["GameService"]

    def __init__(
        self,
        settings: Hosting,
        store: Store,
        books: Rulebooks,
        defaults: Defaults,
        metrics: Metrics,
    ) -> None:
        self._settings, self._store, self._books = settings, store, books
        self._defaults, self._metrics = defaults, metrics

    @rpc(Lane.GAMES)
    def SignInGuest(self, request: pb.SignInGuestRequest, job: Job, player: str | None) -> bytes:
        if not self._settings.guests:
            raise Refusal.of(Reason.NOT_ALLOWED, "", "this server takes no guests")
        token, guest = new_guest(self._store)
        self._metrics.add(Series.GAME_GUESTS)
        return pb.SignInGuestResponse(token=token, player=guest).SerializeToString()

    @rpc(Lane.GAMES)
    def CreateGame(self, request: pb.CreateGameRequest, job: Job, player: str | None) -> bytes:
        creator, request_id = _acting(request, player, *_ONLY_FOR_KEYS), request.request_id
        if len(request_id) > self._defaults.max_text:
            raise Refusal([too_long("request_id", request_id, self._defaults.max_text)])
        request_hash = sha256(f"{creator}\0{request_id}".encode()).digest() if request_id else None
        # Looked for first, since the roster may have changed since then.
        while not (request_hash and (game := self._store.find("request_hash", request_hash))):
            game = new_game(request, creator, self._books, self._settings.turn_seconds)
            game.request_hash = request_hash
            shown = self._view(game, RED, language=request.language)
            if self._store.add(game):
                self._metrics.add(Series.GAME_CHANGES, "created")
                return pb.CreateGameResponse(game=shown).SerializeToString()
        shown = self._view(self.caught_up(game), RED, language=request.language)
        return pb.CreateGameResponse(game=shown).SerializeToString()

    @rpc(Lane.GAMES)
    def JoinGame(self, request: pb.JoinGameRequest, job: Job, player: str | None) -> bytes:
        joiner, name = _acting(request, player), request.blue_name

        def join(game: Record, book: Rulebook) -> bool:
            if game.blue_player == joiner:
                return False
            if game.state != pb.GAME_STATE_WAITING:
                raise _not_found("invitation")
            if game.red_player == joiner:
                raise turns.out_of_turn("invitation", "is your own; send it to a friend")
            if name and game.blue_is_fixed:
                raise Refusal.of(
                    Reason.NOT_ALLOWED, "blue_name", "is set by the game; leave it out"
                )
            saved, game.blue_player = game.setup, joiner
            blue = None if name else optional(saved, "blue")
            if not name and blue is None:
                raise Refusal([unnamed(BLUE)])
            bout = {"red": saved.red, "blue": blue, "blue_name": name, "options": saved.options}
            turns.start(game, book.bout(**bout, seed=0, through_round=0).setup, time())
            return True

        invitation = request.invitation.strip()
        shown = self._change(
            lambda: (self._find("invitation", "invitation", invitation), BLUE),
            join,
            language=request.language,
        )
        return pb.JoinGameResponse(game=shown).SerializeToString()

    @rpc(Lane.GAMES)
    def PlayRound(self, request: pb.PlayRoundRequest, job: Job, player: str | None) -> bytes:
        actor = _acting(request, player)

        def play(game: Record, book: Rulebook) -> bool:
            if not (side := game.side_of(actor)):
                raise Refusal.of(
                    Reason.MISSING_FIELD, "player", "is missing; say whose order it is"
                )
            # Or a faulty request, which no rate counts, could have it look ahead without end.
            if game.level == pb.LEVEL_HARD:
                book.bout_of(game.setup)
            return turns.play(game, side, request, book, time())

        telling = {"language": request.language, "event_detail": request.event_detail}
        if request.events or request.event_detail:
            telling["events_from_round"] = request.round or MAX_ROUNDS + 1
        shown: Any = None
        guess = self._store.last_written(request.game_id)
        if guess and guess.side_of(actor) and not guess.is_overdue:
            # Only a commit shows that the guess was right, so any other answer is worked out anew.
            with suppress(Refusal):
                book = self._books.of(guess.setup, **telling)
                shown = play(guess, book) and self._commit(guess, guess.side_of(actor), book)
        shown = shown or self._change(lambda: self._own(request, player), play, **telling)
        return pb.PlayRoundResponse(game=shown).SerializeToString()

    @rpc(Lane.GAMES)
    def GetGame(self, request: pb.GetGameRequest, job: Job, player: str | None) -> bytes:
        return pb.GetGameResponse(game=self.game(request, player)).SerializeToString()

    @rpc(Lane.GAMES)
    def ListGames(self, request: pb.ListGamesRequest, job: Job, player: str | None) -> bytes:
        size = request.page_size if request.HasField("page_size") else _PAGE_SIZE
        size, whose = validated_value(_PageSize, size, "page_size"), _acting(request, player)
        reply = pb.ListGamesResponse()
        if whose == KEY_PLAYER:
            after = _position(request.page_token, "after") or 0
            games = self._store.finished(after, size)
            reply.next_page_token = f"after-{games[-1].place if games else after}"
        else:
            before = _position(request.page_token, "before") or 10**_PAGE_TOKEN_DIGITS
            games = self._store.games_of(whose, before, size + 1)
            if len(games) > size:
                reply.next_page_token = f"before-{games[size - 1].number}"
        for game in map(self.caught_up, games[:size]):
            job.advance()
            reply.games.append(self._view(game, game.side_of(whose), language=request.language))
        return reply.SerializeToString()

    @rpc(Lane.GAMES)
    def DeletePlayer(self, request: pb.DeletePlayerRequest, job: Job, player: str | None) -> bytes:
        if (leaver := _acting(request, player)) == KEY_PLAYER:
            raise Refusal.of(Reason.MISSING_FIELD, "player", "is missing; say whom to forget")
        while games := self._store.open_games_of(leaver):
            for game in map(self.caught_up, games):
                if game.ended is None and (side := game.side_of(leaver)):
                    book = self._books.of(game.setup)
                    turns.concede(game, [side], pb.GAME_ENDING_GAVE_UP, book, time())
                    game.version += 1
                    self._save(game)
        self._store.forget(leaver)
        return b""

    def game(self, request: Any, player: str | None) -> pb.Game:
        """For GetGame and WatchGame, whose requests are alike."""
        return self._view(
            *self._own(request, player),
            events=request.events,
            events_from_round=optional(request, "events_from_round"),
            event_detail=request.event_detail,
            language=request.language,
        )

    def caught_up(self, game: Record) -> Record:
        """With all that its deadlines have brought, which is stored before anyone sees it."""
        while game.is_overdue:
            turns.catch_up(game, self._books.of(game.setup), time())
            game.version += 1
            if not self._save(game):
                return self._find("game_id", "id", game.id)
        return game

    def _change(
        self,
        find: Callable[[], tuple[Record, str | None]],
        act: Callable[[Record, Rulebook], bool],
        **telling: Any,
    ) -> pb.Game:
        """If another call changes the game first, this one begins again from what that left."""
        while True:
            game, side = find()
            book = self._books.of(game.setup, **telling)
            if not act(game, book):
                return view(game, side, book)
            if shown := self._commit(game, side, book):
                return shown

    def _commit(self, game: Record, side: str | None, book: Rulebook) -> pb.Game | None:
        game.version += 1
        # Before it is saved, so that a faulty request changes nothing.
        shown = view(game, side, book)
        return shown if self._save(game) else None

    def _save(self, game: Record) -> bool:
        if is_saved := self._store.replace(game):
            self._metrics.add(Series.GAME_CHANGES, "played" if game.ended is None else "ended")
        return is_saved

    def _find(self, field: str, column: str, value: str) -> Record:
        if not value:
            raise Refusal.of(Reason.MISSING_FIELD, field, "is missing")
        if not (RANDOM_TEXT.fullmatch(value) and (game := self._store.find(column, value))):
            raise _not_found(field)
        return self.caught_up(game)

    def _own(self, request: Any, player: str | None) -> tuple[Record, str | None]:
        actor, game = _acting(request, player), self._find("game_id", "id", request.game_id)
        if not (side := game.side_of(actor)) and actor != KEY_PLAYER:
            raise _not_found("game_id")
        return game, side

    def _view(self, game: Record, side: str | None, **telling: Any) -> pb.Game:
        return view(game, side, self._books.of(game.setup, **telling))


def _acting(request: Any, player: str | None, *only_for_keys: str) -> str:
    """The player for whom the call is made."""
    if player is None:
        return valid_player(request.player, "player") if request.player else KEY_PLAYER
    for field, _ in request.ListFields():
        if field.name in ("player", *only_for_keys):
            raise Refusal.of(Reason.NOT_ALLOWED, field.name, "needs an API key; leave it out")
    return player


def _not_found(field: str) -> Refusal:
    """It does not quote the field, since a refusal is logged."""
    what = "is unknown, or has been used" if field == "invitation" else "is not a game of yours"
    return Refusal.of(Reason.GAME_NOT_FOUND, field, what)


def _position(token: str, kind: str) -> int | None:
    if not token:
        return None
    if not (found := re.fullmatch(rf"{kind}-([0-9]{{1,{_PAGE_TOKEN_DIGITS}}})", token)):
        raise Refusal.of(Reason.UNKNOWN_VALUE, "page_token", "is not one that this list gave")
    return int(found[1])
