"use strict";
// Loads the package typescript, from V8's code cache if there is one.

const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

/** @type {(packages: string, cache?: string) => {ts: any, script: vm.Script}} */
function loadCompiler(packages, cache) {
  const filename = path.join(packages, "typescript/lib/typescript.js");
  const code = `(function (module, require, __filename, __dirname) {${fs.readFileSync(filename, "utf8")}\n})`;
  const script = new vm.Script(code, { filename, cachedData: cache ? fs.readFileSync(cache) : undefined });
  const loaded = { exports: {} };
  script.runInThisContext()(loaded, require, filename, path.dirname(filename));
  return { ts: loaded.exports, script };
}

/** The folder that holds a package: one of NODE_PATH, or the one that tsc is in. @type {(name: string, tscHome: string) => string} */
function folderWith(name, tscHome) {
  const folders = [...(process.env.NODE_PATH ?? "").split(path.delimiter).filter(Boolean), path.dirname(tscHome)];
  const found = folders.find((folder) => fs.existsSync(path.join(folder, name)));
  if (found) return found;
  console.log(`${name} is neither in NODE_PATH nor beside tsc; to install it: npm install --global ${name}`);
  return process.exit(1);
}

/** The errors in a file and in what it imports. Checking the libraries too is what makes tsc slow. @type {(ts: any, file: string, types: string) => any[]} */
function typeErrors(ts, file, types) {
  const options = {
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.NodeNext,
    moduleDetection: ts.ModuleDetectionKind.Force,
    allowImportingTsExtensions: true,
    noEmit: true,
    strict: false,
    typeRoots: [types],
    types: ["node"],
  };
  const host = ts.createCompilerHost(options);
  host.jsDocParsingMode = ts.JSDocParsingMode?.ParseForTypeErrors;
  const program = ts.createProgram([file], options, host);
  const own = program.getSourceFiles().filter((/** @type {any} */ source) => path.dirname(path.resolve(source.fileName)) === __dirname);
  const syntax = own.flatMap((/** @type {any} */ source) => program.getSyntacticDiagnostics(source));
  return syntax.length ? syntax : own.flatMap((/** @type {any} */ source) => program.getSemanticDiagnostics(source));
}

/** @type {(ts: any, fileName: string, source: string) => {outputText: string, diagnostics: any[]}} */
function transpile(ts, fileName, source) {
  const compilerOptions = {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.CommonJS,
    esModuleInterop: true,
    inlineSourceMap: true,
  };
  return ts.transpileModule(source, { fileName, compilerOptions, reportDiagnostics: true });
}

module.exports = { folderWith, loadCompiler, transpile, typeErrors };
