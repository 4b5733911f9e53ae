import katex from "katex";
import "katex/dist/katex.css";

/**
 * Returns a formula as HTML, with MathML for screen readers, or null if KaTeX cannot read it.
 * @param {string} tex
 * @param {boolean} displayMode
 * @returns {string | null}
 */
export function typeset(tex, displayMode) {
  try {
    return katex.renderToString(tex, { displayMode, strict: false, maxSize: 50 });
  } catch {
    // Some environments, such as align, exist only on a line of their own.
    return displayMode ? null : typeset(tex, true);
  }
}
