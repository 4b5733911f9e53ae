"use strict";
// Serves the command of tested-compile.cjs. It parses the libraries' declarations once, and all else for each submission.
// Usage: node tested-tsc.cjs TSC_HOME [CACHE]

const { compile } = require("./tested-compile.cjs");
const { folderWith, keepParsed, loadCompiler } = require("./tested-compiler.cjs");
const { serve } = require("./tested-resident.cjs");

const [tscHome, cache] = process.argv.slice(2);
const { ts } = loadCompiler(folderWith("typescript", tscHome), cache);
keepParsed([`${folderWith("typescript", tscHome)}/typescript/lib`, `${folderWith("@types/node", tscHome)}/@types/node`]);

serve((words) => compile(ts, tscHome, words.slice(words.indexOf(tscHome) + 1).filter((word) => !word.startsWith("--cache="))));
