// @ts-check
// Each item, with all that the state says about it.
import { isOver, openRound } from "../meeting.js";

/**
 * @typedef {import("../../shared/distribution.js").Verdict} Verdict
 * @typedef {{counts: number[], cannot_judge: number, median: number | null, verdict: Verdict}} Findings
 * @typedef {object} Item
 * @property {number} at Its position in `alternatives`.
 * @property {string} name
 * @property {string} note
 * @property {string} section
 * @property {Findings | null} found In the latest result.
 * @property {string[]} earlier Its wordings.
 * @property {boolean} asked By the open round, or else by the next.
 */

/** @param {any} state */
export const isRated = (state) => state.question.kind === "rate";

/** @param {any} state @returns {Item[]} */
export function itemsOf(state) {
  if (!isRated(state)) return [];
  const findings = new Map(Object.entries({ ...state.result?.items, ...state.few }));
  const wordings = new Map(Object.entries(state.reworded));
  const asked = new Set(isOver(state) ? [] : openRound(state)?.asks ?? state.next_asks);
  return state.alternatives.map((/** @type {string} */ name, /** @type {number} */ at) => ({
    at,
    name,
    note: state.descriptions[at],
    section: [...state.form.sections].reverse().find((/** @type {{start: number}} */ { start }) => start <= at)?.title ?? "",
    found: findings.get(name) ?? null,
    earlier: wordings.get(name) ?? [],
    asked: asked.has(at),
  }));
}

/** @param {any} state */
export const mayOpenRound = ({ next }) => ["open", "decide"].includes(next.action);
