// Reads what the page shows. These functions run inside the page, so each stands alone.

export function ringside() {
  const texts = (selector, parent = document) =>
    [...parent.querySelectorAll(selector)].map((each) => each.textContent);
  const one = (selector) => texts(selector)[0];
  return {
    names: texts(".corner h3"),
    points: texts(".corner b").map(Number),
    clock: [one("#round"), one("#time")],
    standing: one("#standing"),
    commentary: texts("#commentary li > :last-child"),
    scores: [...document.querySelectorAll("#scorecards tbody tr")]
      .map((row) => texts("td", row))
      .filter((row) => row.some(Boolean)),
    totals: texts("#scorecards tfoot td"),
    odds: texts("#matchup li > b"),
    source: one("#bout-source"),
    button: one("#pause"),
    error: one("#bout-error"),
    offered: document.querySelector("#bout").checkVisibility(),
    visible: document.querySelector("#ringside").checkVisibility(),
    images: document.querySelectorAll("main img").length,
    overflow: document.documentElement.scrollWidth - innerWidth,
  };
}

export function ruling() {
  const place = (band) => {
    const cell = band.closest("td");
    return [cell.cellIndex - 1, cell.parentElement.sectionRowIndex, band.textContent];
  };
  const isInSight = (band) => {
    const box = band.getBoundingClientRect();
    const frame = band.closest(".chart").getBoundingClientRect();
    const label = band.closest("tr").cells[0].getBoundingClientRect();
    const across = box.left >= label.right && box.right <= frame.right + 1;
    return across && box.top >= frame.top && box.bottom <= frame.bottom + 1;
  };
  return {
    sentence: document.querySelector("#sentence").textContent,
    error: document.querySelector("#check-error").textContent,
    odds: [...document.querySelectorAll("#odds b")].map((each) => each.textContent.split(" ")[0]),
    happened: document.querySelectorAll("#odds mark").length,
    charts: [...document.querySelectorAll(".chart")].map((chart) => ({
      title: chart.ariaLabel,
      cells: [...chart.querySelectorAll("td > *")].map(place),
      lit: [...chart.querySelectorAll("mark")].map(place),
      inSight: [...chart.querySelectorAll("mark")].slice(0, 1).every(isInSight),
    })),
    overflow: document.documentElement.scrollWidth - innerWidth,
  };
}

export async function details() {
  const { percent } = await import("./wording.js");
  const texts = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent);
  const list = document.querySelector("#commentary");
  return {
    odds: texts("#matchup li > :first-child").slice(0, 2),
    scorecards: texts("#scorecards caption span"),
    percents: [0, 0.0002, 0.9998, 1].map(percent),
    language: list.lang,
    unread: list.scrollHeight - list.scrollTop - list.clientHeight,
    rulingBelowScreen: document.querySelector("#sentence").getBoundingClientRect().bottom - innerHeight,
  };
}

export function checkForm() {
  const labels = [...document.querySelectorAll("#check-form label")].filter((each) => each.checkVisibility());
  return {
    fields: Object.fromEntries(labels.map((each) => [each.firstChild.textContent, each.control.value])),
    sentence: document.querySelector("#sentence").textContent,
    isRuled: document.querySelector("#ruling").hasChildNodes(),
    offered: [...document.querySelectorAll("#follow-ups button")].map((each) => each.textContent),
  };
}

export function game() {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const texts = (selector) => shown(selector).map((each) => each.textContent);
  const top = (selector) => document.querySelector(selector)?.getBoundingClientRect().top;
  return {
    form: shown("#bout-form :is(select, input)").map((each) => each.value),
    roster: texts("#roster-name, #roster-faults p, #roster-warnings p"),
    rosterError: texts("#roster-error")[0],
    sheets: shown("#roster-form select[aria-invalid]").flatMap((each) => [...each.options].map(({ text }) => text)),
    order: shown("#orders :is(input:checked, select)").map((each) => each.value),
    tactics: shown("#tactics label").map((each) => each.innerText.replaceAll("\u00a0", " ").split("\n")),
    buttons: texts("#board button"),
    chance: texts("#chance")[0] ?? null,
    chanceToButton: Math.round(top("#order-buttons .primary") - top("#chance")),
    odds: texts("#matchup li > b").slice(0, 2),
    question: texts("#question-text")[0] ?? null,
    standing: texts("#standing")[0] ?? null,
    lines: shown("#commentary li").length,
    overflow: document.documentElement.scrollWidth - innerWidth,
  };
}
