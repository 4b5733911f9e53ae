"use strict";
// Loads the package typescript, from V8's code cache if there is one.

const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

// The codes of the complaints about `await` at the top level, `for await` there, and import.meta in CommonJS.
const NEEDS_MODULE = [1309, 1378, 1432, 1470];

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

/** The folders whose files are parsed only once, and those files by their name and options. @type {{folders: string[], files: Map<string, any>}} */
const kept = { folders: [], files: new Map() };

/** Lets later checks reuse what is parsed of these folders, which no submission may be able to change. @type {(folders: string[]) => void} */
function keepParsed(folders) {
  kept.folders = folders.flatMap((folder) => [path.resolve(folder), fs.realpathSync(folder)]).map((folder) => folder + path.sep);
}

/** @type {(ts: any, options: object) => any} */
function compilerHost(ts, options) {
  const host = ts.createCompilerHost(options);
  host.jsDocParsingMode = ts.JSDocParsingMode?.ParseForTypeErrors;
  const parse = host.getSourceFile;
  const optionsKey = JSON.stringify(options);
  host.getSourceFile = (/** @type {string} */ name, /** @type {unknown[]} */ ...rest) => {
    if (!kept.folders.some((folder) => name.startsWith(folder))) return parse(name, ...rest);
    const file = kept.files.get(optionsKey + name) ?? parse(name, ...rest);
    if (file) kept.files.set(optionsKey + name, file);
    return file;
  };
  return host;
}

/** The errors in a file and in what it imports. Checking the libraries too is what makes tsc slow. @type {(ts: any, file: string, types: string, moduleOptions: object) => any[]} */
function check(ts, file, types, moduleOptions) {
  const options = {
    target: ts.ScriptTarget.ESNext,
    moduleDetection: ts.ModuleDetectionKind.Force,
    ...moduleOptions,
    allowImportingTsExtensions: true,
    noEmit: true,
    strict: false,
    typeRoots: [types],
    types: ["node"],
  };
  const program = ts.createProgram([file], options, compilerHost(ts, options));
  const isOwn = (/** @type {string} */ name) => name.startsWith(__dirname + path.sep) && !name.includes("/node_modules/");
  const own = program.getSourceFiles().filter((/** @type {any} */ source) => isOwn(path.resolve(source.fileName)));
  const syntax = own.flatMap((/** @type {any} */ source) => program.getSyntacticDiagnostics(source));
  return syntax.length ? syntax : own.flatMap((/** @type {any} */ source) => program.getSemanticDiagnostics(source));
}

/** Checks a file as CommonJS, or as an ES module if it uses what only those have. @type {(ts: any, file: string, types: string) => {errors: any[], isModule: boolean}} */
function typeErrors(ts, file, types) {
  const errors = check(ts, file, types, { module: ts.ModuleKind.NodeNext });
  if (errors.some(({ code }) => NEEDS_MODULE.includes(code))) {
    const asModule = { module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler };
    return { errors: check(ts, file, types, asModule), isModule: true };
  }
  // Only in a script does `interface Array<T>` add to the built-in type.
  const mayExtendBuiltIn = errors.length && /^interface\b/m.test(fs.readFileSync(file, "utf8"));
  const asScript = { module: ts.ModuleKind.NodeNext, moduleDetection: ts.ModuleDetectionKind.Legacy };
  return { errors: mayExtendBuiltIn && !check(ts, file, types, asScript).length ? [] : errors, isModule: false };
}

/** @type {(ts: any, fileName: string, source: string, isModule: boolean) => {outputText: string, diagnostics: any[]}} */
function transpile(ts, fileName, source, isModule) {
  const compilerOptions = {
    target: ts.ScriptTarget.ES2022,
    module: isModule ? ts.ModuleKind.ES2022 : ts.ModuleKind.CommonJS,
    esModuleInterop: true,
    inlineSourceMap: true,
  };
  return ts.transpileModule(source, { fileName, compilerOptions, reportDiagnostics: true });
}

module.exports = { folderWith, keepParsed, loadCompiler, transpile, typeErrors };
