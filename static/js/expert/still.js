// @ts-check
// A redraw must not move what someone is reading or about to tap.

/** @param {DOMRect} box */
const onScreen = (box) => box.bottom > 0 && box.top < innerHeight;

/**
 * Runs `change`, and keeps what is being written or read in the same place on the screen.
 * @param {Element} container
 * @param {() => void} change
 */
export function holdingStill(container, change) {
  const seen = [...container.children]
    .map((child) => ({ child, box: child.getBoundingClientRect() }))
    .filter(({ box }) => onScreen(box));
  const scrolled = scrollY > 0;
  const inUse = () => container.querySelector("textarea:focus") ?? container.querySelector("form");
  const used = inUse();
  const was = used?.getBoundingClientRect();
  change();
  // A form that is rebuilt must not move under a finger, which would tap the wrong option.
  const rebuilt = was && !used?.isConnected && onScreen(was) && inUse();
  if (rebuilt) return scrollBy(0, rebuilt.getBoundingClientRect().top - was.top);
  const left = seen.filter(({ child }) => child.isConnected);
  const anchor = left.find(({ box }) => box.bottom > innerHeight / 2) ?? left[0];
  if (scrolled && anchor) scrollBy(0, anchor.child.getBoundingClientRect().top - anchor.box.top);
}
