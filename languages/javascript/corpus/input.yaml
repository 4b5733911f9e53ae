- name: sums lines
  source: |
    const numbers = require("fs").readFileSync(0, "utf8").trim().split("\n").map(Number);
    console.log(numbers.reduce((sum, n) => sum + n, 0));
  runs: [{stdin: "1\n2\n39\n"}, {stdin: "5\n"}]
- name: reads the stream's descriptor
  source: |
    const text = require("fs").readFileSync(process.stdin.fd, "utf8");
    console.log([...text.trim()].reverse().join(""));
  runs: [{stdin: "été\n"}]
- name: collects lines until close
  source: |
    const rl = require("readline").createInterface({ input: process.stdin });
    const lines = [];
    rl.on("line", (line) => lines.push(line));
    rl.on("close", () => console.log(lines.length, lines.sort()));
  runs: [{stdin: "pear\napple\n"}, {stdin: "fig\r\n"}]
- name: asks nested questions
  source: |
    const rl = require("readline").createInterface({ input: process.stdin, output: process.stdout });
    rl.question("Name? ", (name) => {
      rl.question("Age? ", (age) => {
        console.log(`${name} is ${Number(age) + 1} next year`);
        rl.close();
      });
    });
  runs: [{stdin: "Ada\n36\nunread\n"}]
- name: awaits a question
  source: |
    const readline = require("node:readline/promises");
    const { stdin: input, stdout: output } = require("node:process");
    (async () => {
      const rl = readline.createInterface({ input, output });
      console.log(2 * (await rl.question("Number: ")));
      rl.close();
    })();
  runs: [{stdin: "21\n"}]
- name: menu with a prompt
  source: |
    const rl = require("readline").createInterface({ input: process.stdin, output: process.stdout, prompt: "> " });
    rl.prompt();
    rl.on("line", (command) => {
      if (command === "quit") process.exit(0);
      console.log(command.toUpperCase());
      rl.prompt();
    });
  runs: [{stdin: "a\nb\nquit\nc\n"}]
- name: gathers chunks
  source: |
    process.stdin.resume();
    process.stdin.setEncoding("utf-8");
    let input = "";
    process.stdin.on("data", (chunk) => (input += chunk));
    process.stdin.on("end", () => console.log(input.split(/\s+/).filter(Boolean).length));
  runs: [{stdin: "one two\nthree\n"}]
- name: reads when readable
  source: |
    process.stdin.on("readable", () => {
      let chunk;
      while ((chunk = process.stdin.read(2)) !== null) console.log(chunk);
    });
  runs: [{stdin: "abcd\n"}]
- name: pauses after the first chunk
  source: |
    process.stdin.on("end", () => console.log("no more input"));
    process.openStdin().once("data", (data) => {
      console.log(`Hello, ${data.toString().trim()}!`);
      process.stdin.pause();
    });
  runs: [{stdin: "Bo\n"}]
- name: transforms a pipeline
  source: |
    const { Transform, pipeline } = require("stream");
    const shout = new Transform({ transform: (chunk, _, done) => done(null, chunk.toString().toUpperCase()) });
    pipeline(process.stdin, shout, process.stdout, (error) => error && console.error(error));
  runs: [{stdin: "quiet\n"}]
- name: prompts byte by byte
  source: |
    const fs = require("fs");
    function prompt(text) {
      fs.writeSync(1, text);
      const fd = fs.openSync("/dev/stdin", "rs"), byte = Buffer.alloc(1);
      let line = "";
      while (fs.readSync(fd, byte, 0, 1) && byte[0] !== 10) line += byte;
      return line;
    }
    console.log(Number(prompt("a: ")) * Number(prompt("b: ")));
  runs: [{stdin: "6\n7\n"}]
- name: asks whether it has a terminal
  source: |
    console.log(process.stdin.isTTY, process.stdout.isTTY, process.stdout.columns, typeof process.stdin.setRawMode);
    console.log(process.stdin.constructor.name, process.stdout.constructor.name, process.stdout.fd);
    process.stdout.setEncoding("utf8");
    process.stdout.on("error", () => process.exit(1));
    process.stdout.write("done\n", () => console.log("written"));
  runs: [{stdin: "x\n"}]
- name: ends its output
  source: |
    process.stdout.write("last words\n");
    process.stdout.end();
  runs: [{stdin: "x\n"}]
- name: forgets the last line
  source: |
    const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
    for (let i = 0; i < lines.length - 1; i++) console.log(i + 1, lines[i]);
  right: |
    const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
    for (let i = 0; i < lines.length; i++) console.log(i + 1, lines[i]);
  runs: [{stdin: "a\nb\n"}]
- name: prints before the input is there
  source: |
    let total = 0;
    require("readline").createInterface({ input: process.stdin }).on("line", (line) => (total += Number(line)));
    console.log(total);
  right: |
    let total = 0;
    require("readline").createInterface({ input: process.stdin })
      .on("line", (line) => (total += Number(line)))
      .on("close", () => console.log(total));
  runs: [{stdin: "1\n2\n"}]
