- name: exports properties
  source: |
    exports.square = (n) => n * n;
    module.exports.sumOfSquares = function (a, b) { return this.square(a) + exports.square(b); };
  calls: [{expression: "square(4)"}, {expression: "sum_of_squares(1, 2)"}]
  driver: |
    console.log(`${exports.square(4)}\n---\n${exports.sumOfSquares(1, 2)}\n---`);
- name: exports under another name
  source: |
    const helper = (text) => text.length;
    module.exports = { size: helper, twice(n) { return 2 * n; } };
  calls: [{expression: 'size("abc")'}, {expression: "twice(4)"}]
  driver: |
    console.log(`${module.exports.size("abc")}\n---\n${module.exports.twice(4)}\n---`);
- name: exports one class
  source: |
    module.exports = class Stack {
      #items = [];
      push(item) { return this.#items.push(item); }
    };
  calls: [{statement: "stack = Stack()"}, {expression: "stack.push(7)"}]
  driver: |
    console.log(`---\n${new module.exports().push(7)}\n---`);
- name: requires the exercise's files
  files: {lib/counter.js: "let count = 0;\nexports.next = () => ++count;\n", prices.json: '{"tea": 2}'}
  source: |
    const { next } = require("./lib/counter");
    const prices = require("./prices.json");
    prices.tea *= 2;
    console.log(next(), next(), prices);
  runs: [{stdin: "x\n"}]
- name: package that extends strings
  files: {node_modules/loud/index.js: "let uses = 0;\nString.prototype.loud = function () { return this.toUpperCase() + ++uses; };\n"}
  source: |
    require("loud");
    console.log("hey".loud());
  runs: [{stdin: "x\n"}]
- name: named and default exports
  source: |
    const base = 10;
    export const scale = (n) => n * base;
    export default function shift(n) { return n + base; }
    function hidden() { return base; }
  calls: [{expression: scale(2)}, {expression: shift(2)}, {expression: hidden()}]
  driver: |
    console.log([scale(2), shift(2), hidden(), ""].join("\n---\n").trim());
- name: top-level await
  source: |
    import { createInterface } from "node:readline";
    let total = 0;
    for await (const line of createInterface({ input: process.stdin })) total += Number(line);
    await new Promise((resolve) => setTimeout(resolve, 1));
    console.log(total, typeof require, this);
  runs: [{stdin: "1\n2\n"}]
- name: module with a guard and arguments
  files: {ids.mjs: "let id = 0;\nexport const nextId = () => ++id;\n"}
  source: |
    import { fileURLToPath } from "url";
    import { nextId } from "./ids.mjs";
    if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(nextId(), process.argv.slice(2));
  runs: [{arguments: [a, b]}]
- name: module that throws
  source: |
    console.log(await Promise.resolve("first"));
    throw new TypeError("second");
  runs: [{stdin: "x\n"}]
- name: awaits for ever
  source: |
    console.log("waiting");
    await new Promise(() => {});
  runs: [{stdin: "x\n"}]
- name: variable named module
  source: |
    const module = { title: "Algebra", credits: 6 };
    console.log(module);
  runs: [{stdin: "x\n"}]
- name: imports dynamically
  files: {ids.mjs: "let id = 0;\nexport const nextId = () => ++id;\n"}
  source: |
    import("./ids.mjs").then(({ nextId }) => console.log(nextId()));
  runs: [{stdin: "x\n"}]
- name: requires in a module
  source: |
    import path from "path";
    const fs = require("fs");
    console.log(path.extname(fs.readFileSync(0, "utf8").trim()));
  right: |
    import path from "path";
    import fs from "fs";
    console.log(path.extname(fs.readFileSync(0, "utf8").trim()));
  runs: [{stdin: "a.txt\n"}]
- name: requires an ES module
  files: {ids.js: "let id = 0;\nexport const nextId = () => ++id;\n"}
  source: |
    const { nextId } = require("./ids.js");
    console.log(nextId());
  runs: [{stdin: "x\n"}]
- name: exports a function named then
  source: |
    export function then(first, second) {
      return `${first}, then ${second}`;
    }
    console.log(then("wash", "dry"));
  runs: [{}]
- name: calls an export named then
  source: |
    export const then = (first, second) => first * 10 + second;
  calls:
    - expression: then(1, 2)
  driver: |
    console.log(`${then(1, 2)}\n---`);
- name: imports parts of process
  source: |
    import { readFileSync } from "node:fs";
    import { argv, exit, stdout } from "node:process";
    stdout.write(`${argv.slice(2)} ${readFileSync(0, "utf8").length}\n`);
    exit(argv.length);
  runs:
    - {arguments: [a, b], stdin: "abc\n"}
    - {}
