"use strict";
// What running TypeScript adds to the JavaScript harness.

const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");

const REPORTS = 3;
const { writeFileSync } = fs;
const { stringify } = JSON;
const BuiltInError = Error;

/** Lets the exercise's files be imported as x, x.ts or x.js. Their JavaScript lies here, under the same name. @type {(sources: string[]) => void} */
function loadSourcesCompiled(sources) {
  const loader = /** @type {any} */ (Module);
  const files = new Set(sources.map((name) => path.resolve(name)));
  const resolve = loader._resolveFilename;
  loader._resolveFilename = function (/** @type {string} */ request, /** @type {any} */ parent, /** @type {unknown[]} */ ...rest) {
    const source = request.startsWith("./") && path.resolve(parent?.path ?? ".", `${request.replace(/\.[jt]s$/, "")}.ts`);
    return source && files.has(source) ? source : resolve.call(this, request, parent, ...rest);
  };
  loader._extensions[".ts"] = (/** @type {any} */ loaded, /** @type {string} */ file) =>
    loaded._compile(fs.readFileSync(path.join(__dirname, path.basename(file)), "utf8"), file, "commonjs");
}

/** @type {(thrown: object) => string} */
function described(thrown) {
  try {
    return stringify(thrown);
  } catch {
    return "[object Object]";
  }
}

/** @type {(tested: {exception: (thrown: unknown) => void}, sources: string[]) => void} */
module.exports = (tested, sources) => {
  if (sources.length) loadSourcesCompiled(sources);
  // Unlike in JavaScript, an object with a name and a message does not pass for an error.
  const { exception } = tested;
  tested.exception = (thrown) => {
    if (!thrown || typeof thrown !== "object" || thrown instanceof BuiltInError) return exception(thrown);
    const report = { event: "exception", type: thrown.constructor?.name ?? "Object", message: described(thrown), improper: true };
    return writeFileSync(REPORTS, `${stringify(report)}\n`);
  };
};
