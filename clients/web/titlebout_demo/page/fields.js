// Form fields. Each has a `node` to show; `read()` and `write()` use values as the API's JSON has them.

import { element } from "./dom.js";
import { distinctNames, words } from "./wording.js";

export function field(label, control, read, write) {
  const node = element("label", {}, element("span", {}, label), control);
  return { node, label, control, read, write };
}

/** Each option is a text and the value that it stands for. Writing any other changes nothing. */
export function choice(label, options, chosen = 0) {
  const select = element("select");
  for (const [text] of options) select.add(new Option(text));
  select.selectedIndex = Math.min(chosen, options.length - 1);
  const write = (value) => {
    const index = options.findIndex((option) => option[1] === value);
    if (index >= 0) select.selectedIndex = index;
  };
  return field(label, select, () => options[select.selectedIndex]?.[1], write);
}

/** A choice with all its options in sight. Each is what to show and the value that it stands for. */
export function radios(name, options) {
  const inputs = options.map(([, value], index) => element("input", { type: "radio", name, value, checked: !index }));
  const labels = options.map(([shown], index) => element("label", {}, inputs[index], element("div", {}, shown)));
  return {
    node: element("div", { className: "radios", role: "radiogroup", ariaLabel: name }, labels),
    read: () => inputs.find((input) => input.checked).value,
    write: (value) => inputs.forEach((input) => input.value === value && (input.checked = true)),
  };
}

export const enumeration = (label, prefix, names, chosen) =>
  choice(label, names.map((name) => [words(name), `${prefix}_${name}`]), chosen);

/** A card of the roster or, if there is a group `own`, the ratings that the player types there. */
export function fighter(label, roster, chosen, own) {
  const cards = distinctNames(roster).map((name, index) => [name, roster[index]]);
  // A card that was kept, or is of another roster, stands for its equal, or else for its namesake.
  function match(card) {
    const namesakes = roster.filter(({ name }) => name === card?.name);
    return namesakes.find((each) => JSON.stringify(each) === JSON.stringify(card)) ?? namesakes[0];
  }
  if (!own) {
    const list = choice(label, cards, chosen);
    return { ...list, write: (card) => list.write(match(card)) };
  }
  const list = choice(label, [["Type the ratings", null], ...cards], chosen + 1);
  const show = () => (own.node.hidden = list.read() !== null);
  list.control.addEventListener("change", show);
  list.node.hidden = roster.length === 0;
  show();
  return {
    node: element("div", { className: "group" }, list.node, own.node),
    parts: own.parts,
    picker: list.control,
    read: () => list.read() ?? own.read(),
    write(card) {
      list.write(card?.name ? match(card) : null);
      if (!card?.name) own.write(card);
      show();
    },
  };
}

export const edition = (editions) => choice("Edition", editions.map(({ id }) => [words(id), id]));

export function text(label, value, placeholder = "") {
  const input = element("input", { value, placeholder, autocomplete: "off" });
  return field(label, input, () => input.value.trim() || undefined, (to) => (input.value = to ?? ""));
}

/** The value stays a string: the server judges it, and a JavaScript number would round a seed. */
export function number(...given) {
  const made = text(...given);
  made.control.inputMode = "numeric";
  return made;
}

export const seed = () => number("Seed", "", "Random");

export function list(label, value) {
  const made = text(label, value);
  return { ...made, read: () => made.control.value.split(/[\s,]+/).filter(Boolean) };
}

export function flag(label) {
  const control = element("input", { type: "checkbox" });
  const node = element("label", { className: "flag" }, control, label);
  return { node, label, control, read: () => control.checked, write: (to) => (control.checked = to) };
}

/** Several fields as one message, or as a list if they come in an array. */
export function group(parts) {
  const entries = Object.entries(parts);
  return {
    node: element("div", { className: "group" }, entries.map(([, each]) => each.node)),
    parts,
    read: Array.isArray(parts)
      ? () => parts.map((each) => each.read())
      : () => Object.fromEntries(entries.map(([name, each]) => [name, each.read()])),
    write: (value) => entries.forEach(([name, each]) => each.write(value?.[name])),
  };
}
