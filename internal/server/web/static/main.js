// The page has two views: the course, and one exercise at ?exercise=NAME.
import { forgetKey, hasKey } from "./api.js";
import { showCourse } from "./course.js";
import { byId, notify } from "./dom.js";
import { showExercise } from "./exercise.js";
import { remember } from "./storage.js";
import { explain, naturalLanguage, translatePage } from "./say.js";

translatePage();

const choice = byId("natural-language", HTMLSelectElement);
choice.value = naturalLanguage;
choice.addEventListener("change", () => {
  remember(["natural language"], choice.value);
  location.reload();
});

byId("forget-key").hidden = !hasKey();
byId("forget-key").addEventListener("click", () => {
  forgetKey();
  location.reload();
});

const name = new URLSearchParams(location.search).get("exercise");
(name ? showExercise(name) : showCourse()).catch((error) => notify(explain(error)));
