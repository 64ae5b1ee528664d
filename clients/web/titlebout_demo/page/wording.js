// The API's values, for people.

const PERCENT = new Intl.NumberFormat("en", { style: "percent", minimumFractionDigits: 1 });

/** What is possible never rounds to 0%, nor what is uncertain to 100%. */
export function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  return share > 0.999 && share < 1 ? ">99.9%" : PERCENT.format(share);
}

/** "VERY_LENIENT" and "veryLenient" both become "Very lenient". */
export function words(name) {
  const spaced = name.replace(/([a-z\d])([A-Z])/g, "$1 $2").replaceAll("_", " ").toLowerCase();
  const text = spaced.replace(/\b(t?ko|kd2|cf)\b/g, (short) => short.toUpperCase());
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function bandText({ low, high }) {
  if (high === undefined) return `${low}+`;
  return low === high ? `${low}` : `${low}–${high}`;
}

export const clockText = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

const fullName = ({ name, nickname }) =>
  nickname && !name.includes(nickname) ? `${name} (${nickname})` : name;

/** Namesakes get their nicknames, and if those do not tell them apart, a `tag` for their place. */
export function distinctNames(cards, tag = (index) => `no. ${index + 1}`) {
  const extend = (names, longer) => {
    const isShared = new Map();
    for (const name of names) isShared.set(name, isShared.has(name));
    return names.map((name, index) => (isShared.get(name) ? longer(name, index) : name));
  };
  const full = extend(cards.map((card) => card.name), (_, index) => fullName(cards[index]));
  return extend(full, (name, index) => `${name}, ${tag(index)}`);
}

export const cornerNames = ({ red, blue }) =>
  distinctNames([red, blue], (index) => (index ? "blue" : "red"));

export const sourceText = (edition, seed) =>
  `Edition ${edition}${seed === undefined ? "" : `, seed ${seed}`}`;
