import { refusal, type TitleBoutError } from "./errors.js";
import * as numbers from "./gen/numbers.js";

const FIRST_PAUSE_MS = 1000 * numbers.FirstPauseSeconds;
// A longer timer fires at once.
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

export function checkTimeout(timeoutMs: number | undefined): void {
  if (timeoutMs !== undefined && !(typeof timeoutMs === "number" && timeoutMs > 0)) {
    throw refusal("timeoutMs", `must be a number above 0, not ${timeoutMs}`);
  }
}

export function isTransient({ code, reason }: TitleBoutError): boolean {
  // A stopping server cancels the calls that it has accepted but not begun.
  if (code === "UNAVAILABLE" || code === "CANCELLED") return reason !== "CLUSTER_FAILED";
  // Without a reason, it comes from a full host or a proxy's rate limit.
  return reason === "OVERLOADED" || reason === "RESOURCE_EXHAUSTED";
}

/** The time that one call has for all its attempts, and when to try again. */
export class Attempts {
  private readonly deadline: number;
  private readonly patience: number;
  private lastTry = Infinity;
  private backoff = FIRST_PAUSE_MS;

  constructor(timeoutMs: number | undefined, defaultSeconds: number) {
    checkTimeout(timeoutMs);
    const allowed = Math.min(timeoutMs ?? 1000 * defaultSeconds, LONGEST_TIMEOUT_MS);
    this.deadline = performance.now() + allowed;
    // A tournament may be allowed hours, which are not for waiting on an absent server.
    this.patience = timeoutMs ?? 1000 * (numbers.TimeoutSeconds + numbers.CompileSeconds);
  }

  /** Never 0, which Connect takes for no deadline. */
  get msLeft(): number {
    return Math.max(Math.floor(this.deadline - performance.now()), 1);
  }

  /** How long to wait before the next attempt, or undefined to give up. */
  pauseAfter(error: TitleBoutError): number | undefined {
    const now = performance.now();
    this.lastTry = Math.min(this.lastTry, now + this.patience, this.deadline);
    // An attempt with no time to fail by itself would hide the cause behind the deadline.
    const spare = this.lastTry - now - 2 * FIRST_PAUSE_MS;
    const asked = Math.max(error.retryAfterMs ?? 0, 0);
    if (!isTransient(error) || spare <= asked) return undefined;
    const pause = (this.backoff * (1 + Math.random())) / 2;
    this.backoff = Math.min(2 * this.backoff, 1000 * numbers.LongestPauseSeconds);
    return Math.min(asked + pause, spare);
  }
}

/** Ends early if the signal is aborted. */
export function wait(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal?.addEventListener("abort", end);
    if (signal?.aborted) end();
  });
}

/** Is aborted with the signal, or by itself. React Native has no AbortSignal.any. */
export function linkedTo(signal?: AbortSignal): AbortController {
  const linked = new AbortController();
  const end = () => linked.abort();
  signal?.addEventListener("abort", end);
  linked.signal.addEventListener("abort", () => signal?.removeEventListener("abort", end));
  if (signal?.aborted) end();
  return linked;
}
