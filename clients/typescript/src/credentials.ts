// No error here shows a value, which may be a secret.

import { Code, ConnectError } from "@connectrpc/connect";
import { linkedTo, wait } from "./attempts.js";
import { refusal } from "./errors.js";

/** A player's token, or a function that gives a fresh one for each attempt at a call. */
export type Token = string | (() => string | Promise<string>);

export function bearer(secret: unknown, option: string): string {
  if (typeof secret !== "string" || !/^[!-~]+$/.test(secret.trim())) {
    throw refusal(option, "must be visible ASCII characters, with no spaces");
  }
  return `Bearer ${secret.trim()}`;
}

/** A sign-in that fails or hangs, as it does offline, counts as a failed connection. */
export async function freshBearer(token: Token, ms: number, signal?: AbortSignal): Promise<string> {
  if (typeof token !== "function") return bearer(token, "token");
  const over = linkedTo(signal);
  const late = wait(ms, over.signal).then(() => {
    throw new ConnectError("The token function took too long", Code.DeadlineExceeded);
  });
  const asked = (async () => token())().catch((cause) => {
    throw new ConnectError("The token function failed", Code.Unavailable, undefined, [], cause);
  });
  try {
    return bearer(await Promise.race([asked, late]), "token");
  } finally {
    over.abort();
  }
}
