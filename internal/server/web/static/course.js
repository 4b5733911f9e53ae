// The list of exercises, by folder.
import { get } from "./api.js";
import { byId, make } from "./dom.js";
import { naturalLanguage, say, titleOf } from "./say.js";
import { recall } from "./storage.js";

/** @typedef {import("./api.js").Exercise} Exercise */

/** @param {string} name */
export const folderOf = (name) => name.split("/").slice(0, -1).join(" / ");

/** @param {string} text */
const searchable = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {Exercise} exercise */
const progressOf = (exercise) => recall(["progress", exercise.name]);

export async function showCourse() {
  document.title = say("exercises");
  byId("course").hidden = false;
  byId("progress").textContent = say("loading");
  /** @type {{exercises: Exercise[]}} */
  const { exercises } = await get("v1/exercises");
  const { compare } = new Intl.Collator(naturalLanguage, { numeric: true });
  exercises.sort((a, b) => compare(folderOf(a.name), folderOf(b.name)) || compare(a.name, b.name));

  const search = byId("search", HTMLInputElement);
  const update = () => {
    const terms = searchable(search.value).split(/\s+/);
    list(exercises.filter((exercise) => terms.every((term) => searchable(`${exercise.name} ${titleOf(exercise)}`).includes(term))));
  };
  search.addEventListener("input", update);
  // The back button may bring back this very page, after an exercise was solved.
  addEventListener("pageshow", update);
  update();
}

/** @param {Exercise[]} exercises */
function list(exercises) {
  const solved = exercises.filter((exercise) => progressOf(exercise) === "solved").length;
  byId("progress").textContent = exercises.length ? say("progress", { solved, all: exercises.length }) : say("noExercises");
  const folders = byId("folders");
  folders.replaceChildren();
  let items = make("ul", {});
  for (const [i, exercise] of exercises.entries()) {
    const folder = folderOf(exercise.name);
    if (i === 0 || folder !== folderOf(exercises[i - 1].name)) {
      items = make("ul", {});
      folders.append(folder && make("h2", {}, folder), items);
    }
    items.append(make("li", {}, linkTo(exercise)));
  }
}

/** @param {Exercise} exercise */
function linkTo(exercise) {
  const link = make("a", { href: `?${new URLSearchParams({ exercise: exercise.name })}` }, make("span", {}, titleOf(exercise)));
  // Titles need not differ, and the list is in the order of the names.
  const name = exercise.name.split("/").at(-1) ?? "";
  if (searchable(name) !== searchable(titleOf(exercise))) link.append(" ", make("small", { className: "faint" }, name));
  const progress = progressOf(exercise);
  if (progress === "solved" || progress === "tried") {
    link.append(" ", make("span", { className: `badge ${progress === "solved" ? "good" : "idle"}` }, say(progress)));
  }
  return link;
}
