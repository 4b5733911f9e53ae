"use strict";
// Reports the facts of TypeScript files: those of their JavaScript, on the lines that it came from.
// Usage: node --expose-internals tested-typed-facts.cjs TSC_HOME [--cache=FILE] FILE...

const fs = require("node:fs");
const { SourceMap } = require("node:module");
const { folderWith, loadCompiler } = require("./tested-compiler.cjs");

// It comes from the pack for JavaScript, which this one extends.
const { reportFacts } = require(`${__dirname}/tested-facts.cjs`);

const [tscHome, ...files] = process.argv.slice(2);
const cache = files[0].startsWith("--cache=") ? files.shift()?.slice("--cache=".length) : undefined;
const { ts } = loadCompiler(folderWith("typescript", tscHome), cache);
const compilerOptions = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.Preserve, verbatimModuleSyntax: true, experimentalDecorators: true, noEmitHelpers: true, sourceMap: true };

reportFacts(files.filter((file) => !file.endsWith(".d.ts")), (/** @type {string} */ fileName) => {
  const { outputText, sourceMapText } = ts.transpileModule(fs.readFileSync(fileName, "utf8"), { fileName, compilerOptions });
  const map = /** @type {any} */ (new SourceMap(JSON.parse(sourceMapText)));
  return { code: outputText, lineOf: (/** @type {any} */ { line, column }) => (map.findEntry(line - 1, column).originalLine ?? 0) + 1 };
});
