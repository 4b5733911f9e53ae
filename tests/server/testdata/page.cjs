// Uses the page as a student does. page_test.go runs it, and does to the server what it prints.
const assert = require("node:assert/strict");
const { createInterface } = require("node:readline");
const { chromium } = require("playwright-core");

/** @typedef {import("playwright-core").Page} Page */

const [executablePath, url, kind] = process.argv.slice(2);
const bundled = kind === "bundled";
const right = "def double(n): return 2 * n";
const wrong = "def double(n): return n + 1";
const crashing = "def double(n):\n    return 1 / 0";
const stuck = "import time\ndef double(n):\n    if n > 1: time.sleep(500)\n    return 2 * n";

const answers = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

/**
 * @param {string} what
 * @returns {Promise<string>}
 */
async function server(what) {
  console.log(what);
  return (await answers.next()).value;
}

/** @param {Page} page */
function student(page) {
  const editor = page.getByRole("textbox", { name: "Your code" });
  /** @type {(selector: string, hasText?: string | RegExp) => Promise<void>} */
  const sees = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  /** @param {string} code */
  const write = async (code) => {
    await editor.press("Control+a");
    await page.keyboard.insertText(code);
  };
  return {
    sees,
    write,
    /** @param {string} name */
    press: (name) => page.getByRole("button", { name, exact: true }).first().click(),
    /** @param {string} code */
    async submit(code) {
      await write(code);
      await page.keyboard.press("Control+Enter");
    },
    /** @param {string} code */
    async hasCode(code) {
      await editor.waitFor();
      await page.waitForFunction((code) => {
        const lines = [...document.querySelectorAll(".cm-line")].map((line) => line.textContent);
        return (document.querySelector("textarea")?.value ?? lines.join("\n")) === code;
      }, code);
    },
    /** @param {string} name */
    async seesPicture(name) {
      await sees(`img[alt="${name}"][src]`);
      await page.getByAltText(name).evaluate((picture) => /** @type {HTMLImageElement} */ (picture).decode());
    },
  };
}

/** @param {Page} page */
async function reads(page) {
  const { sees, seesPicture, press } = student(page);
  await page.goto(url);
  await sees("#progress", "0 of 2 solved");
  await page.getByRole("searchbox").fill("cafe");
  assert.deepEqual(await page.locator("#folders :is(h2, a)").allTextContents(), ["week 2", "Café other"]);
  await page.getByRole("searchbox").fill("");
  await page.getByRole("link", { name: "Double" }).press("Enter");

  await sees(".callout-info", "Tip");
  await (bundled ? sees(".math .katex-html") : sees(".math", "$$2 \\cdot n$$"));
  if (bundled) await sees("pre .tok-keyword", "return");
  assert.equal(await page.locator(".cm-editor").count(), Number(bundled));
  await seesPicture("A bar");
  await seesPicture("Logo");
  const colours = await page.locator(".callout :is(span, u)").evaluateAll((all) => all.map((one) => getComputedStyle(one).color));
  assert.deepEqual(colours, ["rgb(1, 2, 3)", "rgb(4, 5, 6)"]);
  assert.equal(await page.title(), "Double");
  await page.getByAltText("A bar").press("Enter");
  await sees("#lightbox", "A bar");
  await press("Close");
}

