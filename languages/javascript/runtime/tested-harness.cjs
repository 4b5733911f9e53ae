"use strict";
// Serves contexts, loading the submission afresh for each.

const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const vm = require("node:vm");
const isolation = require("./tested-isolation.cjs");
const { encode, encodeException, quote, trace } = require("./tested-values.cjs");

const REPORTS = 3, ORDERS = 4;
const MODULE_SCOPE = ["exports", "require", "module", "__filename", "__dirname"];
const RESERVED = new Set(
  `arguments break case catch class const continue debugger default delete do else enum eval export extends false finally
   for function if implements import in instanceof interface let new null package private protected public return static
   super switch this throw true try typeof var void while with yield`.split(/\s+/),
);

const { readSync } = fs;
const later = setImmediate;
const order = Buffer.alloc(32);
const decode = order.toString;
const nextOrder = () => decode.call(order, "latin1", 0, readSync(ORDERS, order, 0, order.length, null));
const report = (/** @type {string} */ fields) => isolation.writeAll(REPORTS, `{"event":${fields}}\n`);

/** @type {(name: string, code: string, parameters: string[], shift?: number) => Function} */
function compile(name, code, parameters, shift = 0) {
  try {
    return vm.compileFunction(code, parameters, { filename: path.join(__dirname, name) });
  } catch (/** @type {any} */ error) {
    const [place, source = "", marker = ""] = error.stack.split("\n");
    const line = Number(/:(\d+)$/.exec(place)?.[1] ?? 1), skip = line === 1 ? shift : 0;
    const column = Math.max(marker.indexOf("^") + 1 - skip, 0);
    const text = `${name}:${line}:${column}: ${error.name}: ${error.message}\n${source.slice(skip)}\n${marker.slice(skip)}`;
    report(`"rejected","text":${quote(text)}`);
    return process.exit();
  }
}

/**
 * Asks the compiler which words of the source are declared at its top level:
 * looking those up never reaches the enclosing scope. None of the source runs.
 * @type {(source: string) => string[]}
 */
function topLevelNames(source) {
  const isName = (/** @type {string} */ word) => /^[\w$]+$/.test(word) || /^[$_\p{ID_Start}][$\p{ID_Continue}]*$/u.test(word);
  const tokens = source.match(/[^\s\0-#%-@[-^`{-\x7f][^\s\0-#%-/:-@[-^`{-\x7f]*/g) ?? [];
  const words = [...new Set(tokens)].filter((word) => !RESERVED.has(word) && isName(word));
  const outside = new Set();
  const scope = new Proxy({}, { has: (_, word) => Boolean(outside.add(word)) });
  const probes = `with (this) return function () { "use strict"; return [${words.map((word) => `() => ${word}`)}];\n${source}\n}`;
  for (const probe of vm.compileFunction(probes).call(scope)()) {
    try {
      probe();
    } catch {
      // Declared, and not yet initialised.
    }
  }
  return words.filter((word) => !outside.has(word));
}

const STRICT = '"use strict";';
const name = process.argv[2];
const filename = path.resolve(name);
const read = (/** @type {string} */ file) => fs.readFileSync(path.join(__dirname, file), "utf8");
const source = read(process.argv[3] ?? name).replace(/^#!/, "//");
compile(name, STRICT + source, MODULE_SCOPE, STRICT.length);
const program = `${STRICT}${source}\n;return {${topLevelNames(source)}};`;
const importsModules = /\bimport\s*\(/.test(source);

/** @type {(file: string, code: string) => unknown} */
function runModule(file, code) {
  const loaded = /** @type {any} */ (new Module(file, module));
  loaded.filename = file;
  loaded.paths = /** @type {any} */ (Module)._nodeModulePaths(path.dirname(file));
  require.cache[file] = loaded;
  const result = loaded._compile(code, file, "commonjs");
  loaded.loaded = true;
  return (loaded.exports = result ?? loaded.exports);
}

const tested = {
  load(/** @type {string[]} */ ...commandLine) {
    process.argv = [process.execPath, ...commandLine];
    // Modules that were imported cannot be unloaded.
    if (importsModules) isolation.spend();
    return runModule(filename, program);
  },
  get operators() {
    return require("./tested-operators.cjs");
  },
  evaluator: (/** @type {string} */ file) => runModule(path.resolve(file), read(file)),
  value: (/** @type {unknown} */ value) => report(`"value","value":${encode(value)}`),
  // A quotient is a real, also when it is whole.
  real: (/** @type {number} */ value) => report(`"value","value":${encode(value).replace("integer", "real")}`),
  exception(/** @type {unknown} */ thrown) {
    if (thrown) report(`"exception",${encodeException(thrown)}`);
  },
  check(/** @type {string} */ channel, /** @type {unknown} */ result) {
    report(`"check","channel":"${channel}","result":${quote(result) ?? null}`);
  },
  next() {
    report('"next"');
    nextOrder();
  },
};

const generated = compile("tested-contexts.cjs", read("tested-contexts.cjs"), ["$tested", "require", "fs"]);
const contexts = generated(tested, Module.createRequire(filename), fs);

function serve() {
  const index = nextOrder();
  if (!index) process.exit();
  // A turn of the event loop makes Node tell us again when it has run dry.
  later(contexts[Number(index)]);
}

process.on("uncaughtException", (error) => {
  if (process.listenerCount("uncaughtException") > 1) return;
  isolation.writeAll(2, `${trace(error)}\n`);
  process.exit(1);
});
process.on("beforeExit", () => {
  if (!isolation.reset()) return;
  report(`"end","exit":${Number(process.exitCode ?? 0) & 0xff}`);
  process.exitCode = undefined;
  serve();
});
isolation.prepare();
report('"ready"');
serve();
