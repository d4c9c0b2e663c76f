// @ts-check
// All that the seat's frame needs from a question of choosing.
import { ratingsOf } from "../shared/criteria-control.js";
import { pairKey } from "../shared/pairs-control.js";
import { inCurrentNames } from "./answers.js";
import { editScreen, firstScreen, newScreen, reasonScreen, reviewScreen } from "./asking.js";
import { begun } from "./belongings.js";
import { holdScreen, laterScreen } from "./later.js";
import { ownPairs, restated } from "./moves.js";
import { lastStand, resultScreen } from "./result.js";
import { answerSummary } from "./summary.js";

/** @typedef {[string, string, number]} Pair */

export const choosing = {
  screens: {
    first: firstScreen,
    advice: laterScreen,
    "no-advice": laterScreen,
    focus: laterScreen,
    review: reviewScreen,
    new: newScreen,
    result: resultScreen,
    edit: editScreen,
    hold: holdScreen,
    reason: reasonScreen,
  },
  summary: answerSummary,
  lastStand,

  begun,

  /** The draft from which to change an answer. @type {(answer: any, state: any) => object} */
  draftOf(answer, state) {
    const { ranking, among, criteria, implied, reason, about } = answer;
    const own = ownPairs(answer, state);
    const pairs = new Map([...own, ...(answer.new ?? [])].map((pair) => [pairKey(pair), pair]));
    const rated = among ?? state.alternatives.filter((/** @type {string} */ name) => !state.unjudged.includes(name));
    const ratings = criteria && ratingsOf(criteria, state.round.criteria, rated);
    const mode = own.length || implied ? "pairs" : "ranking";
    return { mode, ranking, among, ratings, pairs: [...pairs.values()], implied, focus: own, new: answer.new, reason, about };
  },

  /** An answer that changes only part of an opinion keeps what was said about an added option. @type {(answer: any, seat: any) => object} */
  completed(answer, { state, newest }) {
    if (answer.new || answer.ranking || answer.criteria || answer.abstain || !state.opinion) return answer;
    const said = new Set((answer.pairs ?? []).map(pairKey));
    const earlier = (inCurrentNames(newest?.answer, state).new ?? []).filter((/** @type {Pair} */ pair) => !said.has(pairKey(pair)));
    return earlier.length ? { ...answer, new: earlier } : answer;
  },

  /** A share of advice means nothing in another round. @type {(missed: any, seat: any) => boolean} */
  reusable: ({ round, answer }, { asking, state }) => answer.follow === undefined || (asking && round === state.round.number),

  /**
   * What to `send` of an answer that missed its round, or else the `view` in which to look it over: this round may judge it differently.
   * @type {(missed: any, state: any) => {send?: object, view?: string}}
   */
  reused({ round, answer }, state) {
    const { task } = state;
    const whole = answer.ranking || answer.criteria;
    if (answer.abstain || (round === state.round.number && !whole && !answer.pairs)) return { send: answer };
    if (answer.hold && !answer.pairs && task === "review") return { send: { ...answer, hold: undefined, ...restated(state) } };
    const onlyTheDispute = answer.pairs?.every((/** @type {Pair} */ pair) => state.round.focus.map(pairKey).includes(pairKey(pair)));
    return { view: whole || (answer.pairs && !onlyTheDispute) ? "edit" : "task" };
  },
};
