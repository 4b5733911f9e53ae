import { all } from "./dom.js";
import { recall } from "./storage.js";
import { words } from "./words.js";

/** @typedef {import("./words.js").Word} Word */

const wishes = [recall(["natural language"]) ?? "", ...navigator.languages.map((tag) => tag.split("-")[0])];

export const naturalLanguage = wishes.find((code) => Object.hasOwn(words, code)) ?? "en";

/**
 * @param {Word} word
 * @param {Record<string, string | number>} [values]
 */
export function say(word, values = {}) {
  return words[naturalLanguage][word].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** Fills in the texts that index.html names. */
export function translatePage() {
  document.documentElement.lang = naturalLanguage;
  for (const element of all(document, "[data-say]")) element.textContent = say(/** @type {Word} */ (element.dataset.say));
  for (const element of all(document, "[data-label]")) {
    const label = say(/** @type {Word} */ (element.dataset.label));
    element.setAttribute("aria-label", label);
    if (element instanceof HTMLInputElement) element.placeholder = label;
  }
}

/** @param {unknown} error */
export function explain(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {import("./api.js").Exercise} exercise */
export function titleOf({ name, titles = {} }) {
  return titles[naturalLanguage] ?? titles.nl ?? titles.en ?? Object.values(titles)[0] ?? name.slice(name.lastIndexOf("/") + 1);
}
