// What the player's corner may order for the next round.

import { button, byId, element } from "./dom.js";
import { choice, group } from "./fields.js";
import { askFirst, holdButtons } from "./presses.js";
import { tacticChoice } from "./tactics.js";
import { words } from "./wording.js";

const form = byId("orders");

/** The orders and the playback's buttons take each other's place. */
function swap(hasOrders, focus) {
  const hadFocus = byId("board").contains(document.activeElement);
  form.hidden = !hasOrders;
  byId("controls").hidden = hasOrders;
  holdButtons("bout");
  if (!hadFocus) return;
  focus.focus({ preventScroll: true });
  byId("board").scrollIntoView({ block: "nearest" });
}

export function hideOrders() {
  if (!form.hidden) swap(false, byId("pause"));
}

/** Starts at `order`. `send` is given a function that reads the order, for each try. */
export function showOrders({ state, side, effects, order, onChange, send }) {
  const { round, tactics, styles, mayRetire } = state.legalOrders;
  const style = choice("Style", styles.map((name) => [words(name.replace("STYLE_", "")), name]));
  style.node.hidden = styles.length < 2;
  const tactic = tacticChoice(tactics, effects);
  const fields = group({ [`${side}Tactic`]: tactic, [`${side}Style`]: style });
  fields.write(order);

  const go = element("button", { className: "primary" }, `Fight round ${round}`);
  let isRetiring = false;
  const read = () => ({ round, ...(isRetiring ? { retires: `SIDE_${side.toUpperCase()}` } : fields.read()) });
  function giveUp() {
    isRetiring = true;
    send(read);
  }
  const retire = button("Retire", () => askFirst("Retire your fighter, and lose the bout?", "Retire", giveUp));
  retire.hidden = !mayRetire;
  const injuries = state.injuryDescriptions.join(", ") || "none";
  const hadFocus = form.contains(document.activeElement);
  byId("condition").textContent = `Endurance ${state.endurance}. Injuries: ${injuries}.`;
  byId("tactics").replaceChildren(tactic.node);
  byId("order-buttons").replaceChildren(style.node, go, retire);
  if (hadFocus) go.focus({ preventScroll: true });
  form.onchange = () => {
    isRetiring = false;
    onChange(fields.read());
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    isRetiring = false;
    send(read);
  };
  swap(true, go);
}
