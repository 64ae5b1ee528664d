import type { DescMethod, Message } from "@bufbuild/protobuf";
import * as connect from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { Attempts, checkTimeout, wait } from "./attempts.js";
import { defaultSeconds } from "./deadlines.js";
import { errorFrom, refusal } from "./errors.js";
import { fetchWithoutTimeouts } from "./fetching.js";
import { AdjudicationService, BoutService, FighterService, LeagueService, TournamentService, WorldService } from "./gen/messages.js";
import { checkedCopy, checkNames } from "./requests.js";
import { fillSeeds } from "./seeds.js";

export interface ClientOptions {
  /** Sent with every call. A key in a page or an app is not a secret. */
  apiKey?: string;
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

/** A method for each RPC. */
export type Client = connect.Client<typeof AdjudicationService> &
  connect.Client<typeof BoutService> &
  connect.Client<typeof LeagueService> &
  connect.Client<typeof WorldService> &
  connect.Client<typeof TournamentService>;

type Send = (request: Message, options: CallOptions) => Promise<Message> | AsyncIterable<Message>;

const CLIENT_OPTIONS = ["apiKey", "language", "timeoutMs", "retry", "fetch"];
const CALL_OPTIONS = ["signal", "timeoutMs", "headers", "onHeader", "onTrailer", "contextValues"];
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/i;

/** `address` is the server's HTTP port, such as "http://127.0.0.1:8080"; it may have a path. */
export function createClient(address: string, options: ClientOptions = {}): Client {
  const host = hostOf(address);
  checkNames(options, CLIENT_OPTIONS, "options");
  checkTimeout(options.timeoutMs);
  const shared = sharedHeaders(options);
  if (shared.authorization && /^http:/i.test(address) && !LOOPBACK.test(host)) {
    console.warn(`titlebout: the API key goes to ${host} unencrypted`);
  }
  const fetch = options.fetch ?? fetchWithoutTimeouts;
  const transport = createConnectTransport({ baseUrl: address, fetch });

  async function* replies(method: DescMethod, send: Send, given: object, call: CallOptions = {}) {
    checkNames(call, CALL_OPTIONS, "options");
    const request = checkedCopy(method.input, given);
    fillSeeds(request);
    const headers = new Headers(shared);
    new Headers(call.headers).forEach((value, name) => headers.set(name, value));
    const attempts = new Attempts(call.timeoutMs ?? options.timeoutMs, defaultSeconds(request));
    let canRepeat = options.retry ?? true;
    for (;;) {
      try {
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

  const services = [AdjudicationService, BoutService, FighterService, LeagueService, TournamentService, WorldService];
  const methods = services.flatMap((service) => {
    const plain = connect.createClient(service, transport) as unknown as Record<string, Send>;
    return service.methods.map((method) => [
      method.localName,
      (request: object, call?: CallOptions) => {
        const all = replies(method, plain[method.localName], request, call);
        return method.methodKind === "unary" ? all.next().then(({ value }) => value) : all;
      },
    ]);
  });
  return Object.fromEntries(methods);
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
function sharedHeaders({ apiKey, language }: ClientOptions): Record<string, string> {
  const headers: Record<string, string> = {};
  if (apiKey !== undefined) {
    if (typeof apiKey !== "string" || !/^[!-~]+$/.test(apiKey.trim())) {
      throw refusal("apiKey", "must be visible ASCII characters, with no spaces");
    }
    headers.authorization = `Bearer ${apiKey.trim()}`;
  }
  if (language !== undefined) {
    if (typeof language !== "string" || !/^[ -~]+$/.test(language)) {
      throw refusal("language", 'must be a tag such as "es", or a list as in Accept-Language');
    }
    headers["accept-language"] = language;
  }
  return headers;
}