/** @param {Page} page */
async function solves(page) {
  const { sees, write, submit, press, hasCode } = student(page);
  await hasCode("# start here\n");
  await submit(wrong);
  await sees(".verdict", "wrong");
  await sees(".diff .differs", /3.*4/);
  await hasCode(wrong);
  await page.getByRole("tab", { name: "Open" }).press("ArrowLeft");
  await sees(".source", wrong);
  assert.doesNotMatch(await page.locator("#feedback").innerHTML(), /31337|4242/);

  await submit(crashing);
  await sees(".verdict", "runtime error");
  await page.locator('a[href="#line-2"]').first().click();
  await page.keyboard.insertText("    return 7");
  await hasCode("def double(n):\n    return 7");
  await submit("x = 1\ndef double(n) return");
  await sees("#editor .annotation.error");

  await write("# a draft");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await sees("button:focus");
  await page.reload();
  await hasCode("# a draft");
  await sees(".verdict", "compilation error");
  await press("Start again");
  await hasCode("# start here\n");
  await page.getByText("Earlier attempts", { exact: true }).click();
  assert.equal(await page.locator("#attempts li").count(), 4);
  await press("Put in the editor");
  await hasCode("# a draft");

  await page.locator("#files").setInputFiles({ name: "a.png", mimeType: "image/png", buffer: Buffer.from([137, 0, 1]) });
  await sees("#status", "a.png is not a text file");
  await page.locator("#files").setInputFiles({ name: "mine.py", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${right}\r\n`, "utf16le") });
  await sees(".verdict", /^correct/);
  await hasCode("# a draft");
  await page.getByRole("link", { name: "Exercises" }).click();
  await sees("#progress", "1 of 2 solved");
  await page.getByRole("link", { name: "Double solved" }).click();
}

/** @param {Page} page */
async function changesLanguage(page) {
  const { sees, hasCode } = student(page);
  await sees("#statement code", "two_times");
  await page.getByLabel("Programming language").selectOption("javascript");
  await sees("#statement code", "twoTimes");
  await sees("#editor", "function double(");
  assert.equal(await page.locator(".verdict").count(), 0);
  await page.locator("#files").setInputFiles([
    { name: "main.py", mimeType: "text/plain", buffer: Buffer.from("from help import two\ndef double(n): return two * n") },
    { name: "help.py", mimeType: "text/plain", buffer: Buffer.from("two = 2") },
  ]);
  await sees("#status:not(.spoken)", /^Python: correct/);
  await page.getByLabel("Programming language").selectOption("python");
  await hasCode("# a draft");
  await sees(".verdict", /^correct/);
  assert.equal(await page.locator("#status").textContent(), "");
}

/** @param {Page} page */
async function followsADutchStatement(page) {
  const { sees, submit } = student(page);
  await page.goto(`${url}/?exercise=week 2/other`);
  await sees("#statement code", "dubbel");
  await sees("#editor", "def dubbel(");
  await submit("def dubbel(n): return 2 * n");
  await sees(".verdict.good");
  await page.goBack();
}

/** @param {Page} page */
async function outlastsTrouble(page) {
  const { sees, submit, press, hasCode } = student(page);
  await submit(stuck);
  await sees("#feedback > .case.good", "double(1)");
  await page.reload();
  await sees("#feedback > .case.good", "double(1)");
  await server("stop");
  await sees("#status", "cannot be reached");
  await server("start without its data");
  await sees("#status", "Running");
  await press("Cancel");
  await sees("#status", "Cancelled");

  await server("fill the queue");
  await submit(right);
  await sees("#status", "busy");
  await server("start");
  await sees(".verdict", /^correct/);
  await hasCode(right);
}

/** @param {Page} page */
async function givesAKeyOnADutchPhone(page) {
  const { sees, seesPicture, press } = student(page);
  const key = await server("ask for keys");
  await page.setViewportSize({ width: 360, height: 700 });
  await page.reload();
  for (const [reason, given] of [["needs a key", "wrong"], ["does not know", key]]) {
    await sees("#key-reason", reason);
    await page.locator("#key").fill(given);
    await page.keyboard.press("Enter");
  }
  await seesPicture("A bar");
  await page.locator("#natural-language").selectOption("nl");
  await sees("#statement article[lang=nl]", "Schrijf");
  await page.getByRole("textbox", { name: "Jouw code" }).press("Control+a");
  await page.keyboard.insertText(wrong);
  await press("Indienen");
  await sees(".diff", "Verwacht");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
}

async function main() {
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const page = await browser.newPage({ locale: "en-GB" });
  page.setDefaultTimeout(60_000);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || request.url().startsWith("data:") || faults.push(request.url()));
  try {
    await reads(page);
    await solves(page);
    // What is left does not depend on the editor, so each kind does half.
    if (bundled) await changesLanguage(page);
    if (bundled) await followsADutchStatement(page);
    await (bundled ? givesAKeyOnADutchPhone(page) : outlastsTrouble(page));
    assert.deepEqual(faults, []);
  } catch (error) {
    console.error(error, faults, await page.locator("body").innerText());
    process.exitCode = 1;
  }
  await browser.close();
  process.stdin.destroy();
}

main();
