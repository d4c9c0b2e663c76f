// @ts-check
// Whether an answer will count as refusing the advice, told with no signal. This is the refusal rule
// of decisions/method/conduct.py, with what rounds.py spares of it, and a test plays them against each other.
import { Opinion } from "../shared/opinion.js";
import { everyPair, pairKey } from "../shared/pairs-control.js";
import { side, strengths, TOLERANCE } from "../shared/preference-words.js";
import { fullTiers, ratedUtilities } from "./answers.js";

/**
 * @typedef {[string, string, number]} Pair
 * @typedef {{ranking?: (string | string[])[], among?: string[], pairs?: Pair[], new?: Pair[], criteria?: any, scale?: any}} Answer
 * @typedef {{o: number, step: number, moved: number}} Move On one pair: the old value, s - o and x - o.
 * @typedef {{slight_shortfall: number, slip: number}} Limits
 * @typedef {object} State
 * @property {string[]} alternatives
 * @property {(number | null)[][]} opinion
 * @property {Pair[]} advice
 * @property {{focus: [string, string][], criteria: object[], judging: {refusal_threshold: number, by_heads: boolean}}} round
 * @property {{limits: Limits, unseen: string[]}} standing
 */

// How far each of the words for a strength reaches.
const WORD_REACH = 0.1;

/** @param {number[]} values */
const sum = (values) => values.reduce((total, each) => total + each, 0);
/** @param {number[]} values */
const widest = (values) => Math.max(...values.map(Math.abs));
/** @type {(x: number, limit: number) => boolean} */
const under = (x, limit) => x < limit - TOLERANCE;
/** A pair that is not judged counts as equal. @type {(opinion: Opinion, pair: string[]) => number} */
const value = (opinion, [a, b]) => opinion.of(a, b) ?? 0.5;

/**
 * It "follows" all the advice that is judged, goes far "enough", or falls "short". It is "unknown"
 * where the method will fill in pairs that were not judged, which takes more than a phone is sent.
 * @param {State} state
 * @param {Answer} answer
 * @returns {"follows" | "enough" | "short" | "unknown"}
 */
export function foreseen(state, answer) {
  const { focus, judging } = state.round;
  const { unseen, limits } = state.standing;
  const old = new Opinion(state, state.opinion);
  const advised = old.with(state.advice);
  const every = /** @type {[string, string][]} */ (everyPair(old.names));
  const stated = [...(answer.pairs ?? []), ...(answer.new ?? [])];
  const utility = utilities(state, answer);
  let given = old;
  if (utility) {
    if (utility.size < state.alternatives.length) return "unknown";
    given = old.with(every.map(([a, b]) => [a, b, 0.5 + (Number(utility.get(a)) - Number(utility.get(b))) / 2]));
    const inStep = every.filter((pair) => side(value(given, pair)) === side(value(advised, pair)));
    const inOrder = every.every(([a, b]) => side(given.of(a, b)) === side(0.5 + advised.score(a) - advised.score(b)));
    if (answer.ranking && judging.by_heads) given = given.with(inStep.map((pair) => [...pair, value(advised, pair)]));
    else if (answer.ranking && inOrder && !unseen.length && old.names.length === utility.size) return "follows";
  } else if (!judging.by_heads && stated.some(([a, b]) => unseen.includes(a) || unseen.includes(b))) {
    return "unknown";
  }
  given = given.with(stated);

  const disputed = new Set(focus.map(pairKey));
  // In a whole opinion, an option cannot change sides with one other alone.
  const turned = utility ? focus.filter((pair) => side(value(given, pair)) !== side(value(old, pair))).flat() : [];
  const moves = every
    .filter((pair) => old.of(...pair) !== null && !disputed.has(pairKey(pair)) && !pair.some((name) => turned.includes(name)))
    .map((pair) => ({ o: value(old, pair), step: value(advised, pair) - value(old, pair), moved: value(given, pair) - value(old, pair) }));
  if (moves.every(({ step }) => step === 0) || moves.every(({ step, moved }) => Math.abs(step - moved) <= TOLERANCE)) return "follows";
  const meant = judging.by_heads ? moves.map(asMeant) : moves;
  return refuses(meant, judging.refusal_threshold, limits) && !slipped(moves, judging.refusal_threshold, limits) ? "short" : "enough";
}

/**
 * From a ranking or ratings; null for any other answer.
 * @param {State} state
 * @param {Answer} answer
 * @returns {Map<string, number> | null}
 */
function utilities(state, { ranking, among, criteria, scale }) {
  if (!ranking) return criteria ? ratedUtilities({ criteria, scale }, state.round.criteria) : null;
  const ranks = meanRanks(fullTiers({ ranking, among }, state.alternatives));
  return new Map([...ranks].map(([name, rank]) => [name, rank / (1 - ranks.size)]));
}

/**
 * A word that was chosen on the way to the advice is read as near to it as it reaches.
 * @param {Move} move
 * @returns {Move}
 */
function asMeant({ o, step, moved }) {
  const inWords = strengths().some((word) => Math.abs(Math.max(o + moved, 1 - o - moved) - word.value) <= TOLERANCE);
  const onTheWay = moved * (step - moved) > 0 && Math.abs(moved) > TOLERANCE;
  return { o, step, moved: inWords && onTheWay ? moved + Math.max(-WORD_REACH, Math.min(WORD_REACH, step - moved)) : moved };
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
