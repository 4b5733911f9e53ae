"use strict";
// Serves ESLint's command. ESLint parses a submission, and never runs it.
// Usage: node tested-eslint.cjs ESLINT_HOME

const { serve } = require("./tested-resident.cjs");

const cli = require(`${process.argv[2]}/lib/cli.js`);
const CRASHED = 2;

// A parser reports a full stack as a fault in the code. Ours is small, so the plain command decides such cases.
const print = console.log;
console.log = (...texts) => {
  if (/Maximum call stack size|Not enough stack space/.test(texts.join())) throw new RangeError("the code is nested too deeply");
  print(...texts);
};

serve(async (words) => {
  const code = await cli.execute(["node", "eslint", ...words.slice(words.findIndex((word) => word.startsWith("--")))], null, true);
  if (code === CRASHED) throw new Error("ESLint failed");
  return code;
});
