- name: extends prototypes once
  source: |
    for (const type of [Array, String, Uint8Array, TypeError, Buffer]) {
      console.log("describe" in type.prototype);
      type.prototype.describe = () => type.name;
    }
  runs: [{stdin: "x\n"}]
- name: rewrites array methods
  source: |
    Array.prototype.map = function (change) {
      const result = [];
      for (let i = 0; i < this.length; i++) result[i] = change(this[i]);
      return result;
    };
    Array.prototype.filter = Array.prototype.join = Array.prototype.some = Array.prototype.concat = function () { throw new Error("to do"); };
    Object.prototype.size = function () { return Object.keys(this).length; };
    const doubled = (numbers) => numbers.map((n) => 2 * n);
  calls: [{expression: "doubled([1, 2])"}, {expression: "doubled([])"}]
  driver: |
    console.log(`${JSON.stringify(doubled([1, 2]))}\n---\n${JSON.stringify(doubled([]))}\n---`);
- name: counts and groups
  source: |
    console.count("visit");
    console.group("Shop");
    console.log("%s costs %d", "tea", 2);
  runs: [{stdin: "x\n"}]
- name: changes settings
  source: |
    const util = require("util"), events = require("events");
    console.log(util.inspect.defaultOptions.maxArrayLength, events.defaultMaxListeners, Error.stackTraceLimit, process.env.MODE);
    util.inspect.defaultOptions.maxArrayLength = 2;
    events.defaultMaxListeners = 1;
    Error.stackTraceLimit = 0;
  runs: [{stdin: "x\n"}]
- name: wraps its output
  source: |
    const write = process.stdout.write.bind(process.stdout), log = console.log;
    process.stdout.write = (text) => write(`[out] ${text}`);
    console.log = (text) => log(`[log] ${text}`);
    console.log("hello");
  runs: [{stdin: "x\n"}]
- name: seeds the random numbers
  source: |
    console.log(Math.random.name);
    let seed = 1;
    Math.random = function seeded() { return (seed = (seed * 16807) % 2147483647) / 2147483647; };
    console.log(Math.floor(Math.random() * 1e6));
  runs: [{stdin: "x\n"}]
- name: is warned each time
  source: |
    console.log(new Buffer("hi").toString("base64"));
  runs: [{stdin: "x\n"}]
- name: undeclared variables
  conventions: native
  source: |
    visits = (globalThis.visits ?? 0) + 1;
    total = (numbers) => {
      sum = 0;
      for (n of numbers) sum += n;
      return sum + visits;
    };
  calls: [{expression: "total([1, 2])"}]
  driver: |
    console.log(`${total([1, 2])}\n---`);
- name: sloppy habits
  conventions: native
  source: |
    var package = Object.freeze({ weight: 010 });
    package.weight = 1;
    if (package) { function inner() { return this === globalThis; } }
    function eval(text) { return text.length; }
    console.log(package.weight, inner(), eval("1+1"));
  runs: [{stdin: "x\n"}]
- name: asks for strict mode
  conventions: native
  source: |
    // Exercise 3
    'use strict';
    try { mistyped = 1; } catch (error) { console.log(error.name); }
  runs: [{stdin: "x\n"}]
- name: global that changes
  source: |
    let SCORE = 0;
    function win() { SCORE += 10; }
  calls: [{statement: win()}, {expression: SCORE}]
  driver: |
    win();
    console.log(`---\n${SCORE}\n---`);
- name: names that the runtime has too
  source: |
    class Map { constructor() { this.rooms = 3; } }
    const fs = "free space", submission = 1, tested = 2, name = "x";
    function parseInt(text) { return text.length; }
    function describe() { return `${fs} ${new Map().rooms + submission + tested} ${name}`; }
  calls: [{expression: 'parse_int("12")'}, {expression: describe()}]
  driver: |
    console.log(`${parseInt("12")}\n---\n"${describe()}"\n---`);
- name: throws nothing much
  source: |
    console.log("checked");
    throw 0;
  right: |
    console.log("checked");
  runs: [{stdin: "x\n"}]
- name: assigns to Node's globals
  conventions: native
  source: |
    const before = typeof performance;
    performance = 7;
    escape = (text) => `${text} ${before} ${performance}`;
  calls: [{expression: 'escape("a")'}]
  driver: |
    console.log(`"${escape("a")}"\n---`);
- name: reads the last match
  source: |
    /(\d+)/.test(require("fs").readFileSync(0, "utf8"));
    console.log(`[${RegExp.$1}]`);
  runs:
    - {stdin: "a12\n"}
    - {stdin: "none\n"}
