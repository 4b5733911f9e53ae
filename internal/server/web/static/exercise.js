// One exercise: its statement, the editor, and the attempts at it.
import { Refusal, get, pathOf, request } from "./api.js";
import { Attempts } from "./attempts.js";
import { folderOf } from "./course.js";
import { byId, make, notify } from "./dom.js";
import { createEditor } from "./editor.js";
import { addResult, clearFeedback, showFeedback } from "./feedback.js";
import { judge } from "./judging.js";
import { explain, naturalLanguage, say, titleOf } from "./say.js";
import { showStatement } from "./statement.js";
import { loadAttempts, recall, remember, storageKey } from "./storage.js";
import { languageOfFiles, readFiles } from "./uploads.js";

/**
 * @typedef {import("./storage.js").Attempt} Attempt
 * @typedef {import("./api.js").Exercise} Exercise
 * @typedef {import("./api.js").Language} Language
 */

/** The language of an exercise whose submissions are output files. */
const noLanguage = "none";

/** @param {string} text */
function setStatus(text, spokenOnly = false) {
  const status = byId("status");
  status.classList.toggle("spoken", spokenOnly);
  if (status.textContent !== text) status.textContent = text;
}

/** @param {string} name */
export async function showExercise(name) {
  /** @type {Desk | undefined} */
  let desk;
  const [exercise, { languages }, attempts, editor] = await Promise.all([
    get(`v1/exercises/${pathOf(name)}`).catch((error) => {
      throw error instanceof Refusal && error.status === 404 ? new Error(say("noExercise")) : error;
    }),
    get("v1/languages"),
    loadAttempts(name),
    createEditor(() => desk?.saveDraft()),
  ]);
  desk = new Desk(exercise, languages, attempts, editor);
  await desk.open();
}

class Desk {
  language = "";
  boilerplate = "";
  /** The natural language whose tests are those that the statement describes. */
  judgedIn = naturalLanguage;
  /** Set while the editor has code that the browser would not keep. */
  unsaved = false;
  /** @type {{attempt: Attempt, stop: AbortController} | undefined} */
  running;
  choice = byId("language", HTMLSelectElement);

  /**
   * @param {Exercise} exercise
   * @param {Language[]} languages
   * @param {Attempt[]} attempts
   * @param {import("./editor.js").Editor} editor
   */
  constructor(exercise, languages, attempts, editor) {
    this.exercise = exercise;
    this.languages = languages;
    this.editor = editor;
    this.choice.append(...exercise.languages.map((value) => make("option", { value }, this.languageTitle(value))));
    this.attempts = new Attempts(attempts, {
      titleOf: (language) => this.languageTitle(language),
      show: (attempt) => {
        if (this.running) return;
        this.show(attempt);
        byId("feedback").scrollIntoView({ block: "nearest" });
      },
      restore: (attempt) => this.restore(attempt).catch((error) => setStatus(explain(error))),
    });
  }

  /** @param {string} language */
  languageTitle(language) {
    return this.languages.find(({ name }) => name === language)?.title ?? language;
  }

  get draftKey() {
    return ["draft", this.exercise.name, this.language];
  }

  async open() {
    const { name, language: usual = "", languages } = this.exercise;
    document.title = byId("title").textContent = titleOf(this.exercise);
    byId("folder").textContent = folderOf(name) && ` / ${folderOf(name)}`;
    byId("solved").hidden = recall(["progress", name]) !== "solved";
    const wishes = [recall(["language", name]), recall(["language"]), usual, languages[0]];
    await this.choose(wishes.find((language) => language && languages.includes(language)) ?? usual);
    for (const id of ["language", "reset", "editor", "keys", "submit", "skip"]) byId(id).hidden = this.language === noLanguage;
    for (const id of ["language", "submit", "upload"]) byId(id).toggleAttribute("disabled", languages.length === 0);
    if (languages.length === 0) notify(say("noLanguage"));
    byId("exercise").hidden = false;
    this.listen();

    const latest = this.attempts.all.find(({ state }) => state !== "unjudged");
    if (latest?.state === "pending") await this.run(latest);
  }

