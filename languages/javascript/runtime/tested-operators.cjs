"use strict";
// The operators of a suite. JavaScript's own would turn a wrong result into a right one: "2" * 3 is 6.

const kind = (/** @type {unknown} */ value) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
const isNumber = (/** @type {unknown} */ value) => typeof value === "number" || typeof value === "bigint";
const isInteger = (/** @type {unknown} */ value) => Number.isInteger(value) || typeof value === "bigint";

/** @type {(value: any, fits: boolean, wanted: string) => any} */
function checked(value, fits, wanted) {
  if (!fits) throw new TypeError(`got ${kind(value)}, want ${wanted}`);
  return value;
}

const number = (/** @type {unknown} */ value) => checked(value, isNumber(value), "a number");
const integer = (/** @type {unknown} */ value) => checked(value, isInteger(value), "an integer");
const boolean = (/** @type {unknown} */ value) => checked(value, typeof value === "boolean", "a boolean");

/** @type {(operate: (a: any, b: any) => any, check?: (value: unknown) => any) => (a: any, b: any) => any} */
const numeric = (operate, check = number) => (a, b) => {
  if (typeof check(a) === typeof check(b)) return operate(a, b);
  return isInteger(a) && isInteger(b) ? operate(BigInt(a), BigInt(b)) : operate(Number(a), Number(b));
};

/** @type {(value: any) => any} */
function divisor(value) {
  if (Number(value) === 0) throw new RangeError("Division by zero");
  return value;
}

/** @type {(a: any, b: any) => any} */
function remainder(a, b) {
  const rest = a % divisor(b);
  return rest && rest < 0 !== b < 0 ? rest + b : rest || b - b;
}

/** @type {(value: any) => [any, any][] | undefined} */
function entries(value) {
  if (value instanceof Map) return [...value];
  return kind(value) === "object" && [Object.prototype, null].includes(Object.getPrototypeOf(value)) ? Object.entries(value) : undefined;
}

/** @type {(a: any, b: any) => boolean} */
function equal(a, b) {
  if (isNumber(a) && isNumber(b)) return a <= b && a >= b;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && Array.from(a).every((item, i) => equal(item, b[i]));
  if (a instanceof Set && b instanceof Set) return a.size === b.size && [...a].every((item) => b.has(item) || holds([...b], item));
  const left = entries(a), right = entries(b);
  if (!left || !right) return (a ?? null) === (b ?? null);
  const byKey = new Map(right);
  return left.length === right.length && left.every(([key, value]) => (byKey.has(key) ? equal(value, byKey.get(key)) : holds(right, [key, value])));
}

const holds = (/** @type {unknown[]} */ items, /** @type {unknown} */ wanted) => items.some((item) => equal(item, wanted));

/** @type {(collection: any, key: any) => any} */
function index(collection, key) {
  if (typeof collection === "string") return index([...collection], key);
  if (Array.isArray(collection) || ArrayBuffer.isView(collection)) {
    const items = /** @type {any[]} */ (collection), place = Number(integer(key));
    if (place < -items.length || place >= items.length) throw new RangeError(`index ${place} is out of range`);
    return items.at(place);
  }
  if (collection instanceof Map && collection.has(key)) return collection.get(key);
  const all = entries(collection);
  const found = checked(collection, Boolean(all), "a sequence, map or text") && all?.find(([other]) => equal(other, key));
  if (!found) throw new RangeError(`there is no key ${typeof key === "string" ? JSON.stringify(key) : key}`);
  return found[1];
}

const sum = numeric((a, b) => a + b);

module.exports = {
  boolean,
  index,
  equal,
  unequal: (/** @type {unknown} */ a, /** @type {unknown} */ b) => !equal(a, b),
  not: (/** @type {unknown} */ value) => !boolean(value),
  negate: (/** @type {unknown} */ value) => -number(value),
  add: (/** @type {unknown} */ a, /** @type {unknown} */ b) => (typeof a === "string" ? a + checked(b, typeof b === "string", "text") : sum(a, b)),
  subtract: numeric((a, b) => a - b),
  multiply: numeric((a, b) => a * b),
  divide: numeric((a, b) => Number(a) / Number(divisor(b))),
  floorDivide: numeric((a, b) => (a - remainder(a, b)) / b, integer),
  modulo: numeric(remainder, integer),
  less: numeric((a, b) => a < b),
  atMost: numeric((a, b) => a <= b),
  greater: numeric((a, b) => a > b),
  atLeast: numeric((a, b) => a >= b),
};
