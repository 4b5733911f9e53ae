"use strict";
// The built-in functions of a suite.

/** The end of an iterator. As in Python, it has no message. */
class StopIteration extends Error {}

const typeOf = (/** @type {any} */ value) => value?.constructor?.name ?? `${value}`;
const isIterator = (/** @type {any} */ value) => typeof value?.next === "function";

/** @type {(value: any) => number} */
function len(value) {
  if (typeof value === "string") return [...value].length;
  for (const name of ["length", "size"]) {
    const size = typeof value?.[name] === "function" ? value[name]() : value?.[name];
    if (typeof size === "number") return size;
  }
  if (value?.constructor === Object) return Object.keys(value).length;
  throw new TypeError(`${typeOf(value)} has no length or size`);
}

/** @type {(value: any) => unknown[]} */
function list(value) {
  if (value instanceof Map) return [...value.keys()];
  if (value?.[Symbol.iterator]) return [...value];
  if (isIterator(value)) return [...{ [Symbol.iterator]: () => value }];
  if (value?.constructor === Object) return Object.keys(value);
  throw new TypeError(`${typeOf(value)} is not iterable`);
}

/** @type {(iterator: any) => unknown} */
function next(iterator) {
  if (!isIterator(iterator)) throw new TypeError(`${typeOf(iterator)} has no method next`);
  const step = iterator.next();
  // A class's own next may give the element itself.
  if (Object(step) !== step || !("done" in step || (step.constructor === Object && Object.keys(step).join() === "value"))) return step;
  if (step.done) throw new StopIteration();
  return step.value;
}

/** @type {(value: unknown, type: Function) => boolean} */
const isinstance = (value, type) => value instanceof type;

/** @type {Record<string, Function>} */
const BUILTINS = { str: String, len, list, next, isinstance };

/** The submission's function of that name, or else ours. @type {(submission: any, name: string) => Function} */
module.exports = (submission, name) => (typeof submission?.[name] === "function" ? submission[name] : BUILTINS[name]);
