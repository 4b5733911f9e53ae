// Shows the report's own HTML. Its tabs follow the address there, and a click or the arrow keys here.
import { all, byId, make, parse } from "./dom.js";

const panel = byId("feedback");
/** The groups of the last result that was added. */
let heading = "";

export function clearFeedback() {
  panel.replaceChildren();
  heading = "";
}

/**
 * Adds the result of one context, while the judgement runs.
 * @param {string[]} groups
 * @param {string} html
 */
export function addResult(groups, html) {
  if (heading !== groups.join(" / ")) panel.append(make("h2", {}, (heading = groups.join(" / "))));
  panel.append(parse(html));
}

/**
 * Shows the whole feedback, and returns its verdict.
 * @param {string} html
 * @param {(line: number) => boolean} goToLine Reports whether the editor has that line of this submission.
 */
export function showFeedback(html, goToLine) {
  panel.replaceChildren(parse(html));
  const tabs = all(panel, ".tabs > .tab");
  const sections = all(panel, ".tabs > section");
  /** @param {number} chosen */
  const choose = (chosen) => tabs.forEach((tab, i) => {
    tab.setAttribute("aria-selected", String(i === chosen));
    tab.tabIndex = i === chosen ? 0 : -1;
    sections[i].classList.toggle("first", i === chosen);
  });
  const list = make("div", { role: "tablist" }, ...tabs);
  sections[0].before(list);
  tabs.forEach((tab, i) => {
    Object.assign(tab, { role: "tab", id: `${sections[i].id}-name` }).setAttribute("aria-controls", sections[i].id);
    Object.assign(sections[i], { role: "tabpanel" }).setAttribute("aria-labelledby", tab.id);
    tab.onclick = (event) => {
      event.preventDefault();
      choose(i);
    };
    tab.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      const next = (i + step + tabs.length) % tabs.length;
      choose(next);
      tabs[next].focus();
    };
  });
  choose(sections.findIndex((section) => section.classList.contains("first")));

  for (const link of all(panel, 'a[href^="#line-"]')) {
    const line = Number(link.getAttribute("href")?.slice("#line-".length));
    link.onclick = (event) => {
      event.preventDefault();
      if (goToLine(line)) return;
      choose(tabs.length - 1);
      document.getElementById(`line-${line}`)?.scrollIntoView();
    };
  }
  const [verdict] = all(panel, ".verdict");
  return { text: verdict.textContent ?? "", mood: verdict.classList[1] };
}
