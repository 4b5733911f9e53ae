"use strict";
// Runs the submission as Node would, and gives the tests its names.

const Module = /** @type {any} */ (require("node:module"));
const path = require("node:path");
const isolation = require("./tested-isolation.cjs");
const streams = require("./tested-streams.cjs");
const syntax = require("./tested-syntax.cjs");
const { shiftFirstLine } = require("./tested-values.cjs");

const { defineProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const { hasOwn } = Object;
// A statement at the margin that prints or waits for input: the top level is then a program already.
const TOP_LEVEL_PROGRAM = /^(console\.log\(|process\.stdout\.write\(|[\w$.]+\.(question\(|(on|once)\(\W(line|data|readable|end|close)\W))/m;

/**
 * @typedef {object} Submission
 * @property {string} filename
 * @property {string} source
 * @property {string[]} words
 * @property {boolean} hasSourceMap
 * @property {boolean} native Whether the habits of Python TESTed are dropped.
 *
 * With arguments, a loader runs the submission as the main module. The names of an ES module are there after `loading`.
 * @typedef {(commandLine?: string[]) => {names: object, loading?: Promise<void>}} Loader
 */

/** @type {(file: string, parent?: object) => any} */
function newModule(file, parent) {
  const made = new Module(file, parent);
  made.filename = file;
  made.paths = Module._nodeModulePaths(path.dirname(file));
  return made;
}

/** The main module when the submission is not: a file beside it, as a student's own tests would be. @type {(filename: string) => any} */
const testsBeside = (filename) => Object.assign(newModule(path.join(path.dirname(filename), "tested-tests.js")), { id: "." });

/** Code for an object through which the variables with these names are read and written. @type {(names: string[]) => string} */
const accessors = (names) => `{${names.map((name) => `get ${name}() { return ${name}; }, set ${name}($tested) { ${name} = $tested; }`)}}`;

/** Makes a property of the owner one of the names, unless that name is taken. @type {(names: object, owner: any, key: PropertyKey) => void} */
function forward(names, owner, key) {
  if (hasOwn(names, key)) return;
  defineProperty(names, key, { enumerable: true, configurable: true, get: () => owner[key], set: (value) => (owner[key] = value) });
}

/** Adds what a module exports as a whole: an object of functions, or one function or class. @type {(names: object, exported: any) => void} */
function addExports(names, exported) {
  if (Object(exported) !== exported) return;
  if (typeof exported === "function") forward(names, { [exported.name]: exported }, exported.name);
  const keys = ownKeys(exported);
  for (let i = 0; i < keys.length; i++) {
    if (getOwnPropertyDescriptor(exported, keys[i])?.enumerable) forward(names, exported, keys[i]);
  }
}

/** Adds the globals that the submission made, by `globalThis.f =` or by assigning without a declaration. @type {(names: object, unclaimed: string[]) => void} */
function addGlobals(names, unclaimed) {
  const overwritten = isolation.overwrittenGlobals();
  for (let i = 0; i < overwritten.length; i++) forward(names, globalThis, overwritten[i]);
  for (let i = 0; i < unclaimed.length; i++) {
    if (hasOwn(globalThis, unclaimed[i])) forward(names, globalThis, unclaimed[i]);
  }
}

/** @type {(submission: Submission) => Loader} */
function scriptLoader({ filename, source, words, native, hasSourceMap }) {
  const strict = !native || syntax.asksForStrict(source);
  const declared = syntax.topLevelNames(source, words, strict);
  const unclaimed = words.filter((word) => !hasOwn(globalThis, word));
  // The names are handed over first, so that a `return` at the top level does not lose them. Every line keeps its number.
  const prefix = `${strict ? syntax.STRICT : ""}this.$(require,$tested);`;
  if (!hasSourceMap) shiftFirstLine(filename, prefix.length);
  const code = `${prefix}${source}\n;function $tested() { return ${accessors(declared)}; }`;
  const isProgram = TOP_LEVEL_PROGRAM.test(source);

  return (commandLine) => {
    const tests = testsBeside(filename), own = newModule(filename);
    const main = commandLine ? Object.assign(own, { id: "." }) : tests;
    process.argv = [process.execPath].concat(native ? [main.filename] : [], commandLine ?? []);
    process.mainModule = main;

    // Python TESTed never runs a guard, so a solution may keep its own tests under one, beside the program.
    const printed = streams.printed();
    /** @type {boolean | undefined} */
    let answer;
    const isMain = () => (answer ??= main === own && (native || (!isProgram && streams.printed() === printed)));
    let names = {};
    own.exports.$ = (/** @type {object} */ ownRequire, /** @type {() => object} */ topLevel) => {
      delete own.exports.$;
      defineProperty(ownRequire, "main", { enumerable: true, configurable: true, get: () => (isMain() ? own : tests) });
      names = topLevel();
    };
    defineProperty(own, "parent", { configurable: true, get: () => (isMain() ? null : tests) });

    require.cache[filename] = own;
    own._compile(code, filename, "commonjs");
    own.loaded = true;
    addExports(names, own.exports);
    if (own.exports?.__esModule) addExports(names, own.exports.default);
    addGlobals(names, unclaimed);
    // A teacher's check that requires the submission gets the same names as the tests.
    require.cache[filename] = Object.assign(newModule(filename), { exports: names, loaded: true });
    return { names };
  };
}

/** An ES module cannot be probed beforehand. A word that it does not declare fails, or gives the global. @type {(variables: any, word: string) => boolean} */
function declares(variables, word) {
  try {
    const value = variables[word];
    return !(word in globalThis) || value !== /** @type {any} */ (globalThis)[word];
  } catch {
    return false;
  }
}

/** Python TESTed runs no ES modules, so none of its habits holds for them. @type {(submission: Submission) => Loader} */
function moduleLoader({ filename, source, words, hasSourceMap }) {
  const url = require("node:url").pathToFileURL(filename).href;
  const unclaimed = words.filter((word) => !hasOwn(globalThis, word));

  return (commandLine) => {
    isolation.spend();
    process.argv = [process.execPath, commandLine ? filename : testsBeside(filename).filename].concat(commandLine ?? []);
    delete process.mainModule;
    const prefix = commandLine ? "import.meta.main=true;" : "";
    if (!hasSourceMap) shiftFirstLine(url, prefix.length);
    const code = `${prefix}${source}\n;export const $tested = ${accessors(words)};`;
    // import() would take a module that exports `then` for a promise, so another module holds it.
    const holder = `${url}?holder`;
    const sources = { [url]: code, [holder]: `export * as held from ${JSON.stringify(url)};` };
    Module.registerHooks({
      load: (/** @type {string} */ wanted, /** @type {object} */ context, /** @type {Function} */ next) =>
        hasOwn(sources, wanted) ? { format: "module", source: sources[wanted], shortCircuit: true } : next(wanted, context),
    });
    const names = {};
    const loading = import(holder).then(({ held: { $tested: variables, ...exported } }) => {
      for (const word of words) if (declares(variables, word)) forward(names, variables, word);
      addExports(names, exported);
      addExports(names, exported.default);
      addGlobals(names, unclaimed);
    });
    return { names, loading };
  };
}

/** As Node does, this takes for an ES module what is not CommonJS. It gives a text if the source is neither. @type {(submission: Submission) => Promise<Loader | string>} */
async function chooseLoader(submission) {
  const { source, native } = submission, name = path.basename(submission.filename);
  const mistake = syntax.scriptMistake(name, source, !native);
  if (!mistake) return scriptLoader(submission);
  if (!Module.registerHooks) return mistake.text;
  if (await syntax.isValidModule(source)) return moduleLoader(submission);
  if (!/\b(import|export|await)\b/.test(source)) return mistake.text;
  // The reading that gets further is the one that the student meant.
  const asModule = syntax.moduleMistake(name, source);
  return asModule.line > mistake.line || /outside a module|token 'export'/.test(mistake.text) ? asModule.text : mistake.text;
}

/** Runs code as the CommonJS module of that file, and returns its exports. @type {(file: string, code: string) => unknown} */
function runModule(file, code) {
  isolation.watchAllBuiltIns();
  const loaded = (require.cache[file] = newModule(file, testsBeside(file)));
  loaded._compile(code, file, "commonjs");
  loaded.loaded = true;
  return loaded.exports;
}

module.exports = { chooseLoader, runModule };
