"use strict";
// Checks the submission's types and writes its JavaScript. The other files are replaced by theirs.
// Usage: node tested-compile.cjs TSC_HOME [--cache=FILE] SUBMISSION OTHER...

const fs = require("node:fs");
const { folderWith, loadCompiler, transpile, typeErrors } = require("./tested-compiler.cjs");

/** Prints errors, and returns whether there were any. @type {(ts: any, errors: any[], descriptor?: number) => boolean} */
function report(ts, errors, descriptor = 1) {
  const host = { getCanonicalFileName: String, getCurrentDirectory: () => __dirname, getNewLine: () => "\n" };
  fs.writeFileSync(descriptor, ts.formatDiagnostics(errors, host));
  return errors.length > 0;
}

/** Returns the exit code. @type {(ts: any, tscHome: string, files: string[]) => number} */
function compile(ts, tscHome, [submission, ...others]) {
  const { errors, isModule } = typeErrors(ts, submission, `${folderWith("@types/node", tscHome)}/@types`);
  if (report(ts, errors)) return 1;
  for (const file of new Set(others)) {
    if (file === submission || file.endsWith(".d.ts") || file.includes("node_modules/")) continue;
    const source = fs.readFileSync(file, "utf8");
    const { outputText, diagnostics } = transpile(ts, file.replace(/\.cjs$/, ".ts"), source, false);
    // A file in a folder may have nothing to do with the submission. If it is imported, it was checked above.
    if (!file.includes("/") && report(ts, diagnostics)) return 1;
    fs.writeFileSync(file, outputText);
    if (isModule) fs.writeFileSync(`${file}.mjs`, transpile(ts, file, source, true).outputText);
  }
  fs.writeFileSync("tested-submission.cjs", transpile(ts, submission, fs.readFileSync(submission, "utf8"), isModule).outputText);
  return 0;
}

module.exports = { compile, report };

if (require.main === module) {
  const [tscHome, ...files] = process.argv.slice(2);
  const cache = files[0].startsWith("--cache=") ? files.shift()?.slice("--cache=".length) : undefined;
  process.exit(compile(loadCompiler(folderWith("typescript", tscHome), cache).ts, tscHome, files));
}
