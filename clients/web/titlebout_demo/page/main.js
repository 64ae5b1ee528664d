// Loads the editions and the roster, and starts both halves of the page.

import { listEditions, listFighters } from "./api.js";
import { startBoutForm } from "./bout-form.js";
import { resumeBout } from "./bout.js";
import { startCheckForm } from "./check-form.js";
import { byId } from "./dom.js";
import { startRosterForm } from "./roster-form.js";
import { task } from "./task.js";

function withoutBouts(error) {
  if (error.status !== 404) throw error;
  return {};
}

task("header", "page-error").run(async (signal) => {
  const [{ editions }, { fighters }] = await Promise.all([
    listEditions({}, signal),
    listFighters({}, signal).catch(withoutBouts),
  ]);
  const setCheckRoster = startCheckForm(editions);
  byId("bout").hidden = byId("sections").hidden = !fighters;
  byId("no-bouts").hidden = Boolean(fighters);
  if (!fighters) return setCheckRoster([]);
  const setBoutRoster = startBoutForm(editions);
  await startRosterForm(fighters, (roster) => [setBoutRoster, setCheckRoster].forEach((set) => set(roster)));
  resumeBout();
});
