/**
 * @typedef {typeof import("../bundle/editor.js")} EditorBundle
 * @typedef {typeof import("../bundle/maths.js")} MathsBundle
 */

/**
 * Loads a part of the bundle. The result is null if the server was built without it, or the download fails.
 * @template {"editor" | "maths"} Part
 * @param {Part} part
 * @returns {Promise<{editor: EditorBundle, maths: MathsBundle}[Part] | null>}
 */
export async function bundled(part) {
  return "bundled" in document.documentElement.dataset ? import(`./bundle/${part}.js`).catch(() => null) : null;
}
