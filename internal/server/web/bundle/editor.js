import { indentWithTab } from "@codemirror/commands";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, WidgetType, keymap } from "@codemirror/view";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { EditorView, basicSetup } from "codemirror";
import { grammarOf } from "./languages.js";

/** @typedef {import("../static/api.js").Annotation} Annotation */

/** A Remark stands below its line, as in the report. */
class Remark extends WidgetType {
  /** @param {Annotation} annotation */
  constructor(annotation) {
    super();
    this.annotation = annotation;
  }

  toDOM() {
    const holder = document.createElement("div");
    holder.className = "cm-remark";
    holder.append(Object.assign(document.createElement("p"), { className: `annotation ${this.annotation.severity}`, textContent: this.annotation.text }));
    return holder;
  }
}

/** @type {import("@codemirror/state").StateEffectType<Annotation[]>} */
const setRemarks = StateEffect.define();

const remarks = StateField.define({
  create: () => Decoration.none,
  update(shown, { effects, changes, newDoc }) {
    const annotations = effects.find((effect) => effect.is(setRemarks))?.value;
    // A remark goes when the end of its line is edited.
    const untouched = (/** @type {number} */ at) => !changes.touchesRange(at, at);
    if (!annotations) return shown.update({ filter: untouched }).map(changes);
    return Decoration.set(annotations.map((/** @type {Annotation} */ annotation) => {
      const line = newDoc.line(Math.min(Math.max(annotation.line, 1), newDoc.lines));
      return Decoration.widget({ widget: new Remark(annotation), block: true, side: 1 }).range(line.to);
    }), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

// Left to replace a selection itself, Chrome makes an empty line of a remark, and adds styles that the page's policy refuses.
const typingOverSelections = EditorView.domEventHandlers({
  beforeinput({ inputType, data, cancelable }, view) {
    const { from, to } = view.state.selection.main;
    if (inputType !== "insertText" || !data || !cancelable || from === to) return false;
    const insert = () => view.state.update(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    if (!view.state.facet(EditorView.inputHandler).some((handle) => handle(view, from, to, data, insert))) view.dispatch(insert());
    return true;
  },
});

const theme = EditorView.theme({
  "&": { maxHeight: "60vh", overflow: "hidden" },
  "&.cm-focused": { outline: "2px solid var(--link)" },
  ".cm-scroller": { font: "inherit" },
  ".cm-content, .cm-gutter": { minHeight: "14rem" },
  ".cm-cursor": { borderColor: "var(--ink)" },
  ".cm-gutters, .cm-panels, .cm-tooltip, .cm-foldPlaceholder": { color: "var(--faint)", background: "var(--shade)", borderColor: "var(--rule)" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "#8881" },
  ".cm-selectionBackground": { background: "#5b8def55 !important" },
  ".cm-button, .cm-textfield": { background: "var(--paper)" },
  ".cm-remark": { display: "flow-root", contain: "inline-size", paddingInline: "6px" },
});

/**
 * @param {import("../static/editor.js").Options} options
 * @returns {import("../static/editor.js").Editor}
 */
export function createEditor({ parent, attributes, nonce, changed }) {
  const extensions = [
    basicSetup, keymap.of([indentWithTab]), indentUnit.of("    "), syntaxHighlighting(classHighlighter), theme, remarks, typingOverSelections,
    EditorView.cspNonce.of(nonce), EditorView.contentAttributes.of(attributes),
    EditorView.updateListener.of((update) => update.docChanged && changed()),
  ];
  const view = new EditorView({ parent, extensions });
  return {
    text: () => view.state.doc.toString(),
    load: (doc, language) => view.setState(EditorState.create({ doc, extensions: [extensions, grammarOf(language) ?? []] })),
    annotate: (annotations) => view.dispatch({ effects: setRemarks.of(annotations) }),
    focus(number) {
      view.focus();
      if (!number) return;
      const line = view.state.doc.line(Math.min(number, view.state.doc.lines));
      view.dispatch({ selection: { anchor: line.from, head: line.to }, scrollIntoView: true });
    },
  };
}

/**
 * Colours the code in an element of a statement.
 * @param {HTMLElement} element
 * @param {string} language
 */
export function highlight(element, language) {
  const grammar = grammarOf(language);
  if (!grammar) return;
  const code = element.textContent ?? "";
  element.replaceChildren();
  highlightCode(code, grammar.parser.parse(code), classHighlighter,
    (textContent, className) => element.append(Object.assign(document.createElement("span"), { textContent, className })),
    () => element.append("\n"));
}
