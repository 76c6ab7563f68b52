// Makes elements. Strings only ever become text nodes and attribute values, so no name can be markup.

/** @typedef {Node | string | false | null | undefined} Content */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Content[]} content
 */
export function element(tag, attributes = {}, ...content) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...content.flatMap((part) => part || []));
  return made;
}

/**
 * @param {string} label
 * @param {string} title
 * @param {() => void} act
 */
export function button(label, title, act) {
  const made = element('button', { type: 'button', title }, label);
  made.addEventListener('click', act);
  return made;
}

/**
 * An element of the static page.
 * @param {string} selector
 */
export const existing = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
