"use strict";
// Gives each context the fresh state of a new process, within this one: it
// undoes what can be undone, and says when something cannot.

const events = require("node:events");
const { closeSync, fstatSync, openSync } = require("node:fs");
const Module = require("node:module");
const streams = require("./tested-streams.cjs");

const { apply, ownKeys, getOwnPropertyDescriptor, getPrototypeOf, defineProperty, deleteProperty, isExtensible } = Reflect;
const { is } = Object;
const { stringify } = JSON;

// What these leave running or remember cannot be seen from here.
const UNTRACEABLE_MODULES =
  /^(node:)?(net|tls|https?|http2|dgram|cluster|child_process|worker_threads|async_hooks|diagnostics_channel|domain|test|v8)$|\.node$/;
const COMMON_GLOBALS = `Math JSON Reflect Object Function Array String Number Boolean BigInt Symbol Date RegExp Map Set
  WeakMap WeakSet Promise Error`.split(/\s+/);
const RARE_GLOBALS = /.(Error|Array)$|^(Buffer|ArrayBuffer|DataView|Intl|Iterator|Proxy|WeakRef|URL|URLSearchParams|Event|EventTarget)$/;
// Checking costs time in every context, so a built-in is watched only if the code names it, or has one of these ways to it.
const INDIRECT_WAYS = /[pP]rototype|__proto__|constructor|global|eval|Function/;

let spent = false;
const spend = () => void (spent = true);

/** @type {{target: any, prototype: object | null, extensible: boolean, keys: PropertyKey[], descriptors: any[], keepsBooks: boolean}[]} */
const snapshots = [];
const globals = /** @type {any} */ (globalThis);
const builtIns = COMMON_GLOBALS.map((name) => globals[name]);
const plainGlobals = new Set(COMMON_GLOBALS);

/** With `keepsBooks`, Node itself changes the target's symbols and underscored properties. @type {(target: any, keepsBooks?: boolean) => void} */
function remember(target, keepsBooks = false) {
  if (Object(target) !== target) return;
  for (let i = 0; i < snapshots.length; i++) if (snapshots[i].target === target) return;
  const keys = ownKeys(target), descriptors = [];
  for (let i = 0; i < keys.length; i++) descriptors[i] = isWebClass(target, keys[i]) ? {} : getOwnPropertyDescriptor(target, keys[i]);
  snapshots[snapshots.length] = { target, prototype: getPrototypeOf(target), extensible: isExtensible(target), keys, descriptors, keepsBooks };
}

/** @type {(owner: any) => void} */
function rememberWithPrototype(owner) {
  remember(owner);
  remember(owner?.prototype);
}

/** Call this before code runs that `prepare` has not seen. */
function watchAllBuiltIns() {
  for (let i = 0; i < builtIns.length; i++) rememberWithPrototype(builtIns[i]);
}

/** Merely looking at one of these makes Node load it, which is slow. @type {(target: object, key: PropertyKey) => boolean} */
const isWebClass = (target, key) => target === globalThis && typeof key === "string" && /^[A-Z]/.test(key) && !plainGlobals.has(key);

const isBookkeeping = (/** @type {PropertyKey} */ key) => typeof key !== "string" || key[0] === "_";

/** @type {(snapshot: typeof snapshots[0]) => void} */
function restore({ target, prototype, extensible, keys, descriptors, keepsBooks }) {
  const present = ownKeys(target);
  for (let i = 0; i < present.length; i++) {
    const key = present[i];
    if (key === keys[i] || (keepsBooks && isBookkeeping(key))) continue;
    let known = false;
    for (let k = 0; k < keys.length; k++) known ||= keys[k] === key;
    if (!known && !deleteProperty(target, key)) spend();
  }
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i], before = descriptors[i];
    if ((!before.configurable && !before.writable) || (keepsBooks && isBookkeeping(key))) continue;
    const same = before.get || before.set ? getOwnPropertyDescriptor(target, key)?.get === before.get : is(target[key], before.value);
    if (!same && !defineProperty(target, key, before)) spend();
  }
  if (isExtensible(target) !== extensible || getPrototypeOf(target) !== prototype) spend();
}

/** Makes a call of these methods cost the process its next context. @type {(owner: any, names: string[]) => void} */
function spendOn(owner, names) {
  for (let i = 0; i < names.length; i++) {
    const original = owner[names[i]];
    owner[names[i]] = function (/** @type {unknown[]} */ ...given) {
      spend();
      return apply(original, this, given);
    };
  }
}

