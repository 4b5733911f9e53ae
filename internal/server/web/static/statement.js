// A statement lies in a shadow root, so that its author's styles and ids cannot reach the rest of the page.
import { hasKey, request } from "./api.js";
import { bundled } from "./bundled.js";
import { all, byId, make, parse } from "./dom.js";
import { naturalLanguage, say } from "./say.js";

const root = byId("statement").attachShadow({ mode: "open" });
const article = make("article", {});
const authorsStyle = new CSSStyleSheet();
root.adoptedStyleSheets = [authorsStyle];
root.append(article);

/**
 * Resolves when the style sheet has loaded, or has failed to.
 * @param {ParentNode} parent
 * @param {string} href
 */
function addStyle(parent, href) {
  return new Promise((done) => parent.append(make("link", { rel: "stylesheet", href, onload: done, onerror: done })));
}

const styled = Promise.all([addStyle(root, "page/colours.css"), addStyle(root, "page/statement.css")]);
/** @type {Promise<unknown> | undefined} */
let mathsStyled;

/** @param {import("./api.js").Statement} statement */
export async function showStatement({ html, style = "", natural_language, problem }) {
  const content = parse(html);
  if (problem) content.prepend(make("p", { className: "callout callout-danger", lang: naturalLanguage }, say("brokenStatement")));
  else if (!html.trim()) content.append(make("p", {}, say("noStatement")));
  for (const element of all(content, '[src^="/"]')) loadMedia(element);
  for (const link of all(content, 'a[href^="/"]')) link.setAttribute("href", `.${link.getAttribute("href")}`);
  for (const picture of all(content, "img:not(a img)")) picture.tabIndex = 0;
  await styled;
  authorsStyle.replaceSync(style);
  article.lang = natural_language ?? naturalLanguage;
  article.replaceChildren(content);
  await Promise.all([typeset(all(article, "span.math")), highlight(all(article, '[class*="language-"]'))]);
}

/** @param {HTMLElement[]} formulas */
async function typeset(formulas) {
  const maths = formulas.length ? await bundled("maths") : null;
  if (!maths) return;
  // Fonts count only if the document itself declares them.
  await (mathsStyled ??= Promise.all([document.head, root].map((parent) => addStyle(parent, "page/bundle/maths.css"))));
  for (const formula of formulas) {
    const html = maths.typeset(formula.textContent?.slice(2, -2) ?? "", formula.classList.contains("display"));
    if (html) formula.replaceChildren(parse(html));
  }
}

/** @param {HTMLElement[]} pieces */
async function highlight(pieces) {
  const editor = await bundled("editor");
  for (const piece of pieces.filter((piece) => piece.childElementCount === 0)) {
    editor?.highlight(piece, /language-(\S+)/.exec(piece.className)?.[1] ?? "");
  }
}

/**
 * An element cannot send a key, so with one the page fetches the file itself.
 * @param {string} path
 * @returns {Promise<string>}
 */
async function addressOf(path) {
  if (!hasKey()) return path;
  const file = await (await request(path)).blob();
  // A drawing at a blob: address would have the page's own origin.
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(file);
  });
}

/** @param {HTMLElement} element */
async function loadMedia(element) {
  const path = `.${element.getAttribute("src")}`;
  element.removeAttribute("src");
  element.setAttribute("src", await addressOf(path).catch(() => path));
  if (element.parentElement instanceof HTMLMediaElement) element.parentElement.load();
}

/**
 * @param {string | Promise<string>} address
 * @param {string} caption
 */
async function enlarge(address, caption) {
  const lightbox = byId("lightbox", HTMLDialogElement);
  all(lightbox, "figure")[0].replaceChildren(make("img", { src: await address, alt: caption }), make("figcaption", {}, caption));
  lightbox.showModal();
}

/** @param {Event} event */
async function activate(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const link = target.closest("a");
  const href = link?.getAttribute("href") ?? "";
  if (!link && target instanceof HTMLImageElement) {
    event.preventDefault();
    await enlarge(target.dataset.large?.startsWith("/") ? addressOf(`.${target.dataset.large}`) : target.src, target.dataset.caption ?? target.alt);
  } else if (href.startsWith("#")) {
    event.preventDefault();
    root.getElementById(decodeURIComponent(href.slice(1)))?.scrollIntoView();
  } else if (link && href.startsWith("./")) {
    event.preventDefault();
    const name = new URL(link.href).searchParams.get("file")?.split("/").pop();
    if (link.classList.contains("dodona-lightbox")) await enlarge(addressOf(href), link.dataset.caption ?? link.textContent ?? "");
    else make("a", { href: await addressOf(href), download: name }).click();
  }
}

article.addEventListener("click", activate);
article.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target instanceof HTMLImageElement) activate(event);
});
