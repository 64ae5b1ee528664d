// The client against a loopback server that gives prepared replies.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { CheckSchema, createClient, TitleBoutError, TournamentFormat } from "titlebout";

const send = (status, type, body) => (response) =>
  response.writeHead(status, { "content-type": type }).end(body);
const ok = send(200, "application/json", "{}");
const hangUp = (response) => response.destroy();
const hang = () => {};
const failure = (code, ...details) => send(503, "application/json", JSON.stringify({ code, details }));
const field = (number, type) => new BinaryWriter().tag(number, type);
const detail = (name, writer) => ({
  type: `google.rpc.${name}`,
  value: Buffer.from(writer.finish()).toString("base64"),
});
const reason = (text) => detail("ErrorInfo", field(1, WireType.LengthDelimited).string(text));
function overloaded(ms) {
  const delay = field(1, WireType.Varint).int64(Math.floor(ms / 1000));
  delay.tag(2, WireType.Varint).int32((ms % 1000) * 1e6);
  const hint = detail("RetryInfo", field(1, WireType.LengthDelimited).bytes(delay.finish()));
  return failure("resource_exhausted", reason("OVERLOADED"), hint);
}
const frame = (flag, text) => Buffer.from([flag, 0, 0, 0, text.length, ...Buffer.from(text)]);
const [START, END] = [frame(0, '{"start":{}}'), frame(2, "{}")];
const STREAM = "application/connect+json";
const stream = (...frames) => send(200, STREAM, Buffer.concat(frames));
const endless = (response) => response.writeHead(200, { "content-type": STREAM }).write(START);
const cutOff = (response) =>
  response
    .writeHead(200, { "content-type": "application/json" })
    .write("{", () => response.destroy());

