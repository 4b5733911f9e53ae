// The solution to the conformance suite; see docs/pack-kit.md.
const fs = require("node:fs");

const GREETING = "hello";
let count = 0;
let unreadLines;

const echoAny = (value) => value;
const echoInteger = echoAny, echoBigint = echoAny;
const echoInt8 = echoAny, echoInt16 = echoAny, echoInt32 = echoAny, echoInt64 = echoAny;
const echoUint8 = echoAny, echoUint16 = echoAny, echoUint32 = echoAny, echoUint64 = echoAny;
const echoReal = echoAny, echoSinglePrecision = echoAny, echoDoublePrecision = echoAny, echoDoubleExtended = echoAny;
const echoText = echoAny, echoString = echoAny, echoChar = echoAny, echoBoolean = echoAny;
const echoNothing = echoAny, echoNull = echoAny, echoUndefined = echoAny;
const echoSequence = echoAny, echoList = echoAny, echoArray = echoAny, echoTuple = echoAny, echoSet = echoAny;
const echoMap = echoAny, echoDictionary = echoAny, echoObject = echoAny;
const echoNested = echoAny, echoTable = echoAny, echoMixed = echoAny;

const joinTexts = (left, right) => left + right;
const difference = (left, right) => left - right;
const greet = (name = "world") => `hello ${name}`;

function writeText(text) {
  process.stdout.write(`${text}\n`);
}

function writeError(text) {
  console.error(text);
}

function writeCount() {
  writeText(++count);
}

function writeFileLine(path) {
  writeText(fs.readFileSync(path, "utf8").split("\n")[0]);
}

async function askLine(prompt) {
  const lines = require("node:readline/promises").createInterface({ input: process.stdin, output: process.stdout });
  writeText(await lines.question(prompt));
  lines.close();
}

function copyLine() {
  unreadLines ??= fs.readFileSync(0, "utf8").split("\n");
  writeText(unreadLines.shift());
}

function exitNow() {
  writeText("leaving");
  process.exit(3);
}

function raiseError(message) {
  throw new Error(message);
}

class Tally {
  constructor(total) {
    this.total = total;
  }

  add(amount) {
    this.total += amount;
    return this.total;
  }
}

const [mode, ...rest] = process.argv.slice(1);
if (mode === "list") rest.forEach(writeText);
if (mode === "copy") process.stdout.write(fs.readFileSync(0));
if (mode === "count") writeCount();
if (mode === "exit") exitNow();
