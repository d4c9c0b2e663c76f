// The answers to advice that this page works out for an expert.
import { Opinion } from "../shared/opinion.js";
import { pairKey } from "../shared/pairs-control.js";
import { side, TOLERANCE } from "../shared/preference-words.js";

// Too small a move for anyone to care about.
const NEGLIGIBLE = 0.005;
// How far to follow where the cluster is too small to be shown, and so cannot be aimed at.
const BEYOND = 1.25;

const own = (state) => new Opinion(state, state.opinion);
export const advised = (state) => own(state).with(state.advice);

/** `{a, b, from, to}` for each advised pair, the largest change first. */
export function changes(state) {
  const old = own(state);
  const size = ({ from, to }) => Math.abs(to - from);
  return state.advice.map(([a, b, to]) => ({ a, b, from: old.of(a, b) ?? 0.5, to })).sort((x, y) => size(y) - size(x));
}

/** Halfway, or more where the meeting's rules would flag that. Null if only all the way will do. */
export function partWay(state) {
  const share = Math.max(0.5, Math.ceil((1 - state.round.judging.refusal_threshold) * 100 - TOLERANCE) / 100);
  return share < 1 ? { follow: share } : null;
}

const disputed = (state) => (pair) => state.round.focus.some((each) => pairKey(each) === pairKey(pair));

/** The advice, and then halfway on to the cluster, but not on the dispute. Null where there is no further to go. */
export function further(state) {
  const { kind, judging } = state.round;
  if (kind !== "revision" || !judging.altruism || !judging.penalties) return null;
  if (!state.cluster) return state.advice.length ? { follow: BEYOND } : null;
  const [old, base, cluster] = [own(state), advised(state), new Opinion(state, state.cluster.opinion)];
  const moved = base.pairs().filter((pair) => !disputed(state)(pair) && old.of(...pair) !== null).flatMap(([a, b, p]) => {
    let target = cluster.of(a, b);
    // Where the answer counts in backing, a favour must not change whom it backs.
    if ((judging.by_heads || !state.advice.length) && side(target) !== side(p)) target = 0.5;
    const step = (target - p) / 2;
    const onward = Math.abs(step) > NEGLIGIBLE && step * (p - old.of(a, b)) >= 0;
    return onward && ![a, b].some((name) => state.unjudged.includes(name)) ? [[a, b, p + step]] : [];
  });
  return moved.length ? { ...(state.advice.length && { follow: 1 }), pairs: moved } : null;
}

/** The opinion said again in full. Given so, without advice, it counts when heads are counted. */
export function restated(state) {
  const pairs = own(state).pairs().filter((pair) => !pair.some((name) => state.unjudged.includes(name)));
  return pairs.length ? { pairs } : { hold: true };
}

/** "further" or "restated" where this page worked the answer's pairs out, and the expert did not. */
export function workedOut({ pairs }, state) {
  if (!pairs || !state.opinion) return null;
  const is = (move) => JSON.stringify(move?.pairs) === JSON.stringify(pairs.filter((pair) => !disputed(state)(pair)));
  if (state.round.kind === "revision") return is(further(state)) ? "further" : null;
  return state.task === "review" && is(restated(state)) ? "restated" : null;
}

/** The pairs of an answer that the expert gave. */
export const ownPairs = (answer, state) => (workedOut(answer, state) ? answer.pairs.filter(disputed(state)) : (answer.pairs ?? []));
