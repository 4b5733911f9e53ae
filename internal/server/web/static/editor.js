// The editor is CodeMirror, or without the bundle a text area.
import { bundled } from "./bundled.js";
import { byId, make } from "./dom.js";
import { say } from "./say.js";

/**
 * @typedef {object} Editor
 * @property {() => string} text
 * @property {(text: string, language: string) => void} load Starts on another text. That does not count as a change.
 * @property {(annotations: import("./api.js").Annotation[]) => void} annotate
 * @property {(line?: number) => void} focus
 *
 * @typedef {object} Options
 * @property {HTMLElement} parent
 * @property {Record<string, string>} attributes Those of the element in which one types.
 * @property {string} nonce
 * @property {() => void} changed
 */

/**
 * @param {() => void} changed
 * @returns {Promise<Editor>}
 */
export async function createEditor(changed) {
  const attributes = { "aria-label": say("code"), "aria-describedby": "keys", spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
  const create = (await bundled("editor"))?.createEditor ?? createTextArea;
  return create({ parent: byId("editor"), attributes, nonce: document.querySelector("script")?.nonce ?? "", changed });
}

/**
 * @param {Options} options
 * @returns {Editor}
 */
function createTextArea({ parent, attributes, changed }) {
  const area = Object.assign(document.createElement("textarea"), { wrap: "off", oninput: changed });
  for (const [name, value] of Object.entries(attributes)) area.setAttribute(name, value);
  const remarks = make("div", {});
  parent.append(area, remarks);

  let escaped = false;
  area.addEventListener("keydown", (event) => {
    const plain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey || event.isComposing);
    const line = area.value.slice(0, area.selectionStart).split("\n").at(-1) ?? "";
    const typed = { Tab: escaped ? "" : "    ", Enter: `\n${/^[ \t]*/.exec(line)?.[0]}` }[event.key];
    // Unlike a new value, this command can be undone.
    if (plain && typed && document.execCommand("insertText", false, typed)) event.preventDefault();
    escaped = event.key === "Escape";
  });

  /** @param {number} [line] */
  function focus(line) {
    area.focus();
    if (!line) return;
    const lines = area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    area.scrollTop = ((line - 3) * area.scrollHeight) / lines.length;
  }

  return {
    text: () => area.value,
    load(text) {
      area.value = text;
      remarks.replaceChildren();
    },
    annotate(annotations) {
      const buttons = annotations.map(({ line, severity, text }) =>
        make("button", { className: `annotation ${severity}`, onclick: () => focus(line) }, `${line}: ${text}`));
      remarks.replaceChildren(...buttons);
    },
    focus,
  };
}
