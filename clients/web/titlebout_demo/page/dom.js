// Builds elements. Strings only ever become text nodes, so no name can turn into markup.

export const byId = (id) => document.getElementById(id);

/** Children may be nested lists; false and undefined among them are left out. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat(Infinity).filter((child) => child !== false && child !== undefined));
  return made;
}

export const aside = (...children) => element("p", { className: "aside" }, children);

export const panel = (title, ...children) =>
  element("div", { className: "panel" }, element("h3", {}, title), children);

export const heading = (scope, ...children) => element("th", { scope }, children);

export const tableHead = (titles) =>
  element("thead", {}, element("tr", {}, titles.map((title) => heading("col", title))));

/** A labelled bar. Each part is a colour's class and a share from 0 to 1. */
export function bar(label, figure, parts) {
  const fills = parts.map(([className, share]) => {
    const fill = element("span", { className });
    fill.style.width = `${100 * share}%`;
    return fill;
  });
  const track = element("span", { className: "track" }, fills);
  return element("li", {}, element("span", {}, label), element("b", {}, figure), track);
}

export const bars = (items) => element("ul", { className: "bars" }, items);

export const button = (text, onclick) => element("button", { type: "button", onclick }, text);
