// Has the server read a roster file, whose fighters then replace the server's until they are put away.

import { parseRoster } from "./api.js";
import { byId, element } from "./dom.js";
import { choice, field } from "./fields.js";
import { holdButtons } from "./presses.js";
import { keepLarge, recallLarge } from "./storage.js";
import { onSubmit, task } from "./task.js";

const LISTED_PROBLEMS = 5;

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("The file cannot be read. Choose it again."));
    reader.readAsDataURL(file);
  });
}

/** Where games are hosted, the page calls under a player's limits. */
function explainSize(error) {
  if (error.metadata?.limit?.endsWith("_bytes") && !byId("games").hidden) {
    error.faults = [{ path: ["file"], description: `is larger than this server takes from a guest (${error.message})` }];
  }
  throw error;
}

function problemView({ row, column, message }) {
  const place = [row ? `Row ${row}` : "The file", column].filter(Boolean).join(", ");
  return element("p", {}, element("b", {}, place), `: ${message}`);
}

function problemsView(title, problems, count) {
  if (!count) return [];
  const [first, rest] = [problems.slice(0, LISTED_PROBLEMS), problems.slice(LISTED_PROBLEMS)];
  const unsent = count > problems.length && element("p", {}, `And ${count - problems.length} more.`);
  const more = element("details", {}, element("summary", {}, "Show the rest"), rest.map(problemView), unsent);
  return [element("p", {}, `${title}: ${count}.`), ...first.map(problemView), ...(rest.length ? [more] : [])];
}

/** Calls `setRoster` with the fighters in use: at first, and whenever they change. */
export async function startRosterForm(served, setRoster) {
  const loading = task("roster-form", "roster-error");
  const input = element("input", { type: "file", required: true });
  const file = field("CSV, TSV, XLSX or JSON", input);
  let sheet;

  function offerSheets(names) {
    sheet?.node.remove();
    sheet = names && choice("Sheet", names.map((name) => [name, name]));
    if (sheet) file.node.after(sheet.node);
  }

  /** `loaded` is a reply of ParseRoster, with the `source` that it was read from. */
  function use(loaded) {
    const { fighters = served, source = "the server's", ...found } = loaded ?? {};
    setRoster(fighters);
    byId("roster-name").textContent = `Roster in use: ${source}. Fighters: ${fighters.length}.`;
    byId("roster-reset").hidden = !loaded;
    byId("roster-faults").replaceChildren(...problemsView("Faults, whose rows are left out", found.faults, found.faultCount));
    byId("roster-warnings").replaceChildren(...problemsView("Warnings", found.warnings, found.warningCount));
  }

  async function change(loaded) {
    await keepLarge("roster", loaded);
    use(loaded);
    holdButtons("bout");
    byId("roster").scrollIntoView({ block: "nearest" });
  }

  async function load(signal) {
    const [[chosen], name] = [input.files, sheet?.read()];
    const reply = await parseRoster({ content: await base64(chosen), sheet: name }, signal).catch(explainSize);
    if (reply.fighters.length) return change({ ...reply, source: chosen.name + (name ? `, sheet ${name}` : "") });
    if (reply.sheets.length) {
      offerSheets(reply.sheets);
      sheet.control.ariaInvalid = "true";
      sheet.control.focus();
      byId("roster-error").append("Choose a sheet of this workbook, and press Load.");
    } else {
      byId("roster-error").append(...problemsView("Nothing was loaded. Faults", reply.faults, reply.faultCount));
    }
    byId("roster-error").scrollIntoView({ block: "nearest" });
  }

  input.addEventListener("change", () => {
    loading.cancel();
    offerSheets(undefined);
  });
  byId("roster-reset").onclick = () => {
    loading.cancel();
    change(undefined);
  };
  byId("roster-fields").append(file.node);
  use(await recallLarge("roster"));
  onSubmit("roster-form", () => loading.run(load));
}