  listen() {
    byId("submit").onclick = () => this.submit({ source: this.editor.text() });
    byId("cancel").onclick = () => this.cancel();
    byId("reset").onclick = () => this.replaceDraft(this.boilerplate);
    byId("skip").onclick = () => this.editor.focus();
    const files = byId("files", HTMLInputElement);
    byId("upload").onclick = () => files.click();
    files.onchange = () => {
      const chosen = [...(files.files ?? [])];
      files.value = "";
      if (chosen.length) readFiles(chosen).then((files) => this.submit({ files }), (error) => setStatus(explain(error)));
    };
    this.choice.onchange = () => {
      remember(["language"], this.choice.value);
      remember(["language", this.exercise.name], this.choice.value);
      this.choose(this.choice.value).catch((error) => {
        this.choice.value = this.language;
        setStatus(explain(error));
      });
    };
    addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || byId("submit").hidden) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) byId("submit").click();
    }, { capture: true });
    // Otherwise this tab's next key would overwrite what was typed in another.
    addEventListener("storage", (event) => {
      if (event.key === storageKey(this.draftKey) && event.newValue !== null) this.editor.load(event.newValue, this.language);
    });
    addEventListener("beforeunload", (event) => {
      if (this.unsaved) event.preventDefault();
    });
  }

  /**
   * Goes to a language's statement, draft and latest feedback.
   * @param {string} language
   */
  async choose(language) {
    this.choice.value = language;
    const asked = this.choice.value;
    const query = new URLSearchParams({ language, natural_language: naturalLanguage });
    /** @type {import("./api.js").Statement} */
    const statement = await get(`v1/statements/${pathOf(this.exercise.name)}?${query}`);
    if (this.choice.value !== asked) return;
    // A screen reader would still find the other language's verdict there.
    if (!this.running) setStatus("");
    if (this.unsaved) this.keepDraft();
    this.language = language;
    this.boilerplate = statement.boilerplate;
    this.judgedIn = statement.judged_in ?? naturalLanguage;
    this.editor.load(recall(this.draftKey) ?? this.boilerplate, language);
    if (!this.running) {
      const latest = this.attempts.all.find(({ state, submission }) => state === "judged" && submission.language === language);
      if (latest) this.show(latest);
      else clearFeedback();
    }
    await showStatement(statement);
  }

  saveDraft() {
    // A student who has written nothing gets the author's newest boilerplate.
    const text = this.editor.text();
    this.unsaved = !remember(this.draftKey, text === this.boilerplate ? null : text);
    if (this.unsaved) notify(say("noStorage"));
    // The exercise opens at this draft, whichever language is chosen elsewhere.
    remember(["language", this.exercise.name], this.language);
  }

  /** Puts the editor's code among the attempts, unless it is there already. */
  keepDraft() {
    const source = this.editor.text();
    if (!source.trim() || source === this.boilerplate || this.attempts.all.some(({ submission }) => submission.source === source)) return;
    setStatus(say("keptDraft"));
    return this.attempts.save(this.attempts.add(this.submissionOf({ source }), "unjudged"));
  }

  /** @param {string} text */
  async replaceDraft(text) {
    await this.keepDraft();
    this.editor.load(text, this.language);
    this.saveDraft();
    this.editor.focus();
  }

  /** @param {Attempt} attempt */
  async restore(attempt) {
    const { language, source = "" } = attempt.submission;
    if (language !== this.language && this.exercise.languages.includes(language)) {
      await this.choose(language);
    }
    await this.replaceDraft(source);
    if (attempt.html && !this.running) this.show(attempt);
  }

  /** @param {{source: string} | {files: Record<string, string>}} code */
  submissionOf(code) {
    const { name, language: usual, languages } = this.exercise;
    const wishes = [this.language, ...languages.filter((language) => language === usual), ...languages];
    const ofFiles = "files" in code && languageOfFiles(Object.keys(code.files), wishes, this.languages);
    return { exercise: name, language: ofFiles || this.language, natural_language: this.judgedIn, ...code };
  }

  /** @param {{source: string} | {files: Record<string, string>}} code */
  async submit(code) {
    const submission = this.submissionOf(code);
    if (JSON.stringify(submission) === JSON.stringify(this.running?.attempt.submission)) return;
    this.cancel();
    await this.run(this.attempts.add(submission, "pending"));
  }

  cancel() {
    if (!this.running) return;
    const { attempt, stop } = this.running;
    stop.abort();
    this.finish(attempt, "unjudged");
    setStatus(say("cancelled"));
    // If this does not arrive, the server merely judges it for nobody.
    if (attempt.id) request(`v1/judgements/${attempt.id}`, { method: "DELETE", signal: AbortSignal.timeout(5000) }, () => {}).catch(() => {});
  }

  /** @param {Attempt} attempt */
  async run(attempt) {
    const stop = new AbortController();
    this.running = { attempt, stop };
    byId("cancel").hidden = false;
    setStatus(say("sending"));
    clearFeedback();
    this.editor.annotate([]);
    await this.attempts.save(attempt);
    const accepted = () => {
      clearFeedback();
      this.attempts.save(attempt);
    };
    try {
      const judgement = await judge(attempt, { status: setStatus, result: addResult, accepted }, stop.signal);
      stop.signal.throwIfAborted();
      if (!judgement) throw new Error(say("cancelled"));
      Object.assign(attempt, { html: judgement.html, annotations: judgement.result.annotations });
      this.noteProgress(judgement.result);
      const verdict = (attempt.verdict = this.show(attempt));
      await this.finish(attempt, "judged");
      // The verdict must not be taken for that of the editor's code in another language.
      const { language } = attempt.submission;
      const inOther = language !== this.language;
      if (!this.running) setStatus(inOther ? `${this.languageTitle(language)}: ${verdict.text}` : verdict.text, !inOther);
      byId("feedback").firstElementChild?.scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (stop.signal.aborted) return;
      setStatus(explain(error));
      await this.finish(attempt, "unjudged");
    }
  }

  /**
   * @param {Attempt} attempt
   * @param {Attempt["state"]} state
   */
  finish(attempt, state) {
    attempt.state = state;
    this.running = undefined;
    if (document.activeElement === byId("cancel")) byId("upload").focus();
    byId("cancel").hidden = true;
    return this.attempts.save(attempt);
  }

  /** @param {import("./api.js").Judgement["result"]} result */
  noteProgress({ verdict, score, max_score }) {
    const key = ["progress", this.exercise.name];
    const solved = (verdict === "OK" && score >= max_score) || recall(key) === "solved";
    remember(key, solved ? "solved" : "tried");
    byId("solved").hidden = !solved;
  }

  /**
   * Shows an attempt's feedback, and returns its verdict. Remarks go in the editor only if that has the same code.
   * @param {Attempt} attempt
   */
  show({ html = "", annotations = [], submission }) {
    const inEditor = () => submission.source === this.editor.text();
    this.editor.annotate(inEditor() ? annotations : []);
    return showFeedback(html, (line) => {
      if (inEditor()) this.editor.focus(line);
      return inEditor();
    });
  }
}
