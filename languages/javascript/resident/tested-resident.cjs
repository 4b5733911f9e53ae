"use strict";
// A resident's side of the protocol.

const fs = require("node:fs");

const ANSWERS = 3;
const REQUESTS = 4;

/** @type {() => string[]} */
function nextRequest() {
  const piece = Buffer.alloc(65536);
  let request = Buffer.alloc(0);
  while (!request.includes("\0\0")) {
    const size = fs.readSync(REQUESTS, piece);
    if (size === 0) process.exit(0);
    request = Buffer.concat([request, piece.subarray(0, size)]);
  }
  return request.toString().slice(0, -2).split("\0");
}

/**
 * Gives each request's words to work, which returns the exit code. If it throws, the process ends,
 * since what it has loaded may be damaged.
 * @type {(work: (words: string[]) => number | Promise<number>) => Promise<void>}
 */
async function serve(work) {
  fs.writeSync(ANSWERS, "ready\n");
  for (;;) fs.writeSync(ANSWERS, `exit ${await work(nextRequest())}\n`);
}

module.exports = { serve };
