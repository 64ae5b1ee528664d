// The guest whom this browser plays as, on a server that hosts games.

import { byId } from "./dom.js";
import { keep, recall } from "./storage.js";

let signingIn;

export const guestToken = () => recall("guest");

/** Gets a token in place of the `refused` one, unless another call or tab already has. */
export async function replaceToken(refused, signIn) {
  if (guestToken() !== refused) return;
  signingIn ??= signIn().finally(() => (signingIn = undefined));
  const { token } = await signingIn;
  if (guestToken() !== refused) return;
  keep("guest", token);
  if (!refused) return;
  byId("guest-warning").textContent =
    "The server does not know this browser's guest, whose games cannot be opened. You are signed in as a new guest.";
}
