// The service's RPCs, as Connect JSON over fetch.

import { Refusal } from "./refusal.js";

// A server's very first odds wait for its rules to compile.
const LIMIT_SECONDS = 60;

async function call(method, request, signal) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), 1000 * LIMIT_SECONDS);
  let response, reply;
  try {
    // A relative address still works when a host mounts the service under a prefix.
    response = await fetch(`titlebout.v1.${method}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(request),
      signal: AbortSignal.any([signal, limit.signal]),
    });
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

const rpc = (method) => (request, signal) => call(method, request, signal);

/** Gives the last page, with the cards of all pages as its `fighters`. */
const paged = (method) => async (request, signal) => {
  let page = { nextOffset: 0 };
  let fighters = [];
  do {
    page = await call(method, { ...request, offset: page.nextOffset }, signal);
    fighters = fighters.concat(page.fighters.map((entry) => entry.fighter));
  } while (page.nextOffset);
  return { ...page, fighters };
};

export const resolve = rpc("AdjudicationService/Resolve");
export const getOdds = rpc("AdjudicationService/GetOdds");
export const getChart = rpc("AdjudicationService/GetChart");
export const listEditions = rpc("AdjudicationService/ListEditions");
export const simulateBout = rpc("BoutService/SimulateBout");
export const simulateMatchup = rpc("BoutService/SimulateMatchup");
export const listFighters = paged("BoutService/ListFighters");
export const parseRoster = paged("BoutService/ParseRoster");
