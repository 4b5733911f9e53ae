"use strict";
// Lists a teacher's tests, or runs one of them. Their file gets a node:test that passes on only what is wanted.
// Usage: node tested-node-test.cjs TEST_FILE SUBMISSION, or to run one:
//        node --test-reporter=tested-node-reporter.cjs tested-node-test.cjs TEST_FILE SUBMISSION IDS_FILE INDEX

const { AsyncLocalStorage } = require("node:async_hooks");
const fs = require("node:fs");
const Module = /** @type {any} */ (require("node:module"));
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const syntax = require("./tested-syntax.cjs");

const HOOKS = ["before", "after", "beforeEach", "afterEach"];
const [testFile, submission, idsFile, index] = process.argv.splice(2);
const testUrl = pathToFileURL(testFile).href, testSource = fs.readFileSync(testFile, "utf8");
/** A test's id gives its place in each suite around it, as in "2.1.", since its name may depend on the submission. */
const wanted = idsFile && fs.readFileSync(idsFile, "utf8").split("\n")[Number(index)];
const real = /** @type {any} */ (require("node:test"));

/** @type {AsyncLocalStorage<{id: string, titles: string[], size: number}>} */
const suites = new AsyncLocalStorage();
const root = { id: "", titles: [], size: 0 };
/** @type {{id: string, title: string}[]} */
const listed = [];

/** @type {(kind: "test" | "describe") => (...given: any[]) => any} */
const registrar = (kind) => (...given) => {
  const suite = suites.getStore() ?? root, id = `${suite.id}${++suite.size}.`;
  const body = given.find((each) => typeof each === "function"), options = given.find((each) => typeof each === "object") ?? {};
  const name = typeof given[0] === "string" ? given[0] : body?.name || "<anonymous>", titles = [...suite.titles, name];
  const enter = function (/** @type {any[]} */ ...context) {
    return suites.run({ id, titles, size: 0 }, () => body?.apply(this, context));
  };
  if (wanted) return wanted.startsWith(id) ? real[kind](name, options, kind === "test" ? body : enter) : Promise.resolve();
  if (options.skip === true || typeof options.skip === "string" || options.todo) return Promise.resolve();
  if (kind === "test") listed.push({ id, title: titles.join(" > ") });
  return Promise.resolve(kind === "test" || enter({ name }));
};

/** @type {(make: typeof registrar, hooks: object) => any} */
function framework(make, hooks) {
  const [test, describe] = /** @type {const} */ (["test", "describe"]).map((kind) => {
    const register = make(kind), leaveOut = () => Promise.resolve();
    return Object.assign(register, { only: register, skip: leaveOut, todo: leaveOut });
  });
  return Object.assign(test, { test, it: test, describe, suite: describe, mock: real.mock, snapshot: real.snapshot, assert: real.assert }, hooks);
}

/** Takes the place of the submission, and of all that comes from it, while tests are listed. @type {any} */
const anything = new Proxy(function () {}, {
  get: (_, key) => (key === Symbol.toPrimitive ? () => "…" : key === Symbol.iterator ? [][Symbol.iterator].bind([]) : key === "then" ? undefined : anything),
  apply: () => anything,
  construct: () => anything,
});

const noHooks = Object.fromEntries(HOOKS.map((name) => [name, () => {}]));
/** What takes the place of a module. A student's own tests are not run. @type {Record<string, any>} */
const standIns = {
  teacher: framework(registrar, wanted ? Object.fromEntries(HOOKS.map((name) => [name, real[name]])) : noHooks),
  student: framework(() => () => Promise.resolve(), noHooks),
  anything,
};
module.exports = standIns;

/** Whether the working directory has a module. @type {(file: string) => boolean} */
function exists(file) {
  try {
    return Boolean(require.resolve(file));
  } catch {
    return false;
  }
}

/** Gives a stand-in's name, or the path that a module has if the tests lie in the working directory. @type {(name: string, fromTests: boolean) => string} */
function redirect(name, fromTests) {
  if (name === "node:test") return fromTests ? "teacher" : "student";
  if (!fromTests || !name.startsWith(".")) return "";
  const file = path.resolve(name);
  return wanted || (exists(file) && path.parse(file).name !== path.parse(submission).name) ? file : "anything";
}

const load = Module._load;
Module._load = function (/** @type {string} */ name, /** @type {any} */ parent, /** @type {any[]} */ ...rest) {
  const target = redirect(name, parent?.filename === testFile);
  return standIns[target] ?? load.call(this, target || name, parent, ...rest);
};

/** A script that exports nothing gives the names at its top level, as it does to a suite. @type {(source: string) => string} */
function withExports(source) {
  // A compiler marks what was a module, also if that exports nothing.
  if (/\bexports\b(?!, "__esModule")/.test(source) || syntax.scriptMistake("", source, false)) return source;
  return `${source}\n;module.exports = {${syntax.topLevelNames(source, syntax.wordsOf(source), syntax.asksForStrict(source))}};`;
}

Module.registerHooks({
  resolve(/** @type {string} */ name, /** @type {any} */ context, /** @type {Function} */ next) {
    const target = [...context.conditions].includes("import") && redirect(name, context.parentURL === testUrl);
    if (target && standIns[target]) return { url: `tested:${target}`, shortCircuit: true };
    return next(target ? pathToFileURL(target).href : name, context);
  },
  load(/** @type {string} */ url, /** @type {any} */ context, /** @type {Function} */ next) {
    if (url === pathToFileURL(submission).href) {
      const loaded = next(url, context);
      return { ...loaded, source: withExports(String(loaded.source ?? fs.readFileSync(submission))) };
    }
    if (!url.startsWith("tested:")) return next(url, context);
    const name = url.slice("tested:".length), names = name === "anything" ? syntax.wordsOf(testSource) : Object.keys(standIns[name]);
    const source = `import all from ${JSON.stringify(pathToFileURL(__filename).href)}; export default all.${name}; const $tested = all.${name};
      ${names.map((each, i) => `const $${i} = $tested.${each}; export { $${i} as ${each} };`).join("")}`;
    return { format: "module", source, shortCircuit: true };
  },
});

async function main() {
  const write = process.stdout.write.bind(process.stdout);
  if (!wanted) {
    process.stdout.write = process.stderr.write.bind(process.stderr);
    process.once("beforeExit", () => write(listed.map((test) => `${JSON.stringify(test)}\n`).join("")));
  }
  try {
    await (syntax.scriptMistake("", testSource, false) || testFile.endsWith(".mjs") ? import(testUrl) : require(testFile));
  } catch (error) {
    if (!wanted) throw error;
    require("./tested-node-reporter.cjs").fail(error);
  }
}

main();
