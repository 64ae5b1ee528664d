// Runs the requests of one part of the page, and shows that they are under way or why they failed.

import { button, byId, element } from "./dom.js";
import { words } from "./wording.js";

/** One piece of work cancels the one before, so that a late reply never lands on the page. */
export function task(areaId, errorId) {
  const [area, errorBox] = [byId(areaId), byId(errorId)];
  let latest;

  function cancel() {
    latest?.abort();
    area.ariaBusy = "false";
    errorBox.replaceChildren();
    for (const marked of area.querySelectorAll("[aria-invalid]")) marked.ariaInvalid = null;
  }

  /** `fields` is the group that stands for the request, in which a fault is marked. */
  async function run(work, fields) {
    cancel();
    latest = new AbortController();
    const { signal } = latest;
    area.ariaBusy = "true";
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      const lines = error.faults?.map((fault) => mark(fault, fields)) ?? [];
      const retry = button("Try again", () => run(work, fields));
      errorBox.append(...(lines.length ? lines : [element("p", {}, error.message), retry]));
      errorBox.scrollIntoView({ block: "nearest" });
      area.querySelector("[aria-invalid]")?.focus();
    }
    if (!signal.aborted) area.ariaBusy = "false";
  }

  return { run, cancel };
}

export const fieldAt = ({ path }, fields) => path.reduce((outer, name) => outer?.parts?.[name] ?? outer, fields);

function mark(fault, fields) {
  const field = fieldAt(fault, fields);
  if (field?.control) field.control.ariaInvalid = "true";
  const label = field?.label ?? words(fault.path.findLast(isNaN) ?? "request");
  return element("p", {}, element("b", {}, label), `: ${fault.description}`);
}

export function onSubmit(formId, action) {
  byId(formId).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
  for (const each of byId(formId).querySelectorAll("button")) each.disabled = false;
}
