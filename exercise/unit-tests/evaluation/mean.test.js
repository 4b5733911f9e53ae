const assert = require("node:assert/strict");
const test = require("node:test");
const { mean } = require("./submission.js");

test("whole", () => assert.equal(mean([1, 3]), 2));
test("half", () => assert.equal(mean([1, 2]), 1.5));
test("empty", () => assert.throws(() => mean([])));
