// @ts-check
// Pairs that do not fit with the others, found as in decisions/method/opinions.py, but with no signal needed.
import { h } from "./dom.js";
import { side, TOLERANCE } from "./preference-words.js";
import { allTranslated } from "./wording.js";
import { _ } from "./words.js";

const LARGE_RESIDUAL = 0.25;
const SHOWN = 3;

/** @typedef {[string, string, number]} Pair */

/**
 * Each option's utility, by least squares.
 * @param {Pair[]} pairs
 * @returns {(name: string) => number}
 */
export function fit(pairs) {
  const names = [...new Set(pairs.flatMap(([a, b]) => [a, b]))];
  const n = names.length;
  // The normal equations, each with its right-hand side last.
  const rows = names.map(() => Array.from({ length: n + 1 }, () => 0));
  for (const [a, b, p] of pairs) {
    const [i, j] = [names.indexOf(a), names.indexOf(b)];
    for (const [own, other, margin] of [[i, j, 2 * p - 1], [j, i, 1 - 2 * p]]) {
      rows[own][own] += 1;
      rows[own][other] -= 1;
      rows[own][n] += margin;
    }
  }
  // The last of each linked group has no pivot. It stays at 0, and sets that group's level.
  const solved = (/** @type {number} */ at) => rows[at][at] > TOLERANCE;
  for (const [at, pivot] of rows.entries()) {
    for (const row of solved(at) ? rows.filter((other) => other !== pivot) : []) {
      const times = row[at] / pivot[at];
      pivot.forEach((value, column) => (row[column] -= times * value));
    }
  }
  return (name) => {
    const at = names.indexOf(name);
    return solved(at) ? rows[at][n] / rows[at][at] : 0;
  };
}

/**
 * Whether the pair lies on a circle of preferences.
 * @param {Pair} pair
 * @param {Pair[]} pairs
 */
function circular([a, b, p], pairs) {
  const [winner, loser] = p > 0.5 ? [a, b] : [b, a];
  const below = new Set([loser]);
  for (const name of below) {
    for (const [x, y, value] of pairs) {
      if (x === name && side(value) > 0) below.add(y);
      if (y === name && side(value) < 0) below.add(x);
    }
  }
  return side(p) !== 0 && below.has(winner);
}

/**
 * The least consistent pairs, worst first.
 * @param {Pair[]} pairs
 */
export function contradictions(pairs) {
  const utility = fit(pairs);
  return pairs
    .map((pair) => {
      const fitted = Math.min(1, Math.max(0, 0.5 + (utility(pair[0]) - utility(pair[1])) / 2));
      return { pair, misfit: Number(Math.abs(pair[2] - fitted).toFixed(9)) };
    })
    .filter(({ pair, misfit }) => misfit > LARGE_RESIDUAL || circular(pair, pairs))
    .sort((one, other) => other.misfit - one.misfit)
    .slice(0, SHOWN)
    .map(({ pair }) => pair);
}

/** @param {Pair[]} suspects */
export const contradictionNote = (suspects) => suspects.length > 0 && h(
  ".notice.stack.tight",
  h("p", h("b", _("Worth a second look?")), " ", _("These comparisons do not fit with your others. Your answer counts as it is, if that is what you meant.")),
  h("ul.points", suspects.map(([a, b]) => h("li", _("%(a)s against %(b)s", allTranslated({ a, b }))))),
);
