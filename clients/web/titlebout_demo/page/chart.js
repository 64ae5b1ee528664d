// Draws a chart: a line for each result, and in each column the rolls that lead to it.

import { aside, element, heading, panel, tableHead } from "./dom.js";
import { bandText, words } from "./wording.js";

const CORRECTED = "†";

export function chartView(chart, steps) {
  const { id, title, key, columns, rows, borrowedFrom, errata } = chart;
  const readings = steps.filter((step) => step.chart === id);
  const lines = rows.map((row, index) => {
    const cells = columns.map((column) => {
      const here = column.cells.filter((cell) => cell.rowIndex === index);
      return element("td", {}, here.map((cell) => cellView(cell, column, readings)));
    });
    return element("tr", {}, heading("row", row.text || words(row.id)), cells);
  });
  const titles = columns.map((column) => words(columns.length > 1 ? column.id : key));
  const table = element("table", {}, tableHead(["Result", ...titles]), element("tbody", {}, lines));
  const isCorrected = columns.some((column) => column.cells.some((cell) => cell.corrected));
  return panel(
    title,
    aside(
      `Read by ${key.replaceAll("_", " ")}, ${bandText(chart.range)}.`,
      borrowedFrom && ` Borrowed from the ${borrowedFrom} edition.`,
      isCorrected && ` ${CORRECTED} marks a cell that corrects the printed sheet.`,
    ),
    element("div", { className: "chart", tabIndex: 0, role: "region", ariaLabel: title }, table),
    errata.length > 0 && errataView(errata),
  );
}

function cellView({ band, corrected }, column, readings) {
  const isLit = readings.some((step) => step.column === column.id && step.band?.low === band.low);
  return element(
    isLit ? "mark" : "span",
    { className: corrected ? "corrected" : "", ariaCurrent: isLit ? "true" : null },
    bandText(band),
    corrected && CORRECTED,
  );
}

function errataView(errata) {
  const items = errata.map(({ kind, printed, used, why }) =>
    element(
      "li",
      {},
      element("b", {}, words(kind.replace("ERRATUM_KIND_", ""))),
      printed && element("p", {}, `Printed: ${printed}`),
      used && element("p", {}, `Used: ${used}`),
      aside(why),
    ),
  );
  const summary = element("summary", {}, `Errata (${errata.length})`);
  return element("details", {}, summary, element("ul", {}, items));
}

/** Scrolls each chart, but not the page, to its lit cell. */
export function revealLitCells(parent) {
  for (const chart of parent.querySelectorAll(".chart:has(mark)")) {
    const frame = chart.getBoundingClientRect();
    const cell = chart.querySelector("mark").closest("td").getBoundingClientRect();
    const left = cell.right - frame.right;
    chart.scrollTo({ left, top: cell.top - frame.top - frame.height / 2 });
  }
}
