- name: reads lines
  source: |
    import * as readline from "readline";
    const rl = readline.createInterface({ input: process.stdin });
    const marks: number[] = [];
    rl.on("line", (line: string) => marks.push(Number(line)));
    rl.on("close", () => console.log(Math.max(...marks)));
  runs: [{stdin: "3\n17\n"}]
- name: main guard
  source: |
    import fs from "fs";
    export function main(): void {
      console.log(fs.readFileSync(0, "utf8").trim().length);
    }
    if (require.main === module) main();
  runs: [{stdin: "four\n"}]
- name: arguments and exit code
  conventions: native
  source: |
    const words: string[] = process.argv.slice(2);
    process.on("exit", (code) => console.log("exit", code));
    if (words.length < 2) process.exitCode = 2;
    else console.log(words.join("-"));
  runs: [{arguments: [a, b]}, {arguments: [a]}]
- name: generic queue
  source: |
    export default class Queue<T> {
      private items: T[] = [];
      add(item: T): number { return this.items.push(item); }
    }
  calls: [{statement: queue = Queue()}, {expression: queue.add(4)}]
  driver: |
    console.log(`---\n${new Queue<number>().add(4)}\n---`);
- name: exported variables
  source: |
    export let TOTAL = 0;
    export const add = (n: number): number => (TOTAL += n);
  calls: [{expression: add(4)}, {expression: TOTAL}]
  driver: |
    console.log(`${add(4)}\n---\n${TOTAL}\n---`);
- name: enums and unions
  source: |
    enum Kind { Circle, Square }
    type Shape = { kind: Kind.Circle; radius: number } | { kind: Kind.Square; side: number };
    const area = (shape: Shape): number => (shape.kind === Kind.Circle ? 3 * shape.radius ** 2 : shape.side ** 2);
    const shapes: Shape[] = [{ kind: Kind.Circle, radius: 2 }, { kind: Kind.Square, side: 3 }];
    for (const shape of shapes) console.log(Kind[shape.kind], area(shape));
  runs: [{stdin: "x\n"}]
- name: abstract classes in a namespace
  source: |
    namespace Zoo {
      export abstract class Animal {
        constructor(protected readonly name: string) {}
        abstract sound(): string;
        speak(): string { return `${this.name}: ${this.sound()}`; }
      }
    }
    class Dog extends Zoo.Animal { sound() { return "woof"; } }
    console.log(new Dog("Rex").speak(), new Dog("Bo"));
  runs: [{stdin: "x\n"}]
- name: imports from a folder
  files:
    lib/ids.ts: "import { STEP } from '../step';\nlet id = 0;\nexport const nextId = (): number => (id += STEP);\n"
    step.ts: "export const STEP: number = 5;\n"
  source: |
    import { nextId } from "./lib/ids";
    console.log(nextId(), nextId());
  runs: [{stdin: "x\n"}]
- name: extends arrays
  source: |
    interface Array<T> { last(): T }
    console.log("last" in []);
    Array.prototype.last = function () { return this[this.length - 1]; };
    console.log([1, 2].last());
  runs: [{stdin: "x\n"}]
- name: awaits a timer
  source: |
    const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));
    async function slowSum(numbers: readonly number[]): Promise<number> {
      await sleep(1);
      return numbers.reduce((a, b) => a + b, 0);
    }
  calls: [{expression: "slow_sum([1, 2])"}]
  driver: |
    slowSum([1, 2]).then((sum) => console.log(`${sum}\n---`));
- name: has a type error
  source: |
    const count: number = "3";
    console.log(count);
  right: |
    const count: number = 3;
    console.log(count);
  runs: [{stdin: "x\n"}]
- name: rounds the wrong way
  source: |
    function pages(items: number): number { return Math.floor(items / 10); }
  right: |
    function pages(items: number): number { return Math.ceil(items / 10); }
  calls: [{expression: pages(11)}]
  driver: |
    console.log(`${pages(11)}\n---`);
