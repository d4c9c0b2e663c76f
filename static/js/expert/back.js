// @ts-check
// The browser's Back steps out of a form, as the page's own does, and not out of the meeting.

/** Gives Back an entry of the history to use up. */
export function catchBack() {
  if (history.state === "form") return;
  history.replaceState("seat", "");
  history.pushState("form", "");
}

/** @param {() => boolean} stepOut False if no form is open. */
export function onBack(stepOut) {
  // A form that was left another way leaves its entry behind, which must not swallow a press.
  addEventListener("popstate", ({ state }) => state === "seat" && !stepOut() && history.back());
}
