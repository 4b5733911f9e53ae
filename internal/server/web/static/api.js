// The client of the API. It asks for a key when one is needed, and keeps trying while the server is busy or away.
import { byId, notify } from "./dom.js";
import { say } from "./say.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {{name: string, titles?: Record<string, string>, language?: string, languages: string[]}} Exercise
 * @typedef {{name: string, title: string, extensions: string[]}} Language
 * @typedef {{html: string, style?: string, boilerplate: string, natural_language?: string, judged_in?: string, problem?: string}} Statement
 * @typedef {{exercise: string, language: string, natural_language: string, source?: string, files?: Record<string, string>}} Submission
 * @typedef {{line: number, column?: number, lines?: number, columns?: number, severity: "error" | "warning" | "info", text: string}} Annotation
 * @typedef {{html: string, result: {verdict: string, score: number, max_score: number, annotations?: Annotation[]}}} Judgement
 * @typedef {(trouble: string) => void} Warn Is told why a request has to wait, and "" when that is over.
 */

const retrySeconds = 2;
const busyStatuses = [429, 503];
const proxyStatuses = [408, 502, 504];

/** A Refusal is an answer that trying again would not change. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} reason
   */
  constructor(status, reason) {
    super(status === 413 ? say("tooLarge") : say("refused", { reason }));
    this.status = status;
  }
}

let key = recall(["key"]);
/** @type {Promise<void> | undefined} */
let asking;

export const hasKey = () => key !== null;
export const forgetKey = () => remember(["key"], null);

function askForKey() {
  asking ??= new Promise((resolve) => {
    const dialog = byId("key-dialog", HTMLDialogElement);
    const field = byId("key", HTMLInputElement);
    byId("key-reason").textContent = say(key ? "wrongKey" : "needKey");
    dialog.onclose = () => {
      key = (field.validity.valid && field.value.trim()) || null;
      remember(["key"], key);
      byId("forget-key").hidden = !key;
      field.value = "";
      asking = undefined;
      resolve();
    };
    dialog.showModal();
  });
  return asking;
}

/**
 * Waits a little longer by chance, so that a class does not come back all at once.
 * @param {AbortSignal | null} [signal]
 */
export async function pause(signal, seconds = retrySeconds) {
  await new Promise((resolve) => setTimeout(resolve, 1000 * seconds * (1 + Math.random() / 2)));
  signal?.throwIfAborted();
}

/**
 * Returns a successful response, or throws a Refusal.
 * @param {string} path It is relative, so that a proxy can put the server below a path.
 * @param {RequestInit & {headers?: Record<string, string>}} [options]
 * @param {Warn} [warn]
 */
export async function request(path, options = {}, warn = notify) {
  for (let warned = false; ; ) {
    const used = key;
    const headers = { ...options.headers, ...(used && { Authorization: `Bearer ${used}` }) };
    const response = await fetch(path, { ...options, headers }).catch(() => null);
    options.signal?.throwIfAborted();
    if (!response || [...busyStatuses, ...proxyStatuses].includes(response.status)) {
      warn(say(response && busyStatuses.includes(response.status) ? "busy" : "offline"));
      warned = true;
      await pause(options.signal, Number(response?.headers.get("Retry-After")) || retrySeconds);
      continue;
    }
    if (warned) warn("");
    if (response.ok) return response;
    if (response.status !== 401 && (response.status !== 403 || used)) {
      const problem = await response.json().catch(() => ({}));
      throw new Refusal(response.status, problem.detail ?? response.statusText);
    }
    if (used === key) await askForKey();
  }
}

/**
 * @param {string} path
 * @returns {Promise<any>}
 */
export async function get(path) {
  return (await request(path)).json();
}

/** @param {string} name An exercise's. */
export const pathOf = (name) => name.split("/").map(encodeURIComponent).join("/");
