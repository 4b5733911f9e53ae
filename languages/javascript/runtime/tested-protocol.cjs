"use strict";
// Reports to the judge, and its orders. The submission may patch any built-in, so this uses copies taken at the start.

const { readSync, writeSync } = require("node:fs");

const REPORTS = 3, ORDERS = 4;
const bytesOf = Buffer.from;
const order = Buffer.alloc(32);
const decode = order.toString;

/** @type {(fd: number, text: string) => void} */
function writeAll(fd, text) {
  const bytes = bytesOf(text);
  for (let done = 0; done < bytes.length; ) done += writeSync(fd, bytes, done);
}

const report = (/** @type {string} */ fields) => writeAll(REPORTS, `{"event":${fields}}\n`);
const nextOrder = () => decode.call(order, "latin1", 0, readSync(ORDERS, order, 0, order.length, null));

module.exports = { nextOrder, report, writeAll };
