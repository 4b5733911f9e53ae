"use strict";
// Serves contexts, loading the submission afresh for each.
// Usage: node tested-harness.cjs CONVENTIONS SUBMISSION [COMPILED]

const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const vm = require("node:vm");
const isolation = require("./tested-isolation.cjs");
const { chooseLoader, runModule } = require("./tested-loader.cjs");
const outside = require("./tested-outside.cjs");
const { nextOrder, report, writeAll } = require("./tested-protocol.cjs");
const streams = require("./tested-streams.cjs");
const syntax = require("./tested-syntax.cjs");
const { encode, encodeException, quote, trace } = require("./tested-values.cjs");

const CONTEXTS = "tested-contexts.cjs";
// How often promises and process.nextTick may hand work to each other between two testcases.
const SETTLING_ROUNDS = 8;
// An interval that never stops must not turn missing output into a time-out.
const LATE_OUTPUT_MILLISECONDS = 5000;
const UNSETTLED_AWAIT_EXIT = 13, FAILED_HANDLER_EXIT = 7;

const { exit, nextTick, getActiveResourcesInfo } = process;
const { readFileSync } = fs;
const later = setImmediate, delay = setTimeout, cancel = clearTimeout, BuiltInPromise = Promise;

const [conventions, name, compiled = name] = process.argv.slice(2);
const filename = path.resolve(name);
const read = (/** @type {string} */ file) => readFileSync(path.join(__dirname, file), "utf8");
const source = read(compiled).replace(/^#!/, "//");
const words = syntax.wordsOf(source);
const usesWord = (/** @type {RegExp} */ pattern) => words.some((word) => pattern.test(word));
const usesImmediate = usesWord(/^setImmediate$/);
const leavesWork = usesWord(/^(then|async|Promise|nextTick|queueMicrotask|on|once)$/);

/** @type {import("./tested-loader.cjs").Loader} */
let loader;
/** @type {(() => Promise<void>)[]} */
let contexts;
/** What to do, in place of ending the context, when the event loop runs dry. @type {(() => void) | undefined} */
let whenIdle;
let isModule = false;
/** The scope around the generated code. @type {Record<string, unknown>} */
const shared = Object.create(null);
let printedBefore = 0, hasThrown = false;

const tested = {
  /** Whether any object with a name and a message passes for an error. */
  acceptsErrorLikes: true,
  /** Set while an ES module is being evaluated. @type {Promise<void> | undefined} */
  loading: undefined,
  load(/** @type {string[] | undefined} */ commandLine) {
    const { names, loading } = commandLine ? loader(commandLine) : outside.watch(name, () => loader(commandLine));
    isModule = Boolean(loading);
    tested.loading = loading?.finally(() => (tested.loading = undefined));
    // A new process is slow enough for a timer of no delay to come before an immediate.
    if (usesImmediate) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    return names;
  },
  get operators() {
    return require("./tested-operators.cjs");
  },
  get builtin() {
    return require("./tested-builtins.cjs");
  },
  /** Lets a suite's own code use those of the submission's names that mean nothing else. */
  share(/** @type {any} */ names) {
    for (const name of Object.keys(names)) {
      if (name in globalThis) continue;
      // An assignment makes a variable of the suite's own.
      const set = (/** @type {unknown} */ value) => Object.defineProperty(shared, name, { value, writable: true });
      Object.defineProperty(shared, name, { configurable: true, enumerable: true, get: () => names[name], set });
    }
  },
  objects(/** @type {unknown} */ value, /** @type {string} */ request) {
    report(`"value","value":${require("./tested-objects.cjs").encodeWithObjects(value, request)}`);
  },
  evaluator: (/** @type {string} */ file) => runModule(path.resolve(file), read(file)),
  value: (/** @type {unknown} */ value) => report(`"value","value":${encode(value)}`),
  // A quotient is a real, also when it is whole.
  real: (/** @type {number} */ value) => report(`"value","value":${encode(value).replace("integer", "real")}`),
  exception(/** @type {unknown} */ thrown) {
    hasThrown = true;
    report(`"exception",${encodeException(thrown, tested.acceptsErrorLikes)}`);
  },
  check(/** @type {string} */ channel, /** @type {unknown} */ result) {
    hasThrown ||= channel === "exception";
    report(`"check","channel":"${channel}","result":${quote(result) ?? null}`);
  },

  /** Handles what the main module threw. With `isLast`, no test needs the program after that. */
  uncaught(/** @type {unknown} */ thrown, /** @type {Record<string, boolean>} */ { isLast, expectsFailure, allowsException }) {
    if (hasOwnHandler()) return callHandlers(thrown);
    /** @type {any} */ (process).emit("uncaughtExceptionMonitor", thrown, "uncaughtException");
    if (isLast && expectsFailure && !allowsException) crash(thrown);
    tested.exception(thrown);
    if (isLast && expectsFailure) exit(1);
    if (!isLast || !(leavesWork || isBusy())) return;
    // The program dies with its work undone. The exception stands for the exit code, which only its handlers see.
    process.on("exit", () => (process.exitCode = 0));
    exit(1);
  },

  /**
   * Lets a testcase finish what it started. The event loop does not turn, as a later testcase may
   * be about a timer or a rejection that is still pending, unless expected output has not come.
   * A dialogue goes on for as long as the program reads.
   */
  async settle(/** @type {boolean} */ expectsOutput, isDialogue = false) {
    for (let round = 0; round < SETTLING_ROUNDS; round++) await new BuiltInPromise((resolve) => nextTick(resolve));
    const hasSpoken = streams.printed() > printedBefore && !(isDialogue && streams.isFlowing());
    if (!expectsOutput || hasThrown || hasSpoken || !isBusy()) return;
    await new BuiltInPromise((resolve) => {
      // Under a timer of ours, the judge could not be sure that the program waits for input.
      const patience = isDialogue ? undefined : delay(resolve, LATE_OUTPUT_MILLISECONDS).unref();
      whenIdle = () => later(() => resolve(cancel(patience)));
    });
    whenIdle = undefined;
  },
  next() {
    report('"next"');
    nextOrder();
    beginTestcase();
  },
};

/** Whether a timer, a request or a read of stdin is pending. The output streams always count as pipes in use. */
function isBusy() {
  const kinds = getActiveResourcesInfo();
  for (let i = 0; i < kinds.length; i++) if (kinds[i] !== "PipeWrap") return true;
  return streams.isReading();
}

const hasOwnHandler = () => process.listenerCount("uncaughtException") > 1 || process.hasUncaughtExceptionCaptureCallback();

function beginTestcase() {
  printedBefore = streams.printed();
  hasThrown = false;
}

function serve() {
  const index = nextOrder();
  if (!index) exit();
  for (const name in shared) delete shared[name];
  // This empties RegExp.$1 and its like.
  /^/.test("");
  beginTestcase();
  // A turn of the event loop makes Node tell us again when it has run dry.
  later(contexts[Number(index)]);
}

function endContext() {
  if (whenIdle) return whenIdle();
  if (tested.loading && process.exitCode === undefined) {
    writeAll(2, "Warning: Detected unsettled top-level await\n");
    process.exitCode = UNSETTLED_AWAIT_EXIT;
  }
  if (!isolation.reset()) return;
  report(`"end","exit":${Number(process.exitCode ?? 0) & 0xff}`);
  process.exitCode = undefined;
  serve();
}

/** Hands what the main module threw to the program's own handlers, by Node's own way of dying. */
function callHandlers(/** @type {unknown} */ thrown) {
  const node = /** @type {any} */ (process);
  try {
    node._fatalException(thrown, isModule);
  } catch (error) {
    writeAll(2, `${trace(error)}\n`);
    node.reallyExit(FAILED_HANDLER_EXIT);
  }
}

/** Dies as Node does, but without the frames of the harness in the trace. */
function crash(/** @type {unknown} */ error) {
  if (hasOwnHandler()) return;
  writeAll(2, `${trace(error)}\n`);
  exit(1);
}

/** @type {(text: string) => never} */
function reject(text) {
  report(`"rejected","text":${quote(text)}`);
  return exit();
}

/** @type {(code: string) => Function} */
function compileContexts(code) {
  const contextExtensions = code.includes("$tested.share(") ? [shared] : [];
  try {
    return vm.compileFunction(code, ["$tested", "require", "fs"], { filename: path.join(__dirname, CONTEXTS), contextExtensions });
  } catch (/** @type {any} */ error) {
    return reject(syntax.readMistake(CONTEXTS, error.stack).text);
  }
}

chooseLoader({ filename, source, words, native: conventions === "native", hasSourceMap: compiled !== name }).then((chosen) => {
  loader = typeof chosen === "string" ? reject(chosen) : chosen;
  const generated = read(CONTEXTS);
  contexts = compileContexts(generated)(tested, Module.createRequire(filename), fs);
  process.on("uncaughtException", crash);
  process.on("beforeExit", endContext);
  isolation.prepare(source + generated, words);
  report('"ready"');
  serve();
});
