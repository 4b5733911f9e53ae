- name: counts words in a map
  source: |
    const counts = new Map();
    for (const word of require("fs").readFileSync(0, "utf8").toLowerCase().match(/\p{L}+/gu)) {
      counts.set(word, (counts.get(word) ?? 0) + 1);
    }
    console.log(counts, new Set(counts.values()));
  runs: [{stdin: "Één twee, één.\n"}]
- name: classes and inheritance
  source: |
    class Shape {
      static made = 0;
      constructor() { Shape.made++; }
      toString() { return `${this.constructor.name} ${this.area.toFixed(2)}`; }
    }
    class Circle extends Shape {
      constructor(radius) { super(); this.radius = radius; }
      get area() { return Math.PI * this.radius ** 2; }
    }
    console.log(`${new Circle(2)}`, new Circle(1), Shape.made, Circle);
  runs: [{stdin: "x\n"}]
- name: own error class
  source: |
    class FundsError extends Error {}
    function withdraw(balance, amount) {
      try {
        if (amount > balance) throw new FundsError("too much");
        console.log(balance - amount);
      } catch (error) {
        console.log(error instanceof FundsError, error.message);
      } finally {
        console.log("done");
      }
    }
  calls: [{statement: "withdraw(5, 2)"}, {statement: "withdraw(5, 9)"}]
  driver: |
    for (const amount of [2, 9]) { withdraw(5, amount); console.log("---"); }
- name: big numbers
  source: |
    let product = 1n;
    for (let i = 2n; i <= 25n; i++) product *= i;
    console.log(product, 0.1 + 0.2, 1e21, -0, (255).toString(16), 7 / 0);
  runs: [{stdin: "x\n"}]
- name: formats dates and amounts
  source: |
    const day = new Date(Date.UTC(2024, 1, 28));
    day.setUTCDate(day.getUTCDate() + 2);
    console.log(day.toISOString(), new Intl.NumberFormat("nl-BE").format(1234.5));
    console.log(["é", "z", "a"].sort((a, b) => a.localeCompare(b, "fr")), "7".padStart(3, "0"));
  runs: [{stdin: "x\n"}]
- name: groups JSON
  source: |
    const people = JSON.parse(require("fs").readFileSync(0, "utf8"));
    const byCity = {};
    for (const { name, city = "?" } of structuredClone(people)) (byCity[city] ??= []).push(name);
    console.log(JSON.stringify(byCity, null, 2));
  runs: [{stdin: "[{\"name\": \"Ada\", \"city\": \"Gent\"}, {\"name\": \"Bo\"}]\n"}]
- name: closures and generators
  source: |
    function* fibonacci() { for (let [a, b] = [0, 1]; ; [a, b] = [b, a + b]) yield a; }
    const numbers = fibonacci();
    const take = (count) => Array.from({ length: count }, () => numbers.next().value);
  calls: [{expression: take(4)}, {expression: take(2)}]
  driver: |
    for (const count of [4, 2]) console.log(`${JSON.stringify(take(count))}\n---`);
- name: transposes a matrix
  source: |
    const transpose = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));
    const average = (...values) => values.reduce((a, b) => a + b) / values.length;
  calls: [{expression: "transpose([[1, 2], [3, 4]])"}, {expression: "average(1, 2)"}]
  driver: |
    console.log(`${JSON.stringify(transpose([[1, 2], [3, 4]]))}\n---\n${average(1, 2)}\n---`);
- name: checks itself with assert
  source: |
    const assert = require("assert");
    const isPalindrome = (text) => text === [...text].reverse().join("");
    assert.ok(isPalindrome("level"));
    assert.throws(() => assert.deepStrictEqual([1], ["1"]), assert.AssertionError);
    console.log(require("crypto").createHash("sha256").update("level").digest("hex").slice(0, 8));
  runs: [{stdin: "x\n"}]
- name: sorts numbers as text
  source: |
    const sorted = (numbers) => [...numbers].sort();
  right: |
    const sorted = (numbers) => [...numbers].sort((a, b) => a - b);
  calls: [{expression: "sorted([10, 9, 1])"}]
  driver: |
    console.log(`${JSON.stringify(sorted([10, 9, 1]))}\n---`);
- name: adds text
  source: |
    const [a, b] = require("fs").readFileSync(0, "utf8").trim().split(" ");
    console.log(a + b);
  right: |
    const [a, b] = require("fs").readFileSync(0, "utf8").trim().split(" ").map(Number);
    console.log(a + b);
  runs: [{stdin: "1 2\n"}]
- name: own parseFloat is wrong
  source: |
    function parseFloat(text) { return -1; }
  right: |
    function parseFloat(text) { return Number(text); }
  calls: [{expression: 'parse_float("1.5")'}]
  driver: |
    console.log(`${parseFloat("1.5")}\n---`);
