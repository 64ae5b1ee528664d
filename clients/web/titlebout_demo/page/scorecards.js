// The judges' cards, filled in for the rounds that have been told.

import { element, heading, tableHead } from "./dom.js";
import { cornerNames } from "./wording.js";

export function scorecardsView({ scorecards, setup }, scoredRounds, lastRound) {
  const cards = scorecards.map((card) => card.rounds.slice(0, scoredRounds));
  // Every round to come has a line, or the table would give an early ending away.
  const rounds = Array.from({ length: lastRound }, (_, index) =>
    line(index + 1, cards.map((scores) => scores[index])),
  );
  const [red, blue] = cornerNames(setup);
  const name = (className, text) => element("span", { className }, text);
  return [
    element("caption", {}, name("red", red), " – ", name("blue", blue)),
    tableHead(["Round", ...cards.map((_, index) => `Judge ${index + 1}`)]),
    element("tbody", {}, rounds),
    element("tfoot", {}, line("Total", cards.map(total))),
  ];
}

function total(scores) {
  const sum = (side) => scores.reduce((points, score) => points + score[side], 0);
  return { red: sum("red"), blue: sum("blue") };
}

const line = (label, scores) => element("tr", {}, heading("row", label), scores.map(cell));

function cell(score) {
  if (!score) return element("td");
  const { red, blue } = score;
  const className = red === blue ? "" : red > blue ? "red" : "blue";
  return element("td", { className }, `${red}–${blue}`);
}
