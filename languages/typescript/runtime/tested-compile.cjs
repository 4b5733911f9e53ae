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

/** The harness finds top-level names, but `export const` leaves none behind. @type {(source: string) => string[]} */
function exportedVariables(source) {
  /** @type {(node: any) => string[]} */
  const bound = ({ name }) => (!name ? [] : ts.isIdentifier(name) ? [name.text] : name.elements.flatMap(bound));
  return ts
    .createSourceFile(submission, source, ts.ScriptTarget.ESNext)
    .statements.filter((/** @type {any} */ node) => ts.isVariableStatement(node) && ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export)
    .flatMap((/** @type {any} */ node) => node.declarationList.declarations.flatMap(bound));
}

stopOn(typeErrors(ts, submission, `${folderWith("@types/node", tscHome)}/@types`));
for (const file of new Set(others)) {
  if (file === submission || file.endsWith(".d.ts")) continue;
  const { outputText, diagnostics } = transpile(ts, file.replace(/\.cjs$/, ".ts"), fs.readFileSync(file, "utf8"));
  stopOn(diagnostics);
  fs.writeFileSync(file, outputText);
}
const source = fs.readFileSync(submission, "utf8");
const { outputText } = transpile(ts, submission, source);
// A variable that holds a function keeps its own declaration.
const lost = exportedVariables(source).filter((name) => !outputText.includes(`exports.${name} = ${name};`));
fs.writeFileSync("tested-submission.cjs", `${outputText}\nvar {${lost}} = exports;\n`);
process.exit();
