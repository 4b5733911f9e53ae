- name: main guard
  source: |
    const rl = require("readline").createInterface({ input: process.stdin });
    function main() {
      rl.on("line", (line) => console.log(line.length));
    }
    if (require.main === module) main();
    module.exports = { main };
  runs: [{stdin: "four\n"}]
- name: guard by parent
  source: |
    if (!module.parent) console.log("run", module.id, require.main.filename === __filename);
  runs: [{stdin: "x\n"}]
- name: banner before the guard
  conventions: native
  source: |
    console.log("Welcome");
    if (require.main === module) console.log("to the shop");
  runs: [{stdin: "x\n"}]
- name: usage message
  conventions: native
  source: |
    const [, script, ...words] = process.argv;
    if (words.length !== 2) {
      console.error(`usage: node ${require("path").basename(script)} A B`);
      process.exit(2);
    }
    console.log(words.join("+"), script === __filename);
  runs: [{arguments: [a, "b c"]}, {arguments: [a]}]
- name: parses options
  conventions: native
  source: |
    const options = { loud: { type: "boolean" }, name: { type: "string", short: "n" } };
    const { values } = require("util").parseArgs({ options });
    console.log(values.loud ? values.name.toUpperCase() : values.name);
  runs: [{arguments: [--loud, -n, ada]}]
- name: exit code and exit handler
  source: |
    Array.prototype.last = function () { return this[this.length - 1]; };
    globalThis.steps = ["start"];
    process.on("beforeExit", () => steps.push("before"));
    process.on("exit", (code) => console.log(steps.last(), code));
    process.exitCode = 3;
  runs: [{stdin: "x\n"}]
- name: exit code alone
  source: |
    const value = Number(require("fs").readFileSync(0, "utf8"));
    if (value < 0) process.exitCode = 1;
    else console.log(Math.sqrt(value));
  runs: [{stdin: "-4\n"}, {stdin: "9\n"}]
- name: handles an uncaught error
  source: |
    process.on("uncaughtException", (error, origin) => {
      console.log(origin, error.message);
      process.exitCode = 4;
    });
    setTimeout(() => { throw new Error("late"); }, 1);
    JSON.parse("{");
  runs: [{stdin: "x\n"}]
- name: handles a rejection
  source: |
    process.on("unhandledRejection", (reason) => console.log("forgot", reason));
    Promise.reject("a catch");
  runs: [{stdin: "x\n"}]
- name: dies with work pending
  source: |
    process.on("exit", (code) => console.log("exit", code));
    setTimeout(() => console.log("never"), 1);
    Promise.resolve().then(() => console.log("nor this"));
    console.log("before");
    null.length;
  runs: [{stdin: "x\n"}]
- name: dies in a callback
  source: |
    async function load() { throw new RangeError("empty"); }
    console.log("loading");
    load();
  runs: [{stdin: "x\n"}]
- name: returns early
  source: |
    const text = require("fs").readFileSync(0, "utf8").trim();
    if (text === "stop") return;
    console.log(text);
  runs: [{stdin: "stop\n"}, {stdin: "go\n"}]
- name: recurses deeply
  source: |
    const sum = (n) => (n === 0 ? 0 : n + sum(n - 1));
    console.log(sum(9000));
    try { sum(-1); } catch (error) { console.log(error.message); }
  runs: [{stdin: "x\n"}]
- name: reads beside itself
  files: {data/marks.csv: "name,mark\nAda,17\nBo,9\n"}
  source: |
    const fs = require("fs"), path = require("path");
    const [, ...rows] = fs.readFileSync(path.join(__dirname, "data", "marks.csv"), "utf8").trim().split("\n");
    console.table(rows.map((row) => row.split(",")).map(([name, mark]) => ({ name, mark: +mark })));
    console.log(__dirname === process.cwd());
  runs: [{stdin: "x\n"}]
- name: writes and reads a file
  source: |
    const fs = require("fs/promises");
    fs.writeFile("notes.txt", "one\n")
      .then(() => fs.appendFile("notes.txt", "two\n"))
      .then(() => fs.readFile("notes.txt", "utf8"))
      .then((text) => process.stdout.write(text))
      .then(() => fs.readFile("missing.txt"))
      .catch((error) => console.log(error.code));
  runs: [{stdin: "x\n"}]
- name: forgets the exit code
  source: |
    console.log("invalid");
  right: |
    console.log("invalid");
    process.exit(1);
  runs: [{stdin: "x\n"}]
- name: logs an error and throws it again
  source: |
    process.on("uncaughtException", (error) => {
      console.log("fatal:", error.message);
      throw error;
    });
    new Array(-1);
  runs: [{stdin: "x\n"}]
- name: starts a worker
  source: |
    const { Worker, isMainThread, parentPort, workerData } = require("worker_threads");
    if (isMainThread) new Worker(__filename, { workerData: 21 }).on("message", console.log);
    else parentPort.postMessage(2 * workerData);
  runs: [{stdin: "x\n"}]
