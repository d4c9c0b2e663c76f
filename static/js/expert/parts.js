// Redrawing a screen while leaving alone whatever has not changed, such as a form being filled.

const signatures = new WeakMap();

/** A part that is built again only when what it `depends` on changes. */
export const kept = (depends, build) => ({ signature: JSON.stringify(depends), build });

/** `parts` are elements, compared by their markup, or come from `kept`. Falsy ones are left out. */
export function redraw(container, parts) {
  const old = [...container.children];
  const unused = new Set(old);
  const keyed = (selector) => [...container.querySelectorAll(`${selector}[data-key]`)];
  const open = keyed("details[open]").map((details) => details.dataset.key);
  const focused = container.contains(document.activeElement) ? document.activeElement : null;

  const next = parts.flat(Infinity).filter(Boolean).map((part) => {
    const signature = part.signature ?? part.outerHTML;
    const element = [...unused].find((child) => signatures.get(child) === signature) ?? part.build?.() ?? part;
    unused.delete(element);
    signatures.set(element, signature);
    return element;
  });
  for (const child of unused) child.remove();
  next.forEach((element, at) => container.children[at] === element || container.insertBefore(element, container.children[at] ?? null));

  for (const details of keyed("details")) details.open ||= open.includes(details.dataset.key);
  if (focused && document.activeElement !== focused) {
    const holder = focused.matches("summary") ? focused.parentElement : focused;
    const twin = keyed("").find((element) => element.dataset.key === holder.dataset.key);
    (holder === focused ? twin : twin?.firstChild)?.focus({ preventScroll: true });
    if (twin?.matches("textarea")) twin.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
}

/** Runs `change`, and keeps what is being written or read in the same place on the screen. */
export function holdingStill(container, change) {
  const seen = [...container.children]
    .map((child) => [child, child.getBoundingClientRect()])
    .filter(([, box]) => box.bottom > 0 && box.top < innerHeight);
  const middle = ([, box]) => (box.bottom > innerHeight / 2 ? 0 : 1);
  const scrolled = scrollY > 0;
  const inUse = () => container.querySelector("textarea:focus") ?? container.querySelector("form");
  const used = inUse();
  const was = used?.getBoundingClientRect();
  change();
  // A form that is rebuilt must not move under a finger, which would tap the wrong option.
  const rebuilt = used && !used.isConnected && was.bottom > 0 && was.top < innerHeight && inUse();
  if (rebuilt) return scrollBy(0, rebuilt.getBoundingClientRect().top - was.top);
  const [child, box] = seen.filter(([child]) => child.isConnected).sort((a, b) => middle(a) - middle(b))[0] ?? [];
  if (scrolled && child) scrollBy(0, child.getBoundingClientRect().top - box.top);
}
