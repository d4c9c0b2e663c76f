// @ts-check
// Whether an answer will count as refusing the advice, told with no signal. This is the refusal rule
// of decisions/method/conduct.py, in its letters and with its limits, and a test plays the two against each other.
import { Opinion } from "../shared/opinion.js";
import { side, TOLERANCE } from "../shared/preference-words.js";
import { fullTiers } from "./answers.js";

/**
 * @typedef {[string, string, number]} Pair
 * @typedef {{ranking?: (string | string[])[], among?: string[], pairs?: Pair[], new?: Pair[]}} Answer
 * @typedef {{o: number, step: number, moved: number}} Move On one pair: the old value, s - o and x - o.
 * @typedef {{slight_shortfall: number, slip: number}} Limits
 * @typedef {object} State
 * @property {string[]} alternatives
 * @property {(number | null)[][]} opinion
 * @property {Pair[]} advice
 * @property {{judging: {refusal_threshold: number}}} round
 * @property {{limits: Limits, unseen: string[]}} standing
 */

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);
/** @param {number[]} values */
const widest = (values) => Math.max(...values.map(Math.abs));
/** @type {(value: number, limit: number) => boolean} */
const under = (value, limit) => value < limit - TOLERANCE;

/**
 * It "follows" the advice, goes far "enough", or falls "short". It is "unknown" where the method
 * will fill in pairs of an added option, which takes more than a phone is sent.
 * @param {State} state
 * @param {Answer} answer
 * @returns {"follows" | "enough" | "short" | "unknown"}
 */
export function foreseen(state, answer) {
  const old = new Opinion(state, state.opinion);
  const advised = old.with(state.advice);
  const { unseen, limits } = state.standing;
  const stated = [...(answer.pairs ?? []), ...(answer.new ?? [])];
  let given = old;
  if (answer.ranking) {
    const rank = meanRanks(fullTiers({ ranking: answer.ranking, among: answer.among }, state.alternatives));
    if (rank.size < state.alternatives.length) return "unknown";
    const margin = (/** @type {string} */ a, /** @type {string} */ b) => (Number(rank.get(b)) - Number(rank.get(a))) / (rank.size - 1);
    given = old.with(old.pairs().map(([a, b]) => [a, b, 0.5 + margin(a, b) / 2]));
    const inOrder = given.pairs().every(([a, b, p]) => side(p) === side(0.5 + advised.score(a) - advised.score(b)));
    if (inOrder && !unseen.length && old.names.length === rank.size) return "follows";
  } else if (stated.some(([a, b]) => unseen.includes(a) || unseen.includes(b))) {
    return "unknown";
  }
  given = given.with(stated);
  const moves = old.pairs().map(([a, b, o]) => ({ o, step: advised.of(a, b) - o, moved: given.of(a, b) - o }));
  const threshold = state.round.judging.refusal_threshold;
  return refuses(moves, threshold, limits) && !slipped(moves, threshold, limits) ? "short" : "enough";
}

/**
 * @param {Move[]} moves
 * @param {number} threshold
 * @param {Limits} limits
 */
function refuses(moves, threshold, limits) {
  const asked = sum(moves.map(({ step }) => Math.abs(step)));
  const shortfall = sum(moves.map(({ step, moved }) => Math.max(0, Math.abs(step) - moved * Math.sign(step))));
  return under(limits.slight_shortfall, shortfall) && under(threshold, Math.min(1, shortfall / asked));
}

/**
 * Whether it set out along the advice, and ended within a slip of the hand of going far enough.
 * @param {Move[]} moves
 * @param {number} threshold
 * @param {Limits} limits
 */
function slipped(moves, threshold, { slip, slight_shortfall: slight }) {
  const advised = moves.filter(({ step }) => step !== 0);
  const length = Math.hypot(...advised.map(({ step }) => step));
  const along = sum(advised.map(({ step, moved }) => step * moved)) / length ** 2;
  const astray = widest(moves.map(({ o, step, moved }) => o + moved - Math.min(1, Math.max(0, o + along * step))));
  const near = under(0, along * length) && under(astray, slip) && under((1 - threshold - along) * length, slip / 2);
  const skipped = advised.some(({ moved }) => Math.abs(moved) <= TOLERANCE);
  const little = under(widest(moves.map(({ step, moved }) => step - moved)), 2 * slight);
  const measured = astray <= TOLERANCE && (advised.length > 1 || !little);
  return near && !skipped && !measured;
}

/** @param {string[][]} tiers */
function meanRanks(tiers) {
  /** @type {Map<string, number>} */
  const rank = new Map();
  for (const tier of tiers) {
    const mean = rank.size + (tier.length + 1) / 2;
    for (const name of tier) rank.set(name, mean);
  }
  return rank;
}
