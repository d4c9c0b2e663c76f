// @ts-check
// The pages need Safari 15.4, Chrome 93 or Firefox 98. A browser that cannot even read their
// script is told so by base.css, and one that can is told here.

/** It throws, so that the page's own script never runs, and no seat is taken. */
export function turnAwayOldBrowser() {
  const needed = [Array.prototype.at, Object.hasOwn, window.HTMLDialogElement?.prototype.showModal];
  if (needed.every(Boolean) && CSS.supports("accent-color", "red")) return;
  document.querySelector(".too-old")?.removeAttribute("hidden");
  throw new Error("This browser is too old.");
}
