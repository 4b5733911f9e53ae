"use strict";
// A reporter for node:test, which tells the judge how the one test went, and then ends the process.

const { writeFileSync } = require("node:fs");
const { fileURLToPath } = require("node:url");
const { inspect } = require("node:util");

const REPORTS = 3;
const { stringify } = JSON;
const exit = process.exit.bind(process);

/** @type {(report: object) => void} */
function end(report) {
  writeFileSync(REPORTS, `${stringify(report)}\n`);
  exit(0);
}

/** Reports an error with the lines of the student and of the test. A failed assertion has no type. @type {(thrown: any) => void} */
function fail(thrown) {
  const error = thrown?.code === "ERR_TEST_FAILURE" ? thrown.cause ?? thrown : thrown;
  const isOurs = (/** @type {string} */ line) => /^\s+at /.test(line) && (/node:|tested-node-/.test(line) || !line.includes("/"));
  const text = String(error?.stack ?? (typeof error === "string" ? error : inspect(error)));
  const kept = text.split("\n").filter((line) => !isOurs(line)).join("\n");
  const trace = kept.replace(/file:\/\/\/[^\s:)]+/g, (url) => fileURLToPath(url)).replaceAll(`${__dirname}/tested/tests/`, "");
  const type = error?.name === "AssertionError" ? "" : String(error?.name ?? "Error");
  end({ event: "exception", type, message: String(error?.message ?? text), trace });
}

/** @type {(events: AsyncIterable<any>) => AsyncGenerator<string>} */
async function* reporter(events) {
  let passed = false;
  for await (const { type, data } of events) {
    if (type === "test:fail" && !data.todo) fail(data.details.error);
    if (type !== "test:pass") continue;
    if (data.details.type !== "suite") passed = !data.skip && !data.todo;
    // Results come from the inside out, so all is known when the outermost suite has passed.
    if (data.nesting === 0 && passed) end({ event: "value", value: ["boolean", "true"] });
  }
}

module.exports = Object.assign(reporter, { fail });
