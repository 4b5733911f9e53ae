"use strict";
// Lets tested-node-test.cjs work on TypeScript: it gets the tests as JavaScript, and modules are loaded as that too.
// Usage: node tested-node-typed-test.cjs list TEST_FILE SUBMISSION TSC_HOME [CACHE]
//        node tested-node-typed-test.cjs compile TEST_FILE SUBMISSION TSC_HOME [CACHE]
//        node --test-reporter=… tested-node-typed-test.cjs run TEST_FILE SUBMISSION IDS_FILE INDEX

const fs = require("node:fs");
const Module = /** @type {any} */ (require("node:module"));
const os = require("node:os");
const path = require("node:path");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { report } = require("./tested-compile.cjs");
const { folderWith, loadCompiler, transpile } = require("./tested-compiler.cjs");

// It comes from the pack for JavaScript, which this one extends.
const { scriptMistake, wordsOf } = require(`${__dirname}/tested-syntax.cjs`);

const FACADE = "tested-node-facade:";
const [goal, testFile, submission, ...rest] = process.argv.splice(2);
const workdir = process.cwd();

const read = (/** @type {string} */ file) => fs.readFileSync(file, "utf8");
const isModule = (/** @type {string} */ code) => Boolean(scriptMistake("", code, false));

/** The TypeScript file of the working directory that x, x.js or x.ts means, if any. @type {(request: string, folder: string) => string | undefined} */
function sourceFor(request, folder) {
  const source = path.resolve(folder, `${request.replace(/\.[jt]s$/, "")}.ts`);
  return /^\.{0,2}\//.test(request) && source.startsWith(workdir + path.sep) && fs.existsSync(source) ? source : undefined;
}

/** A module with every name that the tests may want of a script. Node would import that with a `require` that lacks the stand-ins. @type {(script: string) => string} */
const facade = (script) => `import { createRequire } from "node:module";
  const all = createRequire(${JSON.stringify(script)})(${JSON.stringify(script)});
  export default all.__esModule ? all.default : all;
  ${wordsOf(read(testFile)).map((/** @type {string} */ name, /** @type {number} */ i) => `const $${i} = all.${name}; export { $${i} as ${name} };`).join("")}`;

/** @type {(javascriptOf: (source: string, imported: boolean) => string) => void} */
function loadTypeScript(javascriptOf) {
  const isImport = (/** @type {any} */ context) => [...context.conditions].includes("import");
  const pathOf = (/** @type {string} */ url) => (url.startsWith("file:") ? fileURLToPath(url) : url);
  const resolve = Module._resolveFilename;
  Module._resolveFilename = function (/** @type {string} */ request, /** @type {any} */ parent, /** @type {unknown[]} */ ...more) {
    return sourceFor(request, parent?.path ?? ".") ?? resolve.call(this, request, parent, ...more);
  };
  Module.registerHooks({
    resolve(/** @type {string} */ request, /** @type {any} */ context, /** @type {Function} */ next) {
      const source = isImport(context) && sourceFor(pathOf(request), path.dirname(pathOf(context.parentURL ?? ".")));
      if (!source) return next(request, context);
      return { url: (isModule(javascriptOf(source, true)) ? "" : FACADE) + pathToFileURL(source).href, shortCircuit: true };
    },
    load(/** @type {string} */ url, /** @type {any} */ context, /** @type {Function} */ next) {
      if (url.startsWith(FACADE)) return { format: "module", source: facade(pathOf(url.slice(FACADE.length))), shortCircuit: true };
      if (sourceFor(pathOf(url), workdir) !== pathOf(url)) return next(url, context);
      const source = javascriptOf(pathOf(url), isImport(context));
      return { format: isModule(source) ? "module" : "commonjs", source, shortCircuit: true };
    },
  });
}

/** @type {(ts: any, node: any) => boolean} */
const awaits = (ts, node) =>
  !ts.isFunctionLike(node) && Boolean(ts.isAwaitExpression(node) || node.awaitModifier || ts.forEachChild(node, (/** @type {any} */ child) => awaits(ts, child)));

/**
 * Writes the tests as STEM.mjs, and as STEM.cjs unless they await at their top level.
 * Their types are not checked, so a missing function fails only the tests that call it.
 * @type {(ts: any, stem: string) => void}
 */
function writeTests(ts, stem) {
  const tree = ts.createSourceFile(testFile, read(testFile), ts.ScriptTarget.Latest);
  for (const extension of awaits(ts, tree) ? ["mjs"] : ["cjs", "mjs"]) {
    const { outputText, diagnostics } = transpile(ts, path.basename(testFile), read(testFile), extension === "mjs");
    if (report(ts, diagnostics, 2)) process.exit(1);
    fs.writeFileSync(`${stem}.${extension}`, outputText);
  }
}

/** Only a module can load another that awaits at its top level. @type {(stem: string, needsModule: boolean, more: string[]) => void} */
function start(stem, needsModule, more) {
  const asModule = !fs.existsSync(`${stem}.cjs`) || isModule(read(`${stem}.cjs`)) || (needsModule && !/\brequire\(/.test(read(testFile)));
  process.argv.push(`${stem}.${asModule ? "mjs" : "cjs"}`, submission, ...more);
  require(`${__dirname}/tested-node-test.cjs`);
}

/** What tested-compile.cjs made of a file. @type {(source: string, imported: boolean) => string} */
function compiled(source, imported) {
  const name = path.relative(workdir, source), file = path.join(__dirname, name === submission ? "tested-submission.cjs" : name);
  return read(imported && fs.existsSync(`${file}.mjs`) ? `${file}.mjs` : file);
}

if (goal === "run") {
  loadTypeScript(compiled);
  start(testFile, isModule(compiled(submission, false)), rest);
} else {
  const { ts } = loadCompiler(folderWith("typescript", rest[0]), rest[1]);
  const stem = goal === "list" ? path.join(fs.realpathSync(os.tmpdir()), path.basename(testFile)) : testFile;
  writeTests(ts, stem);
  if (goal === "list") {
    loadTypeScript((source, imported) => transpile(ts, source, read(source), imported).outputText);
    start(stem, false, []);
  }
}
