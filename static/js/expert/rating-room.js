// @ts-check
// What the room said of one item in the latest result: its ratings, by group too, and comments from each end.
import { barKey, distributionBar, distributionKey } from "../shared/distribution.js";
import { h } from "../shared/dom.js";
import { translated, worded } from "../shared/wording.js";
import { _, ngettext, number } from "../shared/words.js";
import { folded, typed } from "./pieces.js";
import { BRIEF_EXCERPT, excerpt } from "./sides.js";

const KEYED_POINTS = 5;

/**
 * @typedef {import("../shared/distribution.js").Scale} Scale
 * @typedef {{count: number, texts: string[]}} Sample
 * @typedef {object} Room
 * @property {{counts: number[], cannot_judge: number, median: number | null, verdict: import("../shared/distribution.js").Verdict}} [found]
 * @property {number | null} [last] This seat's own rating. Null is "cannot judge".
 * @property {{name: string, counts: number[]}[]} groups
 * @property {Sample & {against: Sample}} [comments]
 */

/** Whether a point is better known by its label alone, as "Go" is. @param {Scale} [form] */
export const twoWords = (form) => form?.labels?.length === 2 && form.labels.every(Boolean);

/** @type {(rating: number | null, form?: Scale) => string} */
export function ratingWords(rating, form) {
  if (rating === null) return _("Cannot judge");
  const label = translated(form?.labels?.[rating - form.scale[0]]);
  if (!label) return number(rating);
  return twoWords(form) ? label : _("%(point)s (%(label)s)", { point: number(rating), label });
}

/** A long scale is keyed by its ends and middle, so that the key is one line. @param {Scale} form */
export function shadesKey(form) {
  const { scale: [lowest, highest], low, high } = form;
  if (highest - lowest < KEYED_POINTS) return distributionKey(form);
  /** @type {[import("../shared/distribution.js").Part["side"], number, number][]} */
  const bands = [["low", lowest, low], ["middle", low + 1, high - 1], ["high", high, highest]];
  return barKey(bands.filter(([, from, to]) => from <= to).map(([side, from, to]) =>
    ({ side, name: from === to ? number(from) : _("%(from)s to %(to)s", { from: number(from), to: number(to) }) })));
}

/** @type {(state: any, at: number) => Room} */
export function roomOn({ alternatives, result, last, reasons }, at) {
  const [item, own] = [alternatives[at], last?.[at]];
  return {
    found: result && Object.hasOwn(result.items, item) ? result.items[item] : undefined,
    last: own === "cannot_judge" ? null : own ?? undefined,
    groups: (result?.groups ?? []).map((/** @type {any} */ { name, counts }) => ({ name, counts: counts[at] })).filter((/** @type {any} */ { counts }) => counts),
    comments: reasons.find((/** @type {{option: string}} */ { option }) => option === item),
  };
}

/** @type {(room: Room, form: Scale) => unknown[]} */
export function distribution({ found, last, groups }, form) {
  const facts = [
    last !== undefined && _("You: %(rating)s", { rating: ratingWords(last, form) }),
    typeof found?.median === "number" && !twoWords(form) && _("Median: %(median)s", { median: number(found.median) }),
    found?.cannot_judge && ngettext("%(count)s could not judge", "%(count)s could not judge", found.cannot_judge),
  ].filter(Boolean);
  return [
    found && distributionBar(found, form, last),
    facts.length > 0 && h("p.hint", facts.join(" · ")),
    groups.length > 0 && h(".by-group", groups.map((group) => [h("span.hint", worded(group.name)), distributionBar(group, form)])),
  ];
}

/** @type {(room: Room, shown: (sample: Sample) => unknown) => HTMLElement[]} */
const ends = ({ comments }, shown) => (comments ? [
  { sample: comments, side: "for", title: _("Rated high") },
  { sample: comments.against, side: "against", title: _("Rated low") },
] : []).filter(({ sample }) => sample.texts.length).map(({ sample, side, title }) => h(".stand", { class: side }, h("b.end", title), shown(sample)));

/** @type {(room: Room, item: string, label?: string) => HTMLElement | false} */
export function allComments(room, item, label = _("Comments")) {
  const all = ends(room, ({ count, texts }) =>
    [texts.map(typed), count > texts.length && h("p.hint", _("These are %(shown)s of the %(count)s given.", { shown: texts.length, count }))]);
  return all.length > 0 && folded(`comments ${item}`, label, all);
}

/** @param {string} text */
const brief = (text) => excerpt(text, BRIEF_EXCERPT);

/** One from each end, with the rest folded away. @type {(room: Room, item: string) => unknown[]} */
export function bothEnds(room, item) {
  const more = room.comments && [room.comments, room.comments.against].some(({ texts }) => texts.length > 1 || texts.some((text) => brief(text) !== text));
  return [ends(room, ({ texts }) => h("bdi", brief(texts[0]))), more && allComments(room, item, _("All the comments"))];
}
