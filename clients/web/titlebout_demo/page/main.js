// Loads the editions and the roster, and starts both halves of the page.

import { listAllFighters, listEditions } from "./api.js";
import { startBoutForm } from "./bout-form.js";
import { startCheckForm } from "./check-form.js";
import { byId } from "./dom.js";

// The checks that read no fighter still work on a server that runs no bouts.
function withoutRoster(error) {
  byId("bout-error").textContent = `There is no roster, so no bouts. ${error.message}`;
  return [];
}

try {
  const [{ editions }, roster] = await Promise.all([
    listEditions({}),
    listAllFighters().catch(withoutRoster),
  ]);
  if (roster.length) startBoutForm(editions, roster);
  startCheckForm(editions, roster);
} catch (error) {
  byId("page-error").textContent = error.message;
}
