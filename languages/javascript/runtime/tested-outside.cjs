"use strict";
// Notices code outside the submission's functions that prints, reads or crashes while the submission is loaded.

const { report } = require("./tested-protocol.cjs");

const BuiltInError = Error;

/** The file that is being loaded, and what has been told of it. @type {{name: string, told: Record<string, boolean>} | undefined} */
let watched;

/** Reports a deed with the outermost line of the submission in a stack trace. @type {(deed: string, stackOf: () => unknown) => void} */
function tell(deed, stackOf) {
  if (!watched || watched.told[deed]) return;
  watched.told[deed] = true;
  try {
    const stack = `${stackOf()}`, at = stack.lastIndexOf(`/${watched.name}:`);
    const line = parseInt(stack.slice(at + watched.name.length + 2));
    if (at >= 0 && line > 0) report(`"outside","did":"${deed}","line":${line}`);
  } catch {
    // The submission has patched what this needs, and does without the advice.
  }
}

function wholeStack() {
  const limit = BuiltInError.stackTraceLimit;
  BuiltInError.stackTraceLimit = 100;
  const { stack } = new BuiltInError();
  BuiltInError.stackTraceLimit = limit;
  return stack;
}

const notice = (/** @type {string} */ deed) => tell(deed, wholeStack);

/** @type {<Result>(name: string, load: () => Result) => Result} */
function watch(name, load) {
  watched = { name, told: {} };
  try {
    return load();
  } catch (/** @type {any} */ error) {
    tell("crashes", () => error.stack);
    throw error;
  } finally {
    watched = undefined;
  }
}

module.exports = { notice, watch };
