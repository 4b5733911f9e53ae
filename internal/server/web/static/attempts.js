// An exercise's earlier attempts.
import { byId, make, notify } from "./dom.js";
import { naturalLanguage, say } from "./say.js";
import { saveAttempt } from "./storage.js";

/** @typedef {import("./storage.js").Attempt} Attempt */

const clock = new Intl.DateTimeFormat(naturalLanguage, { dateStyle: "medium", timeStyle: "short" });

export class Attempts {
  /**
   * @param {Attempt[]} all The newest first.
   * @param {{show: (attempt: Attempt) => void, restore: (attempt: Attempt) => void, titleOf: (language: string) => string}} view
   */
  constructor(all, view) {
    this.all = all;
    this.view = view;
    this.list();
  }

  /**
   * @param {import("./api.js").Submission} submission
   * @param {Attempt["state"]} state
   */
  add(submission, state) {
    // randomUUID exists only on pages that came over TLS or loopback.
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    /** @type {Attempt} */
    const attempt = { key, time: Date.now(), state, submission };
    this.all.unshift(attempt);
    return attempt;
  }

  /**
   * Reports whether the browser has kept it.
   * @param {Attempt} attempt
   */
  async save(attempt) {
    const saved = await saveAttempt(attempt);
    if (!saved) notify(say("noStorage"));
    this.list();
    return saved;
  }

  list() {
    const over = this.all.filter((attempt) => attempt.state !== "pending");
    byId("history").hidden = over.length === 0;
    byId("attempts").replaceChildren(...over.map((attempt) => this.item(attempt)));
  }

  /** @param {Attempt} attempt */
  item(attempt) {
    const { submission, verdict = { text: say("unjudged"), mood: "info" } } = attempt;
    const facts = [clock.format(attempt.time), this.view.titleOf(submission.language), ...Object.keys(submission.files ?? {})];
    const item = make("li", { className: "row" },
      make("span", { className: `badge ${verdict.mood}` }, verdict.text),
      make("span", { className: "faint facts" }, facts.join(" · ")));
    if (attempt.html) item.append(make("button", { onclick: () => this.view.show(attempt) }, say("show")));
    if (submission.source !== undefined) item.append(make("button", { onclick: () => this.view.restore(attempt) }, say("restore")));
    return item;
  }
}
