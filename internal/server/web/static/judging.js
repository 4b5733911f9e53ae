// Takes one attempt through the API, whatever happens to the connection or the server.
import { Refusal, pause, request } from "./api.js";
import { say } from "./say.js";

/**
 * @typedef {object} Listener
 * @property {(text: string) => void} status
 * @property {(groups: string[], html: string) => void} result
 * @property {() => void} accepted The attempt has an id, and its results start from the first.
 */

/** The server speaks at least every twenty seconds, so after this a connection is dead. */
const longestSilence = 45_000;

/**
 * Returns the judgement, or null if someone cancelled it.
 * @param {import("./storage.js").Attempt} attempt
 * @param {Listener} listener
 * @param {AbortSignal} signal
 * @returns {Promise<import("./api.js").Judgement | null>}
 */
export async function judge(attempt, listener, signal) {
  for (let last = "0"; ; await pause(signal)) {
    try {
      if (!attempt.id) {
        const headers = { "Content-Type": "application/json", "Idempotency-Key": attempt.key };
        const response = await request("v1/judgements", { method: "POST", headers, body: JSON.stringify(attempt.submission), signal }, listener.status);
        attempt.id = (await response.json()).id;
        last = "0";
        listener.accepted();
      }
      const response = await request(`v1/judgements/${attempt.id}/events?html=true`, { headers: { "Last-Event-ID": last }, signal }, listener.status);
      for await (const { event, id, data } of eventsIn(response)) {
        const told = JSON.parse(data);
        if (event === "done") return told;
        if (told.state === "cancelled") return null;
        if (event === "state") listener.status(say(told.state));
        if (event === "case" && told.html) listener.result(told.groups, told.html);
        last = id ?? last;
      }
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof Refusal && (error.status !== 404 || !attempt.id)) throw error;
      // A server that has lost the judgement gets the submission again.
      if (error instanceof Refusal) delete attempt.id;
    }
    listener.status(say("offline"));
  }
}

/**
 * Reads server-sent events. The browser's EventSource cannot send a key.
 * @param {Response} response
 * @returns {AsyncGenerator<{event?: string, id?: string, data: string}>}
 */
async function* eventsIn(response) {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unread = ""; ; ) {
    const watchdog = setTimeout(() => reader.cancel(), longestSilence);
    const { done, value } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    const blocks = (unread + value).split("\n\n");
    unread = blocks.pop() ?? "";
    for (const block of blocks) {
      const fields = Object.fromEntries(block.split("\n").map((line) => /^(\w*): ?(.*)/s.exec(line)?.slice(1) ?? []));
      if (fields.data) yield fields;
    }
  }
}
