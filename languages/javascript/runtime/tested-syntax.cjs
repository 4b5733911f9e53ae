"use strict";
// Asks V8 about a source, without running any of it.

const vm = require("node:vm");

const STRICT = '"use strict";';
const MODULE_SCOPE = ["exports", "require", "module", "__filename", "__dirname"];
const RESERVED = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false finally
   for function if implements import in instanceof interface let new null package private protected public return static
   super switch this throw true try typeof var void while with yield`.split(/\s+/),
);

/** @typedef {{line: number, text: string}} Mistake */

/** Reads a syntax error as Node prints it. The first line of the code had `shift` characters added. @type {(name: string, printed: string, shift?: number) => Mistake} */
function readMistake(name, printed, shift = 0) {
  const [place, source = "", marker = "", ...rest] = printed.split("\n");
  const line = Number(/:(\d+)$/.exec(place)?.[1] ?? 1), skip = line === 1 ? shift : 0;
  const column = Math.max(marker.indexOf("^") + 1 - skip, 0);
  const message = [marker, ...rest].find((text) => /^\w*Error: /.test(text)) ?? place;
  return { line, text: `${name}:${line}:${column}: ${message}\n${source.slice(skip)}\n${marker === message ? "" : marker.slice(skip)}` };
}

/** What keeps the source from being a CommonJS module. @type {(name: string, source: string, strict: boolean) => Mistake | undefined} */
function scriptMistake(name, source, strict) {
  const prefix = strict ? STRICT : "";
  try {
    vm.compileFunction(prefix + source, MODULE_SCOPE, { filename: name });
    return undefined;
  } catch (/** @type {any} */ error) {
    return readMistake(name, error.stack, prefix.length);
  }
}

/** Whether the source starts with the directive. Only strict code refuses `with`. @type {(source: string) => boolean} */
const asksForStrict = (source) => source.includes("use strict") && Boolean(scriptMistake("", `${source}\n;with (0);`, false));

/** @type {(source: string) => Promise<boolean>} */
function isValidModule(source) {
  // This fails either way: before the first import is looked for, or then.
  const url = `data:text/javascript;base64,${Buffer.from(`import "./none";${source}`).toString("base64")}`;
  // No import may be found, as Node's own modules export for good what they hold at that moment, such as process.argv.
  const hooks = /** @type {any} */ (require("node:module")).registerHooks({
    resolve(/** @type {string} */ wanted, /** @type {object} */ context, /** @type {Function} */ next) {
      if (wanted !== url) throw new RangeError(wanted);
      return next(wanted, context);
    },
  });
  return import(url).catch((error) => !(error instanceof SyntaxError)).finally(() => hooks.deregister());
}

/** Only a process of its own says where an ES module is wrong. @type {(name: string, source: string) => Mistake} */
function moduleMistake(name, source) {
  const checked = require("node:child_process").spawnSync(process.execPath, ["--check", "--input-type=module"], { input: source });
  return readMistake(name, `${checked.stderr}`);
}

/** Every word of the source that could name a variable. @type {(source: string) => string[]} */
function wordsOf(source) {
  // The Unicode classes are slow to compile, so most sources never reach them.
  const isName = (/** @type {string} */ word) => /^[\w$]+$/.test(word) || /^[$_\p{ID_Start}][$\p{ID_Continue}]*$/u.test(word);
  const tokens = source.match(/[^\s\0-#%-@[-^`{-\x7f][^\s\0-#%-/:-@[-^`{-\x7f]*/g) ?? [];
  return [...new Set(tokens)].filter((word) => !RESERVED.has(word) && isName(word));
}

/** The words that a script declares at its top level: looking those up never reaches the enclosing scope. @type {(source: string, words: string[], strict: boolean) => string[]} */
function topLevelNames(source, words, strict) {
  const outside = new Set();
  const scope = new Proxy({}, { has: (_, word) => Boolean(outside.add(word)) });
  const probes = `with (this) return function () { ${strict ? STRICT : ""} return [${words.map((word) => `() => ${word}`)}];\n${source}\n}`;
  for (const probe of vm.compileFunction(probes).call(scope)()) {
    try {
      probe();
    } catch {
      // Declared, and not yet initialised.
    }
  }
  return words.filter((word) => !outside.has(word));
}

module.exports = { STRICT, asksForStrict, isValidModule, moduleMistake, readMistake, scriptMistake, topLevelNames, wordsOf };
