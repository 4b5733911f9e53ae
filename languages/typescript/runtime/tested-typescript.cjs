"use strict";
// What running TypeScript adds to the JavaScript harness.

const fs = require("node:fs");
const loader = /** @type {any} */ (require("node:module"));
const path = require("node:path");
const { fileURLToPath, pathToFileURL } = require("node:url");

const workdir = process.cwd();

/** The exercise's file that an import from a folder means, if any. @type {(files: Set<string>, folder: string, request: string) => string | undefined} */
function sourceFor(files, folder, request) {
  const source = path.resolve(folder, `${request.replace(/\.[jt]s$/, "")}.ts`);
  return /^\.\.?\//.test(request) && files.has(source) ? source : undefined;
}

const compiledFile = (/** @type {string} */ source) => path.join(__dirname, path.relative(workdir, source));

/** Lets the exercise's files be imported as x, x.ts or x.js. Their JavaScript lies here, under the same name. @type {(files: Set<string>) => void} */
function requireCompiled(files) {
  const resolve = loader._resolveFilename;
  loader._resolveFilename = function (/** @type {string} */ request, /** @type {any} */ parent, /** @type {unknown[]} */ ...rest) {
    return sourceFor(files, parent?.path ?? ".", request) ?? resolve.call(this, request, parent, ...rest);
  };
  loader._extensions[".ts"] = (/** @type {any} */ loaded, /** @type {string} */ file) =>
    loaded._compile(fs.readFileSync(compiledFile(file), "utf8"), file, "commonjs");
}

/** The same for a submission that is an ES module. @type {(files: Set<string>) => void} */
function importCompiled(files) {
  const isImport = (/** @type {any} */ context) => [...context.conditions].includes("import");
  loader.registerHooks({
    resolve(/** @type {string} */ request, /** @type {any} */ context, /** @type {Function} */ next) {
      const from = context.parentURL?.startsWith("file:") && path.dirname(fileURLToPath(context.parentURL));
      const source = from && sourceFor(files, from, request);
      return source ? { url: pathToFileURL(source).href, shortCircuit: true } : next(request, context);
    },
    load(/** @type {string} */ url, /** @type {any} */ context, /** @type {Function} */ next) {
      const file = url.startsWith("file:") ? fileURLToPath(url) : "";
      if (!files.has(file) || !isImport(context)) return next(url, context);
      return { format: "module", source: fs.readFileSync(`${compiledFile(file)}.mjs`, "utf8"), shortCircuit: true };
    },
  });
}

/** @type {(tested: {acceptsErrorLikes: boolean}, sources: string[]) => void} */
module.exports = (tested, sources) => {
  const files = new Set(sources.filter((name) => !name.includes("node_modules/")).map((name) => path.resolve(name)));
  if (files.size) requireCompiled(files);
  if (sources.some((name) => fs.existsSync(`${compiledFile(name)}.mjs`))) importCompiled(files);
  // Unlike in JavaScript, an object with a name and a message does not pass for an error.
  tested.acceptsErrorLikes = false;
};
