"use strict";
// Gives each context the fresh state of a new process, within this one: it
// undoes what can be undone, and says when something cannot.

const fs = require("node:fs");
const Module = require("node:module");

const { readSync, writeSync, fstatSync } = fs;
const { ownKeys, getOwnPropertyDescriptor, defineProperty, deleteProperty, isExtensible } = Reflect;
const { is } = Object;
const { stringify } = JSON;
const bytesOf = Buffer.from;

// What these leave running or remember cannot be seen from here.
const UNTRACEABLE_MODULES = /^(node:)?(net|tls|https?|http2|dgram|cluster|worker_threads|async_hooks|domain|test|v8)$/;
const BUILT_INS = [
  Object, Function, Array, String, Number, Boolean, BigInt, Symbol, Date, RegExp, Map, Set, WeakMap, WeakSet, Promise, Error,
];
const WATCHED_GLOBALS = ["Math", "JSON", "Reflect", "Buffer", ...BUILT_INS.map((type) => type.name)];

let spent = false;

/** @type {{target: any, keys: PropertyKey[], descriptors: any[]}[]} */
const snapshots = [];

/** @type {(target: any) => void} */
function remember(target) {
  if (Object(target) !== target || snapshots.some((snapshot) => snapshot.target === target)) return;
  const keys = ownKeys(target);
  const descriptors = keys.map((key) => (isWebClass(target, key) ? {} : getOwnPropertyDescriptor(target, key)));
  snapshots[snapshots.length] = { target, keys, descriptors };
}

/** Merely looking at one of these makes Node load it, which is slow. @type {(target: object, key: PropertyKey) => boolean} */
const isWebClass = (target, key) =>
  target === globalThis && typeof key === "string" && /^[A-Z]/.test(key) && !WATCHED_GLOBALS.includes(key);

/** Node keeps its own books in these. @type {(target: object, key: PropertyKey) => boolean} */
const isBookkeeping = (target, key) => target === process && (typeof key !== "string" || key[0] === "_");

/** @type {(snapshot: typeof snapshots[0]) => void} */
function restore({ target, keys, descriptors }) {
  const present = ownKeys(target);
  for (let i = 0; i < present.length; i++) {
    const key = present[i];
    if (key === keys[i] || isBookkeeping(target, key)) continue;
    let known = false;
    for (let k = 0; k < keys.length; k++) known ||= keys[k] === key;
    if (!known && !deleteProperty(target, key)) spent = true;
  }
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i], before = descriptors[i];
    if (!before.configurable && !before.writable) continue;
    const same = before.get || before.set ? getOwnPropertyDescriptor(target, key)?.get === before.get : is(target[key], before.value);
    if (!same && !isBookkeeping(target, key) && !defineProperty(target, key, before)) spent = true;
  }
  if (!isExtensible(target)) spent = true;
}

/** Makes a call of these methods cost the process its next context. @type {(owner: any, names: string[]) => void} */
function spendOn(owner, names) {
  for (const name of names) {
    const original = owner[name];
    owner[name] = function (/** @type {unknown[]} */ ...given) {
      spent = true;
      return original.apply(this, given);
    };
  }
}

/** @type {(fd: number, data: string | Buffer) => void} */
function writeAll(fd, data) {
  const bytes = typeof data === "string" ? bytesOf(data) : data;
  for (let done = 0; done < bytes.length; ) done += writeSync(fd, bytes, done);
}

/** @type {(fd: number) => object} */
function openStream(fd) {
  const { Readable, Writable } = require("node:stream");
  const stream = fd
    ? new Writable({
        write(chunk, _, done) {
          writeAll(fd, chunk);
          done();
        },
      })
    : new Readable({
        read() {
          // As from a pipe, input comes in a later turn of the event loop.
          later(() => {
            const chunk = Buffer.allocUnsafe(65536);
            const size = readSync(0, chunk);
            this.push(size ? chunk.subarray(0, size) : null);
          });
        },
      });
  return Object.assign(stream, { fd, ref: () => stream, unref: () => stream });
}

const later = setImmediate;
/** @type {object[]} */
let streams = [];
const directory = process.cwd();
const descriptors = () => `${fstatSync(0).ino} ${fstatSync(1).ino} ${fstatSync(2).ino}`;
let environment = "", standardFiles = "", listeners = 0;

const countListeners = () => process.eventNames().reduce((sum, name) => sum + process.listenerCount(/** @type {any} */ (name)), 0);

/** Takes the state that every context starts from. */
function prepare() {
  ["stdin", "stdout", "stderr"].forEach((name, fd) => {
    defineProperty(process, name, { configurable: true, enumerable: true, get: () => (streams[fd] ??= openStream(fd)) });
  });
  const timer = setTimeout(() => {});
  clearTimeout(timer);
  spendOn(Object.getPrototypeOf(timer), ["unref"]);
  spendOn(console, ["count", "time", "group", "groupCollapsed"]);
  spendOn(process, ["umask", "setUncaughtExceptionCaptureCallback"]);

  const load = Module.prototype.require;
  Module.prototype.require = function (/** @type {string} */ name) {
    const loaded = load.call(this, name);
    if (this !== module && Module.isBuiltin(name)) remember(loaded);
    spent ||= UNTRACEABLE_MODULES.test(name);
    return loaded;
  };
  [globalThis, process, console, Math, JSON, Reflect, ...BUILT_INS, ...BUILT_INS.map((type) => type.prototype)].forEach(remember);
  environment = stringify(process.env);
  standardFiles = descriptors();
  listeners = countListeners();
}

/** Returns false if only a new process will do. Its handlers then run as it exits. */
function reset() {
  for (let i = 0; i < snapshots.length; i++) restore(snapshots[i]);
  try {
    spent ||= countListeners() !== listeners || stringify(process.env) !== environment;
    spent ||= process.cwd() !== directory || descriptors() !== standardFiles;
  } catch {
    spent = true;
  }
  if (spent) return false;
  streams = [];
  Object.assign(console, { _stdout: undefined, _stderr: undefined });
  for (const path of Object.keys(require.cache)) {
    if (!path.includes("/node_modules/")) delete require.cache[path];
  }
  return true;
}

module.exports = { prepare, reset, writeAll, spend: () => void (spent = true) };
