// Guards against presses that were not meant: a second one, a held key, or one that loses a game.

import { byId } from "./dom.js";

const DOUBLE_PRESS_MILLISECONDS = 500;
const timers = new Map();

/** The area's buttons and boxes ignore presses for a moment, since those were aimed at what was there before. */
export function holdButtons(areaId) {
  const area = byId(areaId);
  area.classList.add("held");
  clearTimeout(timers.get(area));
  timers.set(area, setTimeout(() => area.classList.remove("held"), DOUBLE_PRESS_MILLISECONDS));
}

function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

// Enter in a field also clicks its form's button.
addEventListener("click", (event) => event.target.closest(".held :is(button, .radios, .flag)") && ignore(event), true);
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event), true);

/** Does the action only if the player presses the button that says `yes`. */
export function askFirst(question, yes, action) {
  const dialog = byId("question");
  byId("question-text").textContent = question;
  byId("question-yes").textContent = yes;
  byId("question-no").onclick = dropQuestion;
  byId("question-yes").onclick = () => {
    dropQuestion();
    action();
  };
  holdButtons("question");
  dialog.showModal();
}

export function dropQuestion() {
  byId("question").close();
  holdButtons("bout");
}