/** Watches what the submission and the exercise's files load. An ES module cannot be unloaded. */
function watchModules() {
  const internals = /** @type {any} */ (Module.prototype), compile = internals._compile;
  internals._compile = function (/** @type {string} */ code) {
    if (/\bimport\s*\(/.test(code)) spend();
    return apply(compile, this, arguments);
  };
  const load = Module.prototype.require;
  Module.prototype.require = function (/** @type {string} */ name) {
    if (this.path === __dirname) return load.call(this, name);
    if (UNTRACEABLE_MODULES.test(name)) spend();
    if (!Module.isBuiltin(name)) {
      watchAllBuiltIns();
      const exported = load.call(this, name);
      if (exported?.[Symbol.toStringTag] === "Module") spend();
      return exported;
    }
    const loaded = load.call(this, name);
    rememberWithPrototype(loaded);
    if (loaded.inspect?.defaultOptions) {
      remember(loaded.inspect);
      remember(loaded.inspect.defaultOptions);
      remember(loaded.inspect.styles);
    }
    return loaded;
  };
}

/** What a program can change, and cannot be given back. */
const settings = () =>
  stringify([process.env, process.cwd(), process.getMaxListeners(), events.defaultMaxListeners, fstatSync(0).ino, fstatSync(1).ino, fstatSync(2).ino]);

function firstFreeDescriptor() {
  const fd = openSync(__filename, "r");
  closeSync(fd);
  return fd;
}

/** Node's globals that the code seems to assign to. A snapshot misses those that Node loads lazily. @type {{name: string, value: unknown}[]} */
const assignedGlobals = [];

/** The names of Node's globals that the submission has given a value of its own. */
function overwrittenGlobals() {
  const names = [];
  for (let i = 0; i < assignedGlobals.length; i++) {
    if (!is(globals[assignedGlobals[i].name], assignedGlobals[i].value)) names[names.length] = assignedGlobals[i].name;
  }
  return names;
}

let initial = { settings: "", listeners: 0, descriptor: 0 };

/** Takes the state that every context starts from, given all the code and the submission's words. @type {(code: string, words: string[]) => void} */
function prepare(code, words) {
  streams.install((stream) => {
    spendOn(stream, ["end"]);
    remember(stream, true);
  });
  const timer = setTimeout(() => {});
  clearTimeout(timer);
  spendOn(getPrototypeOf(timer), ["unref"]);
  spendOn(console, ["count", "time", "group", "groupCollapsed"]);
  // Node gives most warnings once in a process.
  spendOn(process, ["umask", "setUncaughtExceptionCaptureCallback", "emitWarning"]);
  if (words.includes("performance")) spendOn(performance, ["mark", "measure"]);
  watchModules();

  for (const name of words) {
    if (Object.hasOwn(globals, name) && new RegExp(`\\b${name}\\s*=[^=>]`).test(code)) assignedGlobals.push({ name, value: globals[name] });
  }
  for (const word of words) if (RARE_GLOBALS.test(word)) plainGlobals.add(word);
  // An object that serves as a table reaches Object with a key from the input.
  for (const name of plainGlobals) if (name === "Object" || code.includes(name)) rememberWithPrototype(globals[name]);
  if (INDIRECT_WAYS.test(code)) watchAllBuiltIns();
  remember(globalThis);
  remember(console);
  remember(process, true);
  // Node opens one spare descriptor along with its first stream.
  initial = { settings: settings(), listeners: streams.countListeners(process), descriptor: firstFreeDescriptor() + 1 };
}

/** Returns false if only a new process will do. Its handlers then run as it exits, and find everything as the program left it. */
function reset() {
  if (spent || streams.countListeners(process) !== initial.listeners) return false;
  for (let i = 0; i < snapshots.length; i++) restore(snapshots[i]);
  try {
    if (spent || !streams.renew() || overwrittenGlobals().length) return false;
    if (settings() !== initial.settings || firstFreeDescriptor() > initial.descriptor) return false;
  } catch {
    return false;
  }
  for (const file of Object.keys(require.cache)) {
    if (require.cache[file]?.path !== __dirname) delete require.cache[file];
  }
  return true;
}

module.exports = { overwrittenGlobals, prepare, reset, spend, watchAllBuiltIns };
