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
