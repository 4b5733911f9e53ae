// What the browser keeps. Drafts are written at once, to localStorage. Attempts can be large, so they
// lie in IndexedDB, where they cannot take the drafts' room. The names of both hold their version.

const prefix = `tested 1 ${location.pathname}`;

/** @param {string[]} key */
export const storageKey = (key) => `${prefix} ${JSON.stringify(key)}`;

/** @param {string[]} key */
export function recall(key) {
  try {
    return localStorage.getItem(storageKey(key));
  } catch {
    return null;
  }
}

/**
 * Stores a text, or removes it. It reports whether the browser allowed that.
 * @param {string[]} key
 * @param {string | null} text
 */
export function remember(key, text) {
  try {
    if (text === null) localStorage.removeItem(storageKey(key));
    else localStorage.setItem(storageKey(key), text);
    return true;
  } catch {
    return false;
  }
}

/**
 * @typedef {object} Attempt
 * @property {string} key Its Idempotency-Key.
 * @property {number} time
 * @property {"pending" | "judged" | "unjudged"} state
 * @property {import("./api.js").Submission} submission
 * @property {string} [id] That of its judgement.
 * @property {string} [html]
 * @property {{text: string, mood: string}} [verdict]
 * @property {import("./api.js").Annotation[]} [annotations]
 */

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @param {IDBTransactionMode} mode
 * @param {(attempts: IDBObjectStore) => IDBRequest} ask
 */
async function transact(mode, ask) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open(prefix);
    opening.onupgradeneeded = () => opening.result.createObjectStore("attempts", { keyPath: "key" }).createIndex("exercise", "submission.exercise");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction("attempts", mode);
  const request = ask(transaction.objectStore("attempts"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * Returns an exercise's attempts, the newest first.
 * @param {string} exercise
 * @returns {Promise<Attempt[]>}
 */
export async function loadAttempts(exercise) {
  /** @type {Attempt[]} */
  const attempts = await transact("readonly", (store) => store.index("exercise").getAll(exercise)).catch(() => []);
  return attempts.sort((a, b) => b.time - a.time);
}

/**
 * Reports whether the browser allowed it.
 * @param {Attempt} attempt
 */
export function saveAttempt(attempt) {
  return transact("readwrite", (store) => store.put(attempt)).then(() => true, () => false);
}
