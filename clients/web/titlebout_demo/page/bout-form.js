// The form that makes a match.

import { startBout } from "./bout.js";
import { byId } from "./dom.js";
import { choice, edition, fighter, group, seed } from "./fields.js";
import { askFirst, holdButtons } from "./presses.js";
import { isGameUnderWay } from "./saved-game.js";
import { keep, recall } from "./storage.js";
import { onSubmit } from "./task.js";

/** Gives the function that sets the roster, and with that shows the form. */
export function startBoutForm(editions) {
  const side = choice("You", [["Watch"], ["Coach red", "red"], ["Coach blue", "blue"]]);
  const rules = { side, options: group({ edition: edition(editions) }), seed: seed() };
  // The same object for every roster, since "Try again" holds on to it.
  const form = {};
  const save = () => keep("bout-form", form.read());
  byId("bout-form").addEventListener("input", save);
  onSubmit("bout-form", () => {
    holdButtons("bout");
    if (!isGameUnderWay()) return startBout(form);
    askFirst("Give up the bout that you are coaching, and start a new one?", "Start a new bout", () => startBout(form));
  });
  return (roster) => {
    const shown = form.read?.() ?? recall("bout-form");
    const [red, blue] = [fighter("Red corner", roster, 0), fighter("Blue corner", roster, 1)];
    Object.assign(form, group({ red, blue, ...rules }));
    if (shown) form.write(shown);
    byId("bout-fields").replaceChildren(form.node);
    save();
  };
}
