// Form fields. Each has a `node` to show, and `read()` gives its value as the API's JSON has it.

import { element } from "./dom.js";
import { fullName, words } from "./wording.js";

function field(label, control, read) {
  return { node: element("label", {}, element("span", {}, label), control), control, read };
}

/** Each option is a text and the value that it stands for. */
export function choice(label, options, chosen = 0) {
  const select = element("select");
  for (const [text] of options) select.add(new Option(text));
  select.selectedIndex = Math.min(chosen, options.length - 1);
  return field(label, select, () => options[select.selectedIndex]?.[1]);
}

export const enumeration = (label, prefix, names, chosen) =>
  choice(label, names.map((name) => [words(name), `${prefix}_${name}`]), chosen);

export function fighter(label, roster, chosen) {
  const namesakes = new Map();
  for (const { name } of roster) namesakes.set(name, namesakes.has(name));
  const text = (card) => (namesakes.get(card.name) ? fullName(card) : card.name);
  return choice(label, roster.map((card) => [text(card), card]), chosen);
}

export const edition = (editions) => choice("Edition", editions.map(({ id }) => [words(id), id]));

/** The value stays a string: the server judges it, and a JavaScript number would round a seed. */
export function number(label, value, placeholder = "") {
  const input = element("input", { value, placeholder, inputMode: "numeric", autocomplete: "off" });
  return field(label, input, () => input.value.trim() || undefined);
}

export const seed = () => number("Seed", "", "Random");

export function numbers(label, value) {
  const input = element("input", { value, autocomplete: "off" });
  return field(label, input, () => input.value.split(/[\s,]+/).filter(Boolean));
}

export function flag(label) {
  const box = element("input", { type: "checkbox" });
  return { node: element("label", { className: "flag" }, box, label), read: () => box.checked };
}

/** Several fields as one message, or as a list if they come in an array. */
export function group(fields) {
  const read = Array.isArray(fields)
    ? () => fields.map((each) => each.read())
    : () => Object.fromEntries(Object.entries(fields).map(([name, each]) => [name, each.read()]));
  const nodes = Object.values(fields).map((each) => each.node);
  return { node: element("div", { className: "group" }, nodes), read };
}
