// @ts-check
// Redrawing part of a page without taking anyone's focus, caret, open fold or half-made click.
import { shown } from "./dom.js";
import { signature } from "./wording.js";

/** @type {WeakMap<Node, string>} What each kept part was built from. */
const signatures = new WeakMap();

/** @typedef {{signature: string, build: () => Element}} Kept */

/**
 * A part that is built again only when what it `depends` on changes.
 * @param {unknown} depends
 * @param {() => Element} build
 * @returns {Kept}
 */
export const kept = (depends, build) => ({ signature: signature(depends), build });

/**
 * Make `parts` the children of `container`. They are as `h` takes them, or come from `kept`.
 * @param {Element} container
 * @param {any[]} parts
 */
export function patch(container, ...parts) {
  const focused = container.contains(document.activeElement) && /** @type {HTMLElement} */ (document.activeElement);
  const open = folds(container).filter((fold) => fold.open).map((fold) => fold.dataset.key);
  place(container, nodes(container, parts.flat(Infinity).filter(shown)));
  for (const fold of folds(container)) fold.open ||= open.includes(fold.dataset.key);
  if (focused && document.activeElement !== focused) refocus(container, focused);
}

/** @param {Element} container */
const folds = (container) => [...container.querySelectorAll("details")].filter((fold) => "key" in fold.dataset);

/**
 * @param {Element} container
 * @param {(Kept | Node | string | number)[]} parts
 * @returns {Node[]}
 */
function nodes(container, parts) {
  const unused = new Map([...container.children].map((child) => [signatures.get(child), child]));
  return parts.map((part) => {
    if (part instanceof Node) return part;
    if (typeof part !== "object") return new Text(String(part));
    const element = unused.get(part.signature) ?? part.build();
    unused.delete(part.signature);
    signatures.set(element, part.signature);
    return element;
  });
}

/**
 * A node that is in its place already is not touched.
 * @param {Element} container
 * @param {Node[]} wanted
 */
function place(container, wanted) {
  const staying = new Set(wanted);
  for (const gone of [...container.childNodes].filter((child) => !staying.has(child))) gone.remove();
  let next = container.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else container.insertBefore(node, next);
  }
}

/** @param {HTMLElement} control */
function identity(control) {
  const keyed = control.matches("summary") ? control.parentElement : control;
  return keyed?.dataset.key ?? control.ariaLabel ?? control.textContent;
}

/**
 * The like of the control that had the focus gets it, or else the part of the page that it was in.
 * @param {Element} container
 * @param {HTMLElement} lost
 */
function refocus(container, lost) {
  const alike = /** @type {HTMLElement[]} */ ([...container.querySelectorAll(lost.tagName)]);
  const target = alike.find((control) => identity(control) === identity(lost)) ?? container.parentElement?.closest("[tabindex]");
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  if (target instanceof HTMLTextAreaElement && lost instanceof HTMLTextAreaElement) {
    target.setSelectionRange(lost.selectionStart, lost.selectionEnd);
  }
}
