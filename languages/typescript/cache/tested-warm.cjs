"use strict";
// Saves V8's code for the compiler, once it has done a typical submission's work.

const fs = require("node:fs");
const { folderWith, loadCompiler, transpile, typeErrors } = require("./tested-compiler.cjs");

const SAMPLE = `import * as fs from "fs";
class Box<T> { constructor(private item: T) {} get(): T { return this.item; } }
function sum(numbers: number[]): number { let total = 0; for (const n of numbers) if (n > 0) total += n; return total; }
console.log(\`\${new Box(sum(fs.readFileSync(0, "utf8").split(" ").map((word) => Number(word)))).get()}\`, { a: [1] });
`;

const tscHome = process.argv[2];
const { ts, script } = loadCompiler(folderWith("typescript", tscHome));
fs.writeFileSync("sample.ts", SAMPLE);
typeErrors(ts, "sample.ts", `${folderWith("@types/node", tscHome)}/@types`);
transpile(ts, "sample.ts", SAMPLE, false);
fs.writeFileSync("compiler.bin", script.createCachedData());
