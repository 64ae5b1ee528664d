// The player's chance of winning, as a line from round to round.

import { aside, element } from "./dom.js";
import { percent } from "./wording.js";

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function chanceView(chances, side, rounds) {
  const places = chances.map(({ round, share }) => [(300 * round) / rounds, 60 * (1 - share)]);
  const figures = chances.map(({ share }) => percent(share));
  return [
    element("h4", {}, "Your chance, round by round"),
    shape(
      "svg",
      { class: side, viewBox: "-4 -4 308 68", role: "img", "aria-label": figures.join(", ") },
      shape("path", { d: "M0 0H300M0 30H300M0 60H300" }),
      shape("polyline", { points: places.join(" ") }),
      ...places.map(([cx, cy]) => shape("circle", { cx, cy, r: 3 })),
    ),
    aside(`From 0 to 100%, over the ${rounds} scheduled rounds.`),
  ];
}
