// The API's values, for people.

const PERCENT = new Intl.NumberFormat("en", { style: "percent", minimumFractionDigits: 1 });

export const percent = (share) => PERCENT.format(share);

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

export const fullName = ({ name, nickname }) =>
  nickname && !name.includes(nickname) ? `${name} (${nickname})` : name;

export const sourceText = (edition, seed) =>
  `Edition ${edition}${seed === undefined ? "" : `, seed ${seed}`}`;
