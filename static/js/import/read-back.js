// @ts-check
// The first answer of a file in words, by which a wrong reading shows at once.
import { tiersOf } from "../shared/answer-form.js";
import { preferenceWords } from "../shared/preference-words.js";
import { _, listed, number } from "../shared/words.js";

const NAMED = 4;

/** @param {Record<string, number>} scores @returns {string[][]} */
function byScore(scores) {
  const levels = [...new Set(Object.values(scores))].sort((a, b) => b - a);
  return levels.map((level) => Object.keys(scores).filter((name) => scores[name] === level));
}

/** @param {string[][]} tiers */
function inOrder(tiers) {
  const places = tiers.slice(0, NAMED).map((tier) => (tier.length > 1 ? _("%(names)s equally", { names: listed(tier, NAMED) }) : tier[0]));
  if (tiers.length > NAMED) places.push(_("the rest"));
  return places.reduce((first, next) => _("%(first)s, then %(next)s", { first, next }));
}

/** @param {string} who @param {Record<string, any>} answer @param {number[] | null} scale */
function opinion(who, { ranking, scores, criteria, ratings, pairs, ratios }, scale) {
  if (ranking || scores) return _("%(who)s prefers %(order)s.", { who, order: inOrder(ranking ? tiersOf(ranking) : byScore(scores)) });
  if (criteria) {
    const [[criterion, rated]] = Object.entries(criteria);
    return _("On %(criterion)s, %(who)s prefers %(order)s.", { who, criterion, order: inOrder(byScore(rated)) });
  }
  const [item, rating] = Object.entries(ratings ?? {}).find(([, given]) => given !== null) ?? [];
  if (item) return _("%(who)s rates %(item)s %(rating)s, where %(best)s is best.", { who, item, rating, best: Math.max(...(scale ?? [])) });
  /** @type {[string, string, number][]} */
  const judged = pairs ?? ratios?.map((/** @type {any[]} */ [a, b, ratio]) => [a, b, ratio / (1 + ratio)]) ?? [];
  const clear = judged.find((pair) => pair[2] !== 0.5) ?? judged[0];
  return clear && _("%(who)s says: %(judgement)s.", { who, judgement: preferenceWords(...clear) });
}

/** @param {string} kind @param {{sample: any[][], row?: number | null, scale?: number[] | null}} read */
export function readBack(kind, { sample: [first], row, scale = null }) {
  if (!first) return null;
  const [name, second, value] = first;
  if (kind === "opinions") return opinion(row ? _("Row %(row)s", { row }) : name, second, scale);
  if (kind === "trust") return _("%(a)s trusts %(b)s %(value)s, where 0 is no trust and 1 is full trust.", { a: name, b: second, value: number(value) });
  if (kind !== "roster") return null;
  return second ? _("The first person is %(name)s, at %(email)s.", { name, email: second }) : _("The first person is %(name)s, with no email address.", { name });
}
