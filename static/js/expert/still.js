// A redraw must not move what someone is reading or about to tap.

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
