// Reads a refused call. Its details are binary protobuf even in a JSON reply.

/** The values of one field of a message whose fields are all strings or messages. */
function valuesOf(bytes, number) {
  const values = [];
  let at = 0;
  while (at < bytes.length) {
    const tag = bytes[at++];
    let length = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
      byte = bytes[at++];
      length += (byte & 127) << shift;
    }
    if (tag >> 3 === number) values.push(bytes.subarray(at, at + length));
    at += length;
  }
  return values;
}

const text = (bytes, number) => new TextDecoder().decode(valuesOf(bytes, number)[0]);

export class Refusal extends Error {
  constructor(status, { message, details = [] }) {
    super(message ?? `The server answered with status ${status}.`);
    const detail = (name) => {
      const found = details.find(({ type }) => type === `google.rpc.${name}`);
      return Uint8Array.from(atob(found?.value ?? ""), (letter) => letter.charCodeAt(0));
    };
    const info = detail("ErrorInfo");
    this.status = status;
    this.reason = text(info, 1);
    this.metadata = Object.fromEntries(valuesOf(info, 3).map((to) => [text(to, 1), text(to, 2)]));
    this.faults = valuesOf(detail("BadRequest"), 1).map((fault) => ({
      // "check.cards[0].d20" becomes check, cards, 0, d20, with the names as JSON has them.
      path: text(fault, 1).replace(/_(.)/g, (_, next) => next.toUpperCase()).match(/\w+/g) ?? [],
      description: text(fault, 2),
    }));
  }
}
