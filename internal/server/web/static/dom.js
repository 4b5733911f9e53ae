/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 * @param {...(Node | string)} children
 */
export function make(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * Parses HTML that the server has sanitised, or that KaTeX wrote. Nothing loads until it is put in the page.
 * @param {string} html
 */
export function parse(html) {
  // The page's policy refuses style attributes, but lets this script set styles. Quotes in text come escaped.
  const { content } = make("template", { innerHTML: html.replaceAll(' style="', ' data-style="') });
  for (const element of all(content, "[data-style]")) element.style.cssText = element.dataset.style ?? "";
  for (const link of all(content, 'a[href^="http" i]')) Object.assign(link, { target: "_blank", rel: "noreferrer" });
  return content;
}

/**
 * Shows a message at the top of the page, or takes it away.
 * @param {string} text
 */
export function notify(text) {
  if (byId("notice").textContent !== text) byId("notice").textContent = text;
}
