- name: order of the event loop
  source: |
    setImmediate(() => console.log("immediate"));
    Promise.resolve().then(() => console.log("promise"));
    process.nextTick(() => console.log("tick"));
    queueMicrotask(() => console.log("microtask"));
    console.log("now");
  runs: [{stdin: "x\n"}]
- name: counts down
  source: |
    let left = Number(require("fs").readFileSync(0, "utf8"));
    const timer = setInterval(() => {
      console.log(left || "go");
      if (left-- === 0) clearInterval(timer);
    }, 2);
  runs: [{stdin: "3\n"}]
- name: combines promises
  source: |
    const { setTimeout: sleep } = require("timers/promises");
    const fail = async () => { throw "no"; };
    (async () => {
      console.log(await Promise.all([sleep(3, "a"), sleep(1, "b")]));
      console.log(await Promise.allSettled([fail(), 1]));
      console.log(await Promise.any([fail(), sleep(1, "c")]));
    })();
  runs: [{stdin: "x\n"}]
- name: prints after its call returns
  source: |
    function remind(text) { setTimeout(() => console.log(text), 2); }
    function chain(text) { Promise.resolve(text).then((t) => t + t).then((t) => t).then(console.log); }
  calls: [{statement: 'remind("a")'}, {statement: 'chain("b")'}, {statement: 'remind("c")'}]
  driver: |
    const steps = [() => remind("a"), () => chain("b"), () => remind("c")];
    let started = false;
    process.on("beforeExit", () => {
      if (started) console.log("---");
      started = steps.length > 0;
      if (started) setImmediate(steps.shift());
    });
- name: async generator
  source: |
    async function* upTo(n) { for (let i = 1; i <= n; i++) yield i; }
    async function total(n) {
      let sum = 0;
      for await (const value of upTo(n)) sum += value;
      return sum;
    }
  calls: [{expression: total(4)}]
  driver: |
    total(4).then((sum) => console.log(`${sum}\n---`));
- name: emits events
  source: |
    const EventEmitter = require("events");
    class Door extends EventEmitter {}
    const door = new Door();
    door.once("open", (who) => console.log(who, "came in"));
    console.log(door.emit("open", "Ada"), door.emit("open", "Bo"));
  runs: [{stdin: "x\n"}]
- name: forgets to await
  source: |
    const double = async (n) => 2 * n;
    console.log(double(2));
  right: |
    const double = async (n) => 2 * n;
    double(2).then(console.log);
  runs: [{stdin: "x\n"}]
