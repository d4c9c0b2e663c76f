// @ts-check
// Parts of the console that follow the state. A button that takes another's place is held.
import { h } from "../shared/dom.js";
import { kept, patch } from "../shared/patch.js";
import { holdReplaced } from "./hold.js";
import { watch } from "./meeting.js";

/**
 * @param {Element} element
 * @param {unknown[]} parts
 */
function draw(element, parts) {
  patch(element, parts);
  holdReplaced(element);
}

/**
 * Fill `element`, which is hidden while it has nothing in it.
 * @param {HTMLElement} element
 * @param {unknown[]} children
 */
export function redraw(element, ...children) {
  draw(element, children);
  element.hidden = !element.hasChildNodes();
  return element;
}

/**
 * An element that shows `render(pick(state))`, and is redrawn only when that part changes.
 * @param {string | HTMLElement} selector
 * @param {(state: any) => unknown} pick
 * @param {(picked: any) => unknown} render
 */
export function region(selector, pick, render) {
  const element = typeof selector === "string" ? h(selector) : selector;
  watch(pick, (/** @type {unknown} */ picked) => redraw(element, picked ? render(picked) : null));
  return element;
}

/**
 * @param {(state: any) => unknown} test
 * @param {HTMLElement} element
 */
export function shownWhen(test, element) {
  watch((/** @type {any} */ state) => Boolean(test(state)), (/** @type {boolean} */ shown) => (element.hidden = !shown));
  return element;
}

/**
 * Gives a function that shows items in `element`. Unchanged ones stay put, so no click is lost.
 * @template Item
 * @param {Element} element
 * @param {(item: Item) => Element} render
 * @returns {(items: Item[]) => void}
 */
export const list = (element, render) => (items) => draw(element, items.map((item) => kept(item, () => render(item))));
