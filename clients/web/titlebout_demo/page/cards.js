// The fields for the cards that a player has turned. Each asks for the one number that is read.

import { element } from "./dom.js";
import { choice, group, number } from "./fields.js";
import { words } from "./wording.js";

const ORDINALS = ["", "second ", "third ", "fourth "];
const NAMES = {
  rn: "random number (1–80)",
  d20: "d20 (1–20)",
  judge: "judge's lean",
  injury: "injury number (0–10)",
  special: "special-action number (0–12)",
};
const LEANS = ["HIGH_SCORER", "LOW_SCORER", "EVEN"].map((lean) => [words(lean), `JUDGE_LEAN_${lean}`]);

/** Without a `firstNumber`, the check reads no card. */
export function turnedCards(firstNumber) {
  const node = element("div", { className: "group" });
  const parts = [];
  const keepOnly = (count) => parts.splice(count).forEach((card) => card.node.remove());

  function ask(position, name) {
    keepOnly(position);
    const label = `Your ${ORDINALS[position]}card's ${NAMES[name]}`;
    const face = name === "judge" ? choice(label, [[""], ...LEANS]) : number(label, "");
    // The later cards were turned because of this one.
    face.control.addEventListener("input", () => keepOnly(position + 1));
    parts.push(group({ [name]: face }));
    node.append(parts[position].node);
    return face.control;
  }

  function read() {
    const cards = parts.map((card) => card.read());
    return cards.filter((card) => Object.values(card).some(Boolean));
  }

  function write(cards) {
    cards.forEach((card, position) => {
      ask(position, Object.keys(card)[0]);
      parts[position].write(card);
    });
  }

  /** If the refusal is for want of a card, makes its field and gives the request in words. */
  function askAfter({ reason, metadata, faults }) {
    const [, list, place, name] = faults?.[0]?.path ?? [];
    // In some editions and columns, a card is read by another of its numbers.
    const isOtherNumber = reason === "MISSING_FIELD" && list === "cards";
    if (reason !== "CARD_NEEDED" && !isOtherNumber) return undefined;
    const [position, needed] = isOtherNumber ? [Number(place), name] : [read().length, metadata.number];
    ask(position, needed).focus();
    if (isOtherNumber) return `Type your ${ORDINALS[position]}card's ${NAMES[needed]} instead.`;
    return `Turn a ${ORDINALS[position]}card, and type its ${NAMES[needed]}, or press Roll.`;
  }

  if (firstNumber) ask(0, firstNumber);
  return { node, parts, read, write, askAfter, keepFirst: () => keepOnly(1) };
}
