import type { DescMethod, Message } from "@bufbuild/protobuf";
import * as connect from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { Attempts, checkTimeout, wait } from "./attempts.js";
import { bearer, freshBearer, type Token } from "./credentials.js";
import { defaultSeconds } from "./deadlines.js";
import { errorFrom, refusal } from "./errors.js";
import { fetchWithoutTimeouts } from "./fetching.js";
import * as api from "./gen/messages.js";
import { checkedCopy, checkNames } from "./requests.js";
import { fillSeeds } from "./seeds.js";
import { watch } from "./watching.js";

export interface ClientOptions {
  /** Sent with every call. A key in a page or an app is not a secret. */
  apiKey?: string;
  /** In place of a key: a player's token, or a function that gives a fresh one for each attempt. */
  token?: Token;
  /** The commentary's language, such as "es", for requests that name none. */
  language?: string;
  /** The time for each call, with its retries. By default it suits the call. */
  timeoutMs?: number;
  /** Whether to repeat a call that failed for a passing reason. True by default. */
  retry?: boolean;
  /** Takes the place of the global fetch. */
  fetch?: typeof fetch;
}

/** The `signal`, `timeoutMs` and `headers` of one call. */
export type CallOptions = connect.CallOptions;

/** A method for each RPC that is served over HTTP. */
export type Client = Omit<connect.Client<typeof api.AdjudicationService>, "resolveStream"> &
  connect.Client<typeof api.BoutService> &
  connect.Client<typeof api.FighterService> &
  connect.Client<typeof api.GameService> &
  connect.Client<typeof api.LeagueService> &
  connect.Client<typeof api.TournamentService> &
  connect.Client<typeof api.WorldService>;

type Send = (request: Message, options: CallOptions) => Promise<Message> | AsyncIterable<Message>;

const SERVICES = [
  api.AdjudicationService,
  api.BoutService,
  api.FighterService,
  api.GameService,
  api.LeagueService,
  api.TournamentService,
  api.WorldService,
];
const CLIENT_OPTIONS = ["apiKey", "token", "language", "timeoutMs", "retry", "fetch"];
const CALL_OPTIONS = ["signal", "timeoutMs", "headers", "onHeader", "onTrailer", "contextValues"];
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/i;

/** `address` is the server's HTTP port, such as "http://127.0.0.1:8080"; it may have a path. */
export function createClient(address: string, options: ClientOptions = {}): Client {
  const host = hostOf(address);
  checkNames(options, CLIENT_OPTIONS, "options");
  checkTimeout(options.timeoutMs);
  const shared = sharedHeaders(options);
  const retry = options.retry ?? true;
  let { token } = options;
  if (shared.authorization) warnIfUnencrypted("API key");
  if (token) warnIfUnencrypted("player's token");
  const fetch = options.fetch ?? fetchWithoutTimeouts;
  const transport = createConnectTransport({ baseUrl: address, fetch });

  function warnIfUnencrypted(secret: string): void {
    if (!/^http:/i.test(address) || LOOPBACK.test(host)) return;
    console.warn(`titlebout: the ${secret} goes to ${host} unencrypted`);
  }

  async function* replies(method: DescMethod, send: Send, given: object, call: CallOptions = {}) {
    checkNames(call, CALL_OPTIONS, "options");
    const request = checkedCopy(method.input, given);
    fillSeeds(request);
    const headers = new Headers(shared);
    new Headers(call.headers).forEach((value, name) => headers.set(name, value));
    const attempts = new Attempts(call.timeoutMs ?? options.timeoutMs, defaultSeconds(request));
    const needsToken = !headers.has("authorization") && method.name !== "SignInGuest";
    let canRepeat = retry;
    for (;;) {
      try {
        if (token && needsToken) {
          headers.set("authorization", await freshBearer(token, attempts.msLeft, call.signal));
        }
        const sent = send(request, { ...call, headers, timeoutMs: attempts.msLeft });
        for await (const reply of "then" in sent ? [sent] : sent) {
          canRepeat = false;
          yield reply;
        }
        return;
      } catch (failure) {
        if (call.signal?.aborted) throw call.signal.reason ?? failure;
        if (!(failure instanceof connect.ConnectError)) throw failure;
        const error = errorFrom(failure, host);
        const pause = canRepeat ? attempts.pauseAfter(error) : undefined;
        if (pause === undefined) throw error;
        await wait(pause, call.signal);
      }
    }
  }

  const methods = SERVICES.flatMap((service) => {
    const plain = connect.createClient(service, transport) as unknown as Record<string, Send>;
    const served = service.methods.filter((method) => method.methodKind !== "bidi_streaming");
    return served.map((method) => [
      method.localName,
      (request: object, call?: CallOptions) => {
        const all = replies(method, plain[method.localName], request, call);
        return method.methodKind === "unary" ? all.next().then(({ value }) => value) : all;
      },
    ]);
  });
  const rpcs: Client = Object.fromEntries(methods);
  return {
    ...rpcs,
    async signInGuest(request, call) {
      const guest = await rpcs.signInGuest(request, call);
      // A client with a key signs in guests for others, and keeps its key.
      if (!shared.authorization) token = guest.token;
      warnIfUnencrypted("player's token");
      return guest;
    },
    async *watchGame(given, call = {}) {
      checkNames(call, CALL_OPTIONS, "options");
      const request = checkedCopy(api.WatchGameRequestSchema, given) as api.WatchGameRequest;
      yield* watch(rpcs, request, { ...call, timeoutMs: call.timeoutMs ?? options.timeoutMs }, retry);
    },
  };
}

function hostOf(address: string): string {
  try {
    // Fetch refuses a URL with a user in the way that it reports a failed connection.
    const host = /^https?:\/\/([^/@?#]+)(\/[^?#]*)?$/i.exec(address)?.[1];
    // The URL only checks the address, since its `host` throws in React Native.
    if (host && new URL(address)) return host;
  } catch {
    // It is refused below.
  }
  throw refusal("address", "must be an http or https URL, with no user, query or fragment");
}

/** No error here shows a value, which may be a secret. */
function sharedHeaders({ apiKey, token, language }: ClientOptions): Record<string, string> {
  const headers: Record<string, string> = {};
  if (apiKey !== undefined) headers.authorization = bearer(apiKey, "apiKey");
  if (token !== undefined) {
    if (apiKey !== undefined) throw refusal("token", "is given beside apiKey", "CONFLICTING_FIELDS");
    if (typeof token !== "function") bearer(token, "token");
  }
  if (language !== undefined) {
    if (typeof language !== "string" || !/^[ -~]+$/.test(language)) {
      throw refusal("language", 'must be a tag such as "es", or a list as in Accept-Language');
    }
    headers["accept-language"] = language;
  }
  return headers;
}
