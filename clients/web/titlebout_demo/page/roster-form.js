// Has the server read a roster file, whose fighters then replace the server's on this page.

import { parseRoster } from "./api.js";
import { byId, element } from "./dom.js";
import { field, group, text } from "./fields.js";
import { onSubmit, task } from "./task.js";

const LISTED_FAULTS = 5;

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("The file cannot be read. Choose it again."));
    reader.readAsDataURL(file);
  });
}

function faultView({ row, column, message }) {
  const place = [row ? `Row ${row}` : "The file", column].filter(Boolean).join(", ");
  return element("p", {}, element("b", {}, place), `: ${message}`);
}

export function startRosterForm(setRoster) {
  const loading = task("roster-form", "roster-error");
  const input = element("input", { type: "file", required: true });
  const sheet = text("Sheet of a workbook", "", "Optional");
  const fields = group({ content: field("CSV, TSV, XLSX or JSON", input), sheet });
  byId("roster-fields").append(fields.node);

  async function load(signal) {
    byId("roster-news").textContent = "";
    const [file] = input.files;
    const request = { content: await base64(file), sheet: sheet.read() };
    const { fighters, faults, faultCount } = await parseRoster(request, signal);
    if (fighters.length) setRoster(fighters);
    const found = `Fighters read from ${file.name}: ${fighters.length}.`;
    byId("roster-news").textContent = faultCount ? `${found} Faults: ${faultCount}.` : found;
    byId("roster-error").append(...faults.slice(0, LISTED_FAULTS).map(faultView));
    const unlisted = faultCount - LISTED_FAULTS;
    if (unlisted > 0) byId("roster-error").append(element("p", {}, `And ${unlisted} more.`));
    byId(faultCount ? "roster-error" : "roster-news").scrollIntoView({ block: "nearest" });
  }
  onSubmit("roster-form", () => loading.run(load, fields));
}
