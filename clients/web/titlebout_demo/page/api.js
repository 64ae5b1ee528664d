// The service's RPCs, as Connect JSON over fetch.

import { guestToken, replaceToken } from "./guest.js";
import { Refusal } from "./refusal.js";

// A server's very first odds wait for its rules to compile.
const LIMIT_SECONDS = 60;
const ENVELOPE_BYTES = 5;
const END_OF_STREAM = 2;

function post(method, type, body, signal) {
  const token = guestToken();
  const headers = { "content-type": type, ...(token && { authorization: `Bearer ${token}` }) };
  // A relative address still works when a host mounts the service under a prefix.
  return fetch(`titlebout.v1.${method}`, { method: "POST", headers, body, signal });
}

async function call(method, request, signal) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), 1000 * LIMIT_SECONDS);
  let response, reply;
  try {
    response = await post(method, "application/json", JSON.stringify(request), AbortSignal.any([signal, limit.signal]));
    reply = await (response.ok ? response.json() : response.json().catch(() => ({})));
  } catch (cause) {
    const why = limit.signal.aborted ? `gave no answer in ${LIMIT_SECONDS} seconds` : "cannot be reached";
    throw new Error(`The server ${why}.`, { cause });
  } finally {
    clearTimeout(timer);
  }
  signal.throwIfAborted();
  if (!response.ok) throw new Refusal(response.status, reply);
  return reply;
}

// All the calls that wait for it share it, so none of them may cancel it.
const signInGuest = () => call("GameService/SignInGuest", {}, new AbortController().signal);

/** Only a server that hosts games asks the page for a token. */
const rpc = (method) => async (request, signal) => {
  const token = guestToken();
  try {
    return await call(method, request, signal);
  } catch (error) {
    if (error.status !== 401) throw error;
    await replaceToken(token, signInGuest);
    return call(method, request, signal);
  }
};

/** Gives each change of a game, for a while: a connection can die without a sign, so the caller must open a new one. */
export async function* watchGame(request, signal) {
  const message = new TextEncoder().encode(JSON.stringify(request));
  const envelope = new DataView(new ArrayBuffer(ENVELOPE_BYTES));
  envelope.setUint32(1, message.length);
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), 1000 * LIMIT_SECONDS);
  try {
    const [body, either] = [new Blob([envelope, message]), AbortSignal.any([signal, limit.signal])];
    const response = await post("GameService/WatchGame", "application/connect+json", body, either);
    if (!response.ok) throw new Refusal(response.status, {});
    for await (const [flags, reply] of messagesOf(response.body.getReader())) {
      if (reply.error) throw new Refusal(response.status, reply.error);
      if (flags & END_OF_STREAM) return;
      yield reply;
    }
  } catch (cause) {
    if (cause instanceof Refusal) throw cause;
    if (!limit.signal.aborted) throw new Error("The server cannot be reached.", { cause });
  } finally {
    clearTimeout(timer);
    limit.abort();
  }
}

/** Each message follows a byte of flags and four of length. */
async function* messagesOf(reader) {
  let bytes = new Uint8Array();
  async function take(count) {
    while (bytes.length < count) {
      const { value, done } = await reader.read();
      if (done) throw new Error("The stream was cut off.");
      bytes = Uint8Array.from([...bytes, ...value]);
    }
    const taken = bytes.slice(0, count);
    bytes = bytes.subarray(count);
    return taken;
  }
  for (;;) {
    const envelope = new DataView((await take(ENVELOPE_BYTES)).buffer);
    yield [envelope.getUint8(0), JSON.parse(new TextDecoder().decode(await take(envelope.getUint32(1))))];
  }
}

export async function listGames(signal) {
  const games = [];
  let page = {};
  do {
    page = await rpc("GameService/ListGames")({ pageToken: page.nextPageToken, pageSize: 100 }, signal);
    games.push(...page.games);
  } while (page.nextPageToken);
  return games;
}

/** Gives the last page, with the cards of all pages as its `fighters`, and their `rows` in the file. */
const paged = (method) => async (request, signal) => {
  let page = { nextOffset: 0 };
  let entries = [];
  do {
    page = await rpc(method)({ ...request, offset: page.nextOffset }, signal);
    entries = entries.concat(page.fighters);
  } while (page.nextOffset);
  return { ...page, fighters: entries.map((entry) => entry.fighter), rows: entries.map((entry) => entry.row) };
};

export const resolve = rpc("AdjudicationService/Resolve");
export const getOdds = rpc("AdjudicationService/GetOdds");
export const getChart = rpc("AdjudicationService/GetChart");
export const listEditions = rpc("AdjudicationService/ListEditions");
export const simulateBout = rpc("BoutService/SimulateBout");
export const simulateMatchup = rpc("BoutService/SimulateMatchup");
export const listFighters = paged("BoutService/ListFighters");
export const parseRoster = paged("BoutService/ParseRoster");
export const createGame = rpc("GameService/CreateGame");
export const joinGame = rpc("GameService/JoinGame");
export const playRound = rpc("GameService/PlayRound");
export const hostsGames = (signal) => rpc("GameService/ListGames")({ pageSize: 1 }, signal);
export const getGame = rpc("GameService/GetGame");
