// What the player's corner may order for the next round.

import { aside, button, byId, element } from "./dom.js";
import { choice, group } from "./fields.js";
import { words } from "./wording.js";

const TITLES = { TACTIC_NONE: "No tactic", TACTIC_COMPUTER: "Let the computer choose" };
const offer = (label, names) =>
  choice(label, names.map((name) => [TITLES[name] ?? words(name.replace(/^[A-Z]+_/, "")), name]));

// The last order, which is offered again.
let last;

/** Without a fighter's `state`, there is nothing to order. */
export function showOrders(state, side, send) {
  const form = byId("orders");
  const hadFocus = byId("board").contains(document.activeElement);
  form.hidden = !state;
  byId("controls").hidden = Boolean(state);
  if (!state) {
    if (form.contains(document.activeElement)) byId("pause").focus({ preventScroll: true });
    return;
  }
  const { round, tactics, styles, mayRetire } = state.legalOrders;
  const style = offer("Style", styles);
  const fields = group({ [`${side}Tactic`]: offer("Tactic", tactics), [`${side}Style`]: style });
  style.node.hidden = styles.length < 2;
  fields.write(last);
  const go = element("button", { className: "primary" }, `Fight round ${round}`);
  const retire = button("Retire", () => send({ round, retires: `SIDE_${side.toUpperCase()}` }));
  retire.hidden = !mayRetire;
  const injuries = state.injuryDescriptions.join(", ") || "none";
  form.replaceChildren(aside(`Endurance ${state.endurance}. Injuries: ${injuries}.`), fields.node, go, retire);
  form.onsubmit = (event) => {
    event.preventDefault();
    last = fields.read();
    send({ round, ...last });
  };
  if (hadFocus) go.focus({ preventScroll: true });
}
