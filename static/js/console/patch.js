// Redrawing parts of the page as the state changes, without taking the focus from anyone.
import { fill, h } from "../shared/dom.js";
import { holdReplaced } from "./hold.js";
import { watch } from "./meeting.js";

const identity = (element) =>
  `${element.tagName} ${element.dataset.key ?? element.ariaLabel ?? element.textContent}`;

/** If `change` replaces the focused control, its like gets the focus, or else `container` does. */
function keepingFocus(container, change) {
  const focused = document.activeElement;
  const inside = container.contains(focused);
  change();
  holdReplaced(container);
  if (!inside || document.activeElement === focused) return;
  const twin = [...container.querySelectorAll(focused.tagName)]
    .find((element) => identity(element) === identity(focused));
  const target = twin ?? container.parentElement.closest("[tabindex]");
  target.focus({ preventScroll: true });
}

/** Fill `element`, which is hidden while it has nothing in it. */
export function redraw(element, ...children) {
  keepingFocus(element, () => fill(element, children));
  element.hidden = !element.hasChildNodes();
  return element;
}

/** An element that shows `render(pick(state))`, and is redrawn only when that part changes. */
export function region(selector, pick, render) {
  const element = typeof selector === "string" ? h(selector) : selector;
  watch(pick, (picked) => redraw(element, picked ? render(picked) : null));
  return element;
}

export function shownWhen(test, element) {
  watch((state) => Boolean(test(state)), (shown) => (element.hidden = !shown));
  return element;
}

/** Gives a function that shows items in `element`. Unchanged ones stay put, so no click is lost. */
export function list(element, render) {
  let drawn = new Map();
  return (items) => keepingFocus(element, () => {
    const before = drawn;
    drawn = new Map(items.map((item) => {
      const key = JSON.stringify(item);
      return [key, before.get(key) ?? render(item)];
    }));
    for (const [key, row] of before) if (!drawn.has(key)) row.remove();
    [...drawn.values()].forEach((row, at) => {
      if (element.children[at] !== row) element.insertBefore(row, element.children[at] ?? null);
    });
  });
}
