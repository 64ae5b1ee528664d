// The program that tests/clients/games.py describes.

import { readFile } from "node:fs/promises";
import { inspect } from "node:util";
import { toJsonString } from "@bufbuild/protobuf";
import { createClient, GameSchema } from "titlebout";

const [address, mode, credential, gameId] = process.argv.slice(2);
const sent = new Set();
let hasStreamed = false;

async function send(url, init) {
  const reply = await fetch(url, init);
  if (mode === "play" && /CreateGame|PlayRound/.test(url) && !sent.has(`${init.body}`)) {
    sent.add(`${init.body}`);
    throw new TypeError("The reply is lost.");
  }
  if (mode === "buffered") {
    // As in React Native.
    const whole = new Response(await reply.arrayBuffer(), reply);
    return Object.defineProperty(whole, "body", { value: undefined });
  }
  if (mode === "silent" && url.endsWith("WatchGame") && !hasStreamed) {
    hasStreamed = true;
    const { value } = await reply.body.getReader().read();
    return new Response(new ReadableStream({ start: (body) => body.enqueue(value) }), reply);
  }
  return reply;
}

async function fresh() {
  return (await readFile(credential, "utf8")) || Promise.reject(new Error("Offline."));
}

if (mode === "play") {
  const client = createClient(address, { fetch: send });
  const { token } = await client.signInGuest({});
  let { game } = await client.createGame({ redName: "Whitlock", blueName: "Karpenko", rounds: 3 });
  while (!game.ended) ({ game } = await client.playRound({ gameId: game.id, round: game.round }));
  console.log(token);
} else {
  try {
    const client = createClient(address, { fetch: send, token: mode === "fresh" ? fresh : credential });
    const signal = mode === "cancel" ? AbortSignal.timeout(1500) : undefined;
    for await (const { game } of client.watchGame({ gameId, events: true }, { signal })) {
      console.log(toJsonString(GameSchema, game));
    }
  } catch (error) {
    console.log(error.name === "TimeoutError" ? "cancelled" : inspect(error, { depth: 9 }));
  }
}
