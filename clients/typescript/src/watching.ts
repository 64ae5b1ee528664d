// Joins streams into one watch of a game. Whenever a stream gives nothing, GetGame is asked: that
// serves a platform that cannot read streams, and tells a refusal from a passing failure.

import { create } from "@bufbuild/protobuf";
import type { CallOptions, Client } from "@connectrpc/connect";
import { isTransient, linkedTo, wait } from "./attempts.js";
import { TitleBoutError } from "./errors.js";
import * as api from "./gen/messages.js";
import * as numbers from "./gen/numbers.js";

type Games = Pick<Client<typeof api.GameService>, "getGame" | "watchGame">;

/** The request is this function's to change. */
export async function* watch(
  games: Games,
  request: api.WatchGameRequest,
  call: CallOptions,
  retry: boolean,
): AsyncGenerator<api.WatchGameResponse> {
  let version = -1;
  for await (const game of sightings(games, request, call, retry)) {
    if (!game || game.version <= version) continue;
    const { ended } = game;
    version = game.version;
    if (request.events || request.eventDetail || request.eventsFromRound) {
      request.eventsFromRound = Math.max(request.eventsFromRound ?? 1, (game.bout?.round ?? 0) + 1);
    }
    yield create(api.WatchGameResponseSchema, { game });
    if (ended) return;
  }
}

async function* sightings(
  games: Games,
  request: api.WatchGameRequest,
  call: CallOptions,
  retry: boolean,
): AsyncGenerator<api.Game | undefined> {
  for (let isStreaming = false; ; ) {
    const next = performance.now() + 1000 * numbers.LongestPauseSeconds * (0.5 + Math.random());
    try {
      const { $typeName, ...fields } = request;
      const timeoutMs = call.timeoutMs ?? 1000 * numbers.TimeoutSeconds;
      if (!isStreaming) yield (await games.getGame(fields, { ...call, timeoutMs })).game;
      isStreaming = yield* streamed(games, request, call);
    } catch (error) {
      if (!retry || call.signal?.aborted || !(error instanceof TitleBoutError)) throw error;
      if (!isTransient(error) && error.code !== "DEADLINE_EXCEEDED") throw error;
    }
    await wait(Math.max(next - performance.now(), 0), call.signal);
  }
}

/** Returns whether the stream gave anything. */
async function* streamed(games: Games, request: api.WatchGameRequest, call: CallOptions) {
  const over = linkedTo(call.signal);
  const silence = setTimeout(() => over.abort(), 1000 * numbers.FirstReplySeconds);
  const options = { ...call, signal: over.signal, timeoutMs: 1000 * numbers.WatchSeconds };
  let isHeard = false;
  try {
    for await (const { game } of games.watchGame(request, options)) {
      clearTimeout(silence);
      isHeard = true;
      yield game;
    }
  } catch {
    // A failure that lasts is met again by GetGame, as is the caller's abort.
  } finally {
    clearTimeout(silence);
    over.abort();
  }
  return isHeard;
}
