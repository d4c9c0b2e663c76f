// @ts-check
// Heads shared out along a bar, and what goes with an item's ratings. Its styles are distribution.css.
import { h } from "./dom.js";
import { translated } from "./wording.js";
import { _, isolated, listed, number } from "./words.js";

/** @typedef {"divided" | "undecided" | "accepted" | "rejected"} Verdict */
/** @typedef {{counts: number[], cannot_judge?: number}} Ratings */
/** @typedef {{scale: number[], labels: string[] | null, low: number, high: number}} Scale A `round`, or the console's `form`. */
/** @typedef {{name: string, side: "low" | "middle" | "high", count?: number, strength?: number, own?: boolean}} Part */

/** @type {Verdict[]} In the order in which they need attention. */
export const VERDICTS = ["divided", "undecided", "accepted", "rejected"];

/** @param {Verdict} verdict */
export const verdictName = (verdict) =>
  ({ divided: _("Divided"), undecided: _("Undecided"), accepted: _("Accepted"), rejected: _("Rejected") })[verdict];

/** @param {string} label @param {string} value */
const labelled = (label, value) => _("%(label)s: %(value)s", { label, value });

/** @param {Part} part @param {string} [text] */
const shaded = ({ side, strength = 1, own, count = 1 }, text) =>
  h(`span.part.${side}${own ? ".own" : ""}`, { style: `--count: ${count}; --strength: ${strength}` }, text && h(text.length > 1 ? "span.long" : "span", text));

/**
 * Each part is as long as its count, and shows it where there is room.
 * @param {Part[]} parts
 * @returns {HTMLElement}
 */
export function splitBar(parts) {
  const some = parts.filter(({ count }) => count);
  const words = listed(some.map(({ name, count = 0 }) => labelled(name, number(count))), some.length) || _("No ratings");
  return h("span.split-bar", { role: "img", "aria-label": words, title: words }, some.map((part) => shaded(part, number(part.count ?? 0))));
}

/**
 * What a bar's shades mean.
 * @param {Part[]} parts
 * @returns {HTMLElement}
 */
export const barKey = (parts) => h("span.bar-key", parts.map((part) => h("span", shaded(part), part.name)));

/** @param {Scale} form */
export const pointsOf = ({ scale: [lowest, highest] }) => Array.from({ length: highest - lowest + 1 }, (_unused, at) => lowest + at);

/**
 * Each point of the scale, shaded more deeply towards its ends.
 * @param {Scale} form
 * @returns {Part[]}
 */
function points(form) {
  const { scale: [lowest, highest], labels, low, high } = form;
  return pointsOf(form).map((point, at) => {
    const name = isolated(translated(labels?.[at]) || number(point));
    if (point <= low) return { name, side: "low", strength: (low - point + 1) / (low - lowest + 1) };
    if (point >= high) return { name, side: "high", strength: (point - high + 1) / (highest - high + 1) };
    return { name, side: "middle" };
  });
}

/**
 * An item's ratings, from the low end of the scale to the high.
 * @param {Ratings} ratings
 * @param {Scale} form
 * @param {unknown} [own] The reader's own rating, to mark.
 */
export const distributionBar = ({ counts }, form, own) =>
  splitBar(points(form).map((part, at) => ({ ...part, count: counts[at], own: own === form.scale[0] + at })));

/**
 * Once, above or below any number of bars.
 * @param {Scale} form
 */
export const distributionKey = (form) => barKey(points(form));
