"use strict";
// Values and exceptions as the judge reads them. The submission may have
// patched any built-in, so this uses copies taken at the start and plain loops.

const MAX_DEPTH = 120;
const quote = JSON.stringify;
const { isArray, from } = Array;
const { isInteger } = Number;
const { entries, getPrototypeOf, hasOwn } = Object;
const PlainObject = Object, BuiltInSet = Set, BuiltInMap = Map, BuiltInError = Error;

/** @typedef {{value: unknown, depth: number, parent: Ancestor | null}} Ancestor */
/** Writes an object as a reference to it, or leaves it alone by giving "". @typedef {(value: object) => string} Refer */

/** @type {(value: unknown, parent?: Ancestor | null, refer?: Refer) => string} */
function encode(value, parent = null, refer = undefined) {
  switch (typeof value) {
    case "undefined":
      return '["undefined",""]';
    case "string":
      return `["text",${quote(value)}]`;
    case "boolean":
      return `["boolean","${value}"]`;
    case "bigint":
      return `["bigint","${value}"]`;
    case "number":
      return `["${isInteger(value) ? "integer" : "real"}","${value}"]`;
    case "symbol":
      return unknown(value.toString(), "");
    case "function":
      return unknown("[object Function]", value.constructor?.name);
    default:
      return value === null ? '["null",""]' : encodeObject(/** @type {object} */ (value), parent, refer);
  }
}

/** @type {(text: string, typeName: unknown) => string} */
const unknown = (text, typeName) => `["unknown",${quote(text)},${quote(`${typeName ?? ""}`)}]`;

/** @type {(value: object, parent: Ancestor | null, refer?: Refer) => string} */
function encodeObject(value, parent, refer) {
  return refer?.(value) || encodeContents(value, parent, refer) || unknown(described(value), value.constructor?.name);
}

/** Writes a collection, and gives "" for any other object. @type {(value: object, parent: Ancestor | null, refer?: Refer) => string} */
function encodeContents(value, parent, refer) {
  const self = { value, parent, depth: (parent?.depth ?? 0) + 1 };
  for (let above = parent; above; above = above.parent) {
    if (above.value === value || self.depth > MAX_DEPTH) return unknown("...", "");
  }
  if (isArray(value)) return collection("list", value, self, refer);
  if (value instanceof BuiltInSet) return collection("set", from(value), self, refer);
  if (value instanceof BuiltInMap) return collection("dictionary", flattened(from(value)), self, refer);
  const prototype = getPrototypeOf(value);
  if (prototype === null || prototype === PlainObject.prototype || value.constructor === PlainObject) {
    return collection("object", flattened(entries(value)), self, refer);
  }
  return "";
}

/** @type {(pairs: unknown[][]) => unknown[]} */
function flattened(pairs) {
  const parts = [];
  for (let i = 0; i < pairs.length; i++) {
    parts[2 * i] = pairs[i][0];
    parts[2 * i + 1] = pairs[i][1];
  }
  return parts;
}

/** @type {(type: string, parts: unknown[], self: Ancestor, refer?: Refer) => string} */
function collection(type, parts, self, refer) {
  let data = "";
  for (let i = 0; i < parts.length; i++) {
    data += (i ? "," : "") + encode(hasOwn(parts, i) ? parts[i] : `<empty at index ${i}>`, self, refer);
  }
  return `["${type}",[${data}]]`;
}

/** @type {(value: unknown) => string} */
function described(value) {
  try {
    return quote(value) ?? `${value}`;
  } catch {
    return require("node:util").inspect(value);
  }
}

let addedToFirstLine = { filename: "", columns: 0 };

/** Says that the first line of a file runs with more characters at its start than the student wrote. @type {(filename: string, columns: number) => void} */
function shiftFirstLine(filename, columns) {
  addedToFirstLine = { filename, columns };
}

/** A stack trace without the frames of Node and of the harness. @type {(error: unknown) => string} */
function trace(error) {
  if (!(error instanceof BuiltInError)) return described(error);
  const { filename, columns } = addedToFirstLine;
  const isOurs = (/** @type {string} */ line) => /^\s+at (.*\(|async )?node:/.test(line) || line.includes(`${__dirname}/tested-`);
  return `${error.stack ?? error}`
    .replace(/\n.*/g, (line) => (isOurs(line) ? "" : line))
    .replace(/^(\s+at .*):1:(\d+)/gm, (whole, place, column) => (place.endsWith(filename) ? `${place}:1:${column - columns}` : whole));
}

/** The names of the classes that an error's own derives from. @type {(error: Error) => string[]} */
function baseNames(error) {
  const names = [];
  for (let base = getPrototypeOf(getPrototypeOf(error)); base && base !== PlainObject.prototype; base = getPrototypeOf(base)) {
    names[names.length] = `${base.constructor.name}`;
  }
  return names;
}

/** The fields of an exception's report. @type {(thrown: any, acceptsErrorLikes: boolean) => string} */
function encodeException(thrown, acceptsErrorLikes) {
  /** @type {(type: unknown, message: unknown) => string} */
  const fields = (type, message) => `"type":${quote(`${type ?? ""}`)},"message":${quote(`${message ?? ""}`)}`;
  if (thrown instanceof BuiltInError) {
    return `${fields(thrown.constructor.name, thrown.message)},"bases":${quote(baseNames(thrown))},"trace":${quote(trace(thrown))}`;
  }
  if (acceptsErrorLikes && thrown && typeof thrown === "object") return fields(thrown.name, thrown.message);
  return `${fields(thrown?.constructor?.name ?? (thrown ? "Object" : `${thrown}`), described(thrown))},"improper":true`;
}

module.exports = { encode, encodeContents, encodeException, quote, shiftFirstLine, trace };
