// Plain JavaScript has no compiler, and the Protobuf library drops or rounds what does not fit.

import { clone, create, ScalarType } from "@bufbuild/protobuf";
import type { DescField, DescMessage, DescOneof, Message } from "@bufbuild/protobuf";
import { refusal } from "./errors.js";

/** A deep copy, so that the caller's objects get no seed. */
export function checkedCopy(schema: DescMessage, request: object = {}): Message {
  checkMessage(schema, request, "");
  try {
    return clone(schema, create(schema, request as Message));
  } catch (misfit) {
    const field = (misfit as { field?: () => object }).field?.() ?? schema;
    throw refusal(`${field}`, (misfit as Error).message);
  }
}

/** Refuses all but an object with some of these names. No error here shows a value. */
export function checkNames(given: unknown, names: string[], path: string): void {
  // A Map or a promise has no names of its own, and would pass for an empty object.
  if (Object.prototype.toString.call(given) !== "[object Object]") {
    throw refusal(path || "request", "must be a plain object");
  }
  for (const name of Object.keys(given as object)) {
    if (names.includes(name) || name === "$typeName" || name === "$unknown") continue;
    const known = names.join(", ") || "none";
    throw refusal(within(path, name), `is not a field; the fields are ${known}`, "UNKNOWN_FIELD");
  }
}

function checkMessage({ members }: DescMessage, given: unknown, path: string): void {
  checkNames(given, members.map(({ localName }) => localName), path);
  for (const member of members) {
    const value = (given as Record<string, unknown>)[member.localName];
    if (value === undefined || value === null) continue;
    const place = within(path, member.localName);
    if (member.kind === "oneof") checkOneof(member, value, place);
    else if (member.fieldKind === "list") checkList(member, value, place);
    else checkValue(member, value, place);
  }
}

function checkOneof({ fields }: DescOneof, given: { case?: unknown; value?: unknown }, path: string) {
  checkNames(given, ["case", "value"], path);
  const field = fields.find(({ localName }) => localName === given.case);
  if (field) return checkValue(field, given.value, `${path}.value`);
  if ((given.case ?? given.value ?? undefined) === undefined) return;
  const cases = fields.map(({ localName }) => localName).join(", ");
  throw refusal(`${path}.case`, `must be one of ${cases}, not ${given.case}`, "UNKNOWN_FIELD");
}

function checkList(field: DescField, given: unknown, path: string): void {
  if (!Array.isArray(given) && !ArrayBuffer.isView(given)) throw refusal(path, "must be an array");
  (given as unknown[]).forEach((item, index) => checkValue(field, item, `${path}[${index}]`));
}

function checkValue({ message, scalar }: DescField, given: unknown, path: string): void {
  if (message) return checkMessage(message, given, path);
  const isRounded = typeof given === "number" && Math.abs(given) > Number.MAX_SAFE_INTEGER;
  if (isRounded && scalar && ScalarType[scalar].endsWith("64")) {
    throw refusal(path, "a number of 2^53 or more may have been rounded; give a bigint, such as 7n");
  }
}

function within(path: string, name: string): string {
  return path ? `${path}.${name}` : name;
}
