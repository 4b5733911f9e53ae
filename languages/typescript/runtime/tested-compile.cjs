"use strict";
// Checks the submission's types and writes its JavaScript. The other files are replaced by theirs.
// Usage: node tested-compile.cjs TSC_HOME [--cache=FILE] SUBMISSION OTHER...

const fs = require("node:fs");
const { folderWith, loadCompiler, transpile, typeErrors } = require("./tested-compiler.cjs");

const [tscHome, ...rest] = process.argv.slice(2);
const cache = rest[0].startsWith("--cache=") ? rest.shift()?.slice("--cache=".length) : undefined;
const [submission, ...others] = rest;
const { ts } = loadCompiler(folderWith("typescript", tscHome), cache);

/** @type {(errors: any[]) => void} */
function stopOn(errors) {
  if (!errors.length) return;
  const host = { getCanonicalFileName: String, getCurrentDirectory: () => __dirname, getNewLine: () => "\n" };
  fs.writeFileSync(1, ts.formatDiagnostics(errors, host));
  process.exit(1);
}

const { errors, isModule } = typeErrors(ts, submission, `${folderWith("@types/node", tscHome)}/@types`);
stopOn(errors);
for (const file of new Set(others)) {
  if (file === submission || file.endsWith(".d.ts") || file.includes("node_modules/")) continue;
  const source = fs.readFileSync(file, "utf8");
  const { outputText, diagnostics } = transpile(ts, file.replace(/\.cjs$/, ".ts"), source, false);
  // A file in a folder may have nothing to do with the submission. If it is imported, it was checked above.
  if (!file.includes("/")) stopOn(diagnostics);
  fs.writeFileSync(file, outputText);
  if (isModule) fs.writeFileSync(`${file}.mjs`, transpile(ts, file, source, true).outputText);
}
fs.writeFileSync("tested-submission.cjs", transpile(ts, submission, fs.readFileSync(submission, "utf8"), isModule).outputText);
process.exit();
