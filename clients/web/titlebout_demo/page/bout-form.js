// The form that makes a match.

import { startBout } from "./bout.js";
import { byId } from "./dom.js";
import { choice, edition, fighter, group, seed } from "./fields.js";
import { onSubmit } from "./task.js";

/** Gives the function that sets the roster, and with that shows the form. */
export function startBoutForm(editions) {
  const side = choice("You", [["Watch"], ["Coach red", "red"], ["Coach blue", "blue"]]);
  const rules = { options: group({ edition: edition(editions) }), seed: seed() };
  let fields;
  onSubmit("bout-form", () => startBout(fields, side.read()));
  return (roster) => {
    const [red, blue] = [fighter("Red corner", roster, 0), fighter("Blue corner", roster, 1)];
    fields = group({ red, blue, ...rules });
    blue.node.after(side.node);
    byId("bout-fields").replaceChildren(fields.node);
  };
}