/** The last reply repeats. */
async function scripted(t, script, options) {
  const seen = [];
  const server = createServer(async (request, response) => {
    const text = String(await buffer(request));
    const body = JSON.parse(request.headers["content-type"] === STREAM ? text.slice(5) : text);
    seen.push({ body, headers: request.headers, closed: once(response, "close") });
    (script[seen.length - 1] ?? script.at(-1))(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { seen, client: createClient(`http://127.0.0.1:${server.address().port}`, options) };
}

async function finished(call) {
  if (call instanceof Promise) return call;
  const cases = [];
  for await (const { update } of call) cases.push(update.case);
  return cases;
}

const seeds = (body) => [...JSON.stringify(body).matchAll(/"seed":"(\d+)"/g)].map(([, n]) => BigInt(n));
const CHECK = create(CheckSchema);

for (const [method, request, count] of [
  ["resolve", { check: CHECK }, 1],
  ["resolveBatch", { checks: [CHECK, CHECK, { manual: true }] }, 2],
  ["simulateBout", { orders: [{ round: 1 }] }, 1],
  ["simulateBouts", { bouts: [{}, {}, { cards: [1] }] }, 2],
  ["simulateMatchup", { resume: {} }, 1],
  ["advise", { resume: {} }, 1],
  ["runTournament", { tournament: {} }, 1],
]) {
  test(`${method} is repeated with the same seeds, picked in a copy`, async (t) => {
    const { client, seen } = await scripted(t, [hangUp, method === "runTournament" ? stream(END) : ok]);
    const before = structuredClone(request);
    await finished(client[method](request));
    assert.equal(seen.length, 2);
    assert.deepEqual(seen[1].body, seen[0].body);
    assert.equal(new Set(seeds(seen[0].body).filter((seed) => seed < 2n ** 53n)).size, count);
    assert.deepEqual(request, before);
  });
}

for (const [name, method, request, kept = []] of [
  ["seed 0", "resolve", { check: { seed: 0n } }, [0n]],
  ["the top seed", "simulateBout", { seed: 2n ** 64n - 1n }, [2n ** 64n - 1n]],
  ["a check's cards", "resolve", { check: { cards: [{ rn: 1 }] } }],
  ["a manual check", "resolve", { check: { manual: true } }],
  ["no check", "resolve", {}],
  ["odds", "getOdds", { check: {} }],
  ["a bout's cards", "simulateBout", { cards: [1] }],
  ["a manual bout", "simulateBout", { manual: true }],
  ["round seeds", "simulateBout", { orders: [{ seed: 0n }] }, [0n]],
  ["a saved game", "simulateBout", { resume: {} }],
  ["an index", "simulateBout", { index: 0n }],
  ["a replay", "replayTournamentBout", { tournament: {} }],
]) {
  test(`no seed is picked for ${name}`, async (t) => {
    const { client, seen } = await scripted(t, [ok]);
    await client[method](request);
    assert.deepEqual(seeds(seen[0].body), kept);
  });
}

for (const [name, reply] of Object.entries({
  "an unavailable server": failure("unavailable"),
  "a stopping server": failure("canceled"),
  "a rate limit": failure("resource_exhausted"),
  "a proxy's page": send(502, "text/html", "<h1>Bad gateway</h1>"),
  "a reply that is cut off": cutOff,
})) {
  test(`${name} is tried again`, async (t) => {
    const { client, seen } = await scripted(t, [reply, reply, ok]);
    await client.listEditions({});
    assert.equal(seen.length, 3);
  });
}

for (const [name, reply, expected, options] of [
  ["a failed cluster", failure("unavailable", reason("CLUSTER_FAILED")), { reason: "CLUSTER_FAILED" }],
  ["a limit", failure("resource_exhausted", reason("LIMIT_EXCEEDED")), { reason: "LIMIT_EXCEEDED" }],
  ["a fault", failure("internal"), { code: "INTERNAL", reason: "INTERNAL" }],
  ["a hint past the deadline", overloaded(60_500), { reason: "OVERLOADED", retryAfterMs: 60_500 }],
  ["with retry off, a hang-up", hangUp, { code: "UNAVAILABLE", message: /127.0.0.1/ }, { retry: false }],
]) {
  test(`${name} is not tried again`, async (t) => {
    const { client, seen } = await scripted(t, [reply, ok], options);
    await assert.rejects(client.listEditions({}), { name: "TitleBoutError", ...expected });
    assert.equal(seen.length, 1);
  });
}

test("the server's hint is waited for, out of the call's time", async (t) => {
  const { client, seen } = await scripted(t, [overloaded(300), ok]);
  await client.listEditions({});
  assert.ok(seen[1].headers["connect-timeout-ms"] <= 10_000 - 300);
});

test("a silent server misses the deadline", async (t) => {
  const { client } = await scripted(t, [hang], { timeoutMs: 50 });
  await assert.rejects(client.listEditions({}), { code: "DEADLINE_EXCEEDED" });
});

test("the deadline suits the call, unless one is set", async (t) => {
  const { client, seen } = await scripted(t, [ok]);
  t.mock.method(performance, "now", () => 0);
  await client.listEditions({});
  await client.parseRoster({});
  await client.simulateBouts({ bouts: Array(20).fill({}) });
  await client.simulateMatchup({ bouts: 50_000 });
  await client.advise({ bouts: 5000 });
  await client.replayTournamentBout({ tournament: { format: TournamentFormat.ROUND_ROBIN } });
  await client.simulateBout({}, { timeoutMs: 30_000 });
  await client.simulateBout({}, { timeoutMs: Infinity });
  const seconds = seen.map(({ headers }) => Math.round(headers["connect-timeout-ms"] / 1000));
  assert.deepEqual(seconds, [10, 70, 71, 80, 82, 10_069, 30, 2_147_484]);
});

for (const [name, reply] of Object.entries({ "an attempt": hang, "a pause": overloaded(3_600_000) })) {
  test(`a signal ends ${name}`, async (t) => {
    const stop = new AbortController();
    const thenAbort = (response) => (reply(response), setTimeout(() => stop.abort(), 50));
    const { client, seen } = await scripted(t, [thenAbort], { timeoutMs: Infinity });
    await assert.rejects(client.listEditions({}, { signal: stop.signal }), { name: "AbortError" });
    assert.equal(seen.length, 1);
  });
}

test("a stream is repeated only until its first update", async (t) => {
  const { client, seen } = await scripted(t, [stream(), stream(START.subarray(0, 7)), stream(START)]);
  await assert.rejects(finished(client.runTournament({})), { code: "UNAVAILABLE" });
  assert.equal(seen.length, 3);
});

test("leaving a stream's loop closes it", async (t) => {
  const { client, seen } = await scripted(t, [endless]);
  for await (const { update } of client.runTournament({})) {
    assert.equal(update.case, "start");
    break;
  }
  await seen[0].closed;
});

test("the key, the language and a call's headers go with each attempt", async (t) => {
  const { client, seen } = await scripted(t, [hangUp, ok], { apiKey: " key\n", language: "es" });
  await client.listEditions({}, { headers: { baggage: "a=b" } });
  const sent = seen.map(({ headers: h }) => [h.authorization, h["accept-language"], h.baggage]);
  assert.deepEqual(sent, Array(2).fill(["Bearer key", "es", "a=b"]));
});

test("bad arguments are refused by name, and no secret is shown", async (t) => {
  const naming = (name) => (error) =>
    error instanceof TitleBoutError && error.message.includes(name) && !/secret/.test(error.message);
  for (const address of ["127.0.0.1:8080", "http://me:secret@127.0.0.1", "http://127.0.0.1:99999"]) {
    assert.throws(() => createClient(address), naming("address"));
  }
  for (const [name, value] of [["apiKey", "a secret"], ["language", "ñ\n"], ["timeoutMs", 0]]) {
    assert.throws(() => createClient("http://127.0.0.1", { [name]: value }), naming(name));
  }
  const { client, seen } = await scripted(t, [ok]);
  await assert.rejects(client.resolve({ check: { seed: -1n } }), naming("Check.seed"));
  await assert.rejects(client.simulateMatchup({ bouts: 1.5 }), naming("bouts"));
  await assert.rejects(client.listEditions({}, { timeoutMs: NaN }), naming("timeoutMs"));
  assert.equal(seen.length, 0);
});

const ROUNDED = 10451216379200822465;

for (const [method, request, field, reason = "INVALID_VALUE"] of [
  ["simulateBout", { seed: ROUNDED }, "seed"],
  ["simulateBout", { index: 2 ** 53 }, "index"],
  ["simulateBouts", { bouts: [{}, { resume: { orders: [{ seed: ROUNDED }] } }] }, "bouts[1].resume.orders[0].seed"],
  ["resolve", { check: create(CheckSchema, { seed: ROUNDED }) }, "check.seed"],
  ["runTournament", { tournament: { seed: ROUNDED } }, "tournament.seed"],
  ["simulateBout", { expected_fingerprint: "a" }, "expected_fingerprint", "UNKNOWN_FIELD"],
  ["simulateBouts", { bouts: [{ options: { round: 4 } }] }, "bouts[0].options.round", "UNKNOWN_FIELD"],
  ["resolve", { check: { ...CHECK, sead: 7n } }, "check.sead", "UNKNOWN_FIELD"],
  ["resolve", { check: { cut: {} } }, "check.cut", "UNKNOWN_FIELD"],
  ["resolve", { check: { kind: { cut: {} } } }, "check.kind.cut", "UNKNOWN_FIELD"],
  ["resolve", { check: { kind: { case: "cutt", value: {} } } }, "check.kind.case", "UNKNOWN_FIELD"],
  ["resolve", { check: { kind: { value: {} } } }, "check.kind.case", "UNKNOWN_FIELD"],
  [
    "resolve",
    { check: { kind: { case: "knockdown", value: { fighter: { ratings: { KD1: 3 } } } } } },
    "check.kind.value.fighter.ratings.KD1",
    "UNKNOWN_FIELD",
  ],
  ["simulateBout", { options: Promise.resolve({}) }, "options"],
  ["simulateBout", { cards: new Set([1]) }, "cards"],
  ["simulateBout", new Map([["seed", 7n]]), "request"],
]) {
  test(`${method} refuses ${field}, and sends nothing`, async (t) => {
    const { client, seen } = await scripted(t, [ok]);
    const error = await finished(client[method](request)).catch((thrown) => thrown);
    assert.deepEqual([error.code, error.reason], ["INVALID_ARGUMENT", reason]);
    assert.deepEqual(error.violations.map((each) => each.field), [field]);
    assert.ok(error.message.startsWith(`${field}: `));
    assert.equal(seen.length, 0);
  });
}

test("a seed that is exact is sent as it is", async (t) => {
  const { client, seen } = await scripted(t, [ok]);
  const given = [2 ** 53 - 1, "10451216379200822465", 10451216379200822465n];
  await client.simulateBouts({ bouts: given.map((seed) => ({ seed, options: undefined })) });
  assert.deepEqual(seeds(seen[0].body), given.map(BigInt));
});

test("a misspelt option is refused", async (t) => {
  assert.throws(() => createClient("http://127.0.0.1", { api_key: "k" }), /options\.api_key: /);
  const { client } = await scripted(t, [ok]);
  await assert.rejects(client.listEditions({}, { timeout: 5 }), /options\.timeout: /);
});

test("a call outlasts the timeouts of Node's fetch", async (t) => {
  // Node's own dispatcher, with its 300 s made short. Its timers tick about once a second.
  new Headers();
  const slots = [2, 1].map((version) => Symbol.for(`undici.globalDispatcher.${version}`));
  const slot = slots.find((each) => globalThis[each]);
  const usual = globalThis[slot];
  globalThis[slot] = new usual.constructor({ headersTimeout: 1, bodyTimeout: 1 });
  t.after(() => (globalThis[slot] = usual));
  const later = (reply) => (response) => setTimeout(reply, 2500, response);
  const pausing = (response) => (endless(response), later(() => response.end(END))());
  const [unary, streaming, plain] = await Promise.all([
    scripted(t, [later(ok)]),
    scripted(t, [pausing]),
    scripted(t, [hang], { fetch, retry: false }),
  ]);
  await Promise.all([
    unary.client.listEditions({}),
    finished(streaming.client.runTournament({})),
    assert.rejects(plain.client.listEditions({}), /HeadersTimeoutError/),
  ]);
  assert.deepEqual([unary.seen.length, streaming.seen.length], [1, 1]);
});

test("a fetch whose dispatcher is hidden, as in Jest's sandbox, keeps it", async (t) => {
  const slot = Symbol.for("undici.globalDispatcher.1");
  const usual = globalThis[slot];
  globalThis[slot] = undefined;
  t.after(() => (globalThis[slot] = usual));
  const { mock } = t.mock.method(globalThis, "fetch", async () => Response.json({}));
  await createClient("http://127.0.0.1:8080").listEditions({});
  assert.equal(mock.calls[0].arguments[1].dispatcher, undefined);
});

test("React Native's URL, whose parts throw, is enough", async (t) => {
  for (const part of ["host", "hostname", "origin", "port", "protocol"]) {
    t.mock.getter(URL.prototype, part, () => assert.fail(`URL.${part} is not implemented`));
  }
  const fetch = async () => Response.json({ editions: [{ id: "revised" }] });
  const { editions } = await createClient("http://127.0.0.1:8080", { fetch }).listEditions({});
  assert.equal(editions[0].id, "revised");
});

test("the errors of expo/fetch, which are no TypeErrors, are tried again", async () => {
  class FetchError extends Error {}
  const streamed = (body) => new Response(body, { headers: { "content-type": STREAM } });
  const script = [
    () => Promise.reject(new FetchError("fetch failed: Could not connect to the server.")),
    () => streamed(new ReadableStream({ pull: (body) => body.error(new Error("Connection lost")) })),
    () => streamed(Buffer.concat([START, END])),
  ];
  const client = createClient("http://127.0.0.1:8080", { fetch: async () => script.shift()() });
  assert.deepEqual(await finished(client.runTournament({})), ["start"]);
});

for (const body of ["<html>", '{"editions":7}']) {
  test(`the unreadable reply ${body} is not tried again`, async (t) => {
    const { client, seen } = await scripted(t, [send(200, "application/json", body), ok]);
    await assert.rejects(client.listEditions({}), { code: "UNKNOWN" });
    assert.equal(seen.length, 1);
  });
}

for (const [address, host] of [
  ["http://referee.example:8080/api", "referee.example:8080"],
  ["HTTP://127.0.0.1.example", "127.0.0.1.example"],
  ["https://referee.example"],
  ["http://LocalHost:8080"],
  ["http://127.0.0.2"],
  ["http://[::1]:8080"],
]) {
  test(`a key for ${address} gets ${host ? "one" : "no"} warning`, async (t) => {
    const warn = t.mock.method(console, "warn", () => {});
    const fetch = async () => Response.json({});
    await createClient(address, { fetch }).listEditions({});
    await createClient(address, { fetch, apiKey: "secret" }).listEditions({});
    const expected = host ? [[`titlebout: the API key goes to ${host} unencrypted`]] : [];
    assert.deepEqual(warn.mock.calls.map((call) => call.arguments), expected);
  });
}
