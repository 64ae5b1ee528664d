// The tactics to choose from, each with its cost and gain as the edition's `tactic_effects` chart has them.

import { element } from "./dom.js";
import { radios } from "./fields.js";
import { words } from "./wording.js";

const TITLES = { none: "No tactic", computer: "Computer's choice" };

export function tacticChoice(tactics, { rows }) {
  const options = tactics.map((tactic) => {
    const id = tactic.replace("TACTIC_", "").toLowerCase();
    const row = rows.find((each) => each.id === id);
    return [[element("b", {}, TITLES[id] ?? words(id)), row && effectsView(row)], tactic];
  });
  return radios("Tactic", options);
}

/** The values have names such as "cost.defense" and "against.cover_up.opponent_kp". */
function effectsView({ text, values }) {
  const parts = Map.groupBy(values, ({ name }) => name.split(".").slice(0, -1).join(" "));
  const lines = [...parts].map(([part, changes]) =>
    element("small", {}, element("i", {}, `${words(part)}:`), ` ${changes.map(changeText).join(", ")}.`),
  );
  return [` ${text}`, lines];
}

function changeText({ name, number }) {
  const what = name.split(".").at(-1).replace("opponent", "opponent's").replace("kp", "power");
  return `${what.replaceAll("_", " ")}\u00a0${number < 0 ? "−" : "+"}${Math.abs(number)}`;
}
