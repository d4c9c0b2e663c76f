// @ts-check
// A result is frozen, so it can count a voice that should not be there. Every screen says so alike.
import { h } from "./dom.js";
import { _, ngettext } from "./words.js";

/** @param {number | undefined} seats @returns {string | null} */
export const doubtWords = (seats) => (seats
  ? ngettext("This result is in doubt: it counts %(count)s seat that may be a double or has been removed.",
    "This result is in doubt: it counts %(count)s seats that may be doubles or have been removed.", seats)
  : null);

/** @param {number} seats */
export const inDoubt = (seats) => seats > 0 && h("p.notice.warn", doubtWords(seats));

/** What the room is told, in place of the step that the result itself calls for. */
export const afterDoubt = () => _("Next, the moderator checks who is counted, and may count again.");
