// Reading answers and drafts, which may be older than the options now on offer.
import { tiersOf } from "../shared/answer-form.js";
import { fit } from "../shared/contradictions.js";
import { Opinion } from "../shared/opinion.js";
import { TOLERANCE } from "../shared/preference-words.js";

/** A ranking's tiers, with the options that it leaves out tied for last. */
export function fullTiers({ ranking, among }, alternatives) {
  const tiers = tiersOf(ranking);
  const left = (among ?? alternatives).filter((name) => !tiers.flat().includes(name));
  return left.length ? [...tiers, left] : tiers;
}

/** Each rated option's weighted mean over the criteria, as a share of the scale. */
export function ratedUtilities({ criteria, scale: [low, high] }, weighted) {
  const sums = new Map();
  for (const { name, weight } of weighted.filter((each) => each.weight && Object.hasOwn(criteria, each.name))) {
    for (const [option, value] of Object.entries(criteria[name])) {
      const [total, weights] = sums.get(option) ?? [0, 0];
      sums.set(option, [total + (weight * (value - low)) / (high - low), weights + weight]);
    }
  }
  return new Map([...sums].map(([option, [total, weights]]) => [option, total / weights]));
}

function best(utilities) {
  const most = Math.max(...utilities.values());
  return [...utilities.keys()].filter((name) => utilities.get(name) > most - TOLERANCE);
}

/** The option that this seat would put first with this answer, unless that place is shared. */
export function firstChoice(state, given) {
  const answer = inCurrentNames(given, state);
  const pairs = [...(answer.implied ?? []), ...(answer.pairs ?? []), ...(answer.new ?? [])];
  let first = [];
  if (answer.ranking) first = tiersOf(answer.ranking)[0] ?? [];
  else if (answer.criteria) first = best(ratedUtilities(answer, state.round.criteria));
  else if (state.opinion && !answer.abstain) first = new Opinion(state, state.opinion).with(pairs).tiers({ bySides: true })[0] ?? [];
  else if (pairs.length) first = Opinion.fitted(state, fit(pairs), pairs).tiers({ bySides: true })[0];
  return first.length === 1 ? first[0] : undefined;
}

/** @returns {any} An answer or a draft that was kept on this phone, in the names that its options now have. */
export function inCurrentNames(answer, state) {
  const renamed = new Map(Object.entries(state.renamed ?? {}));
  const names = (list) => list.map((name) => renamed.get(name) ?? name).filter((name) => state.alternatives.includes(name));
  const pairs = (list) => list.map(([a, b, p]) => [...names([a, b]), p]).filter((pair) => pair.length === 3);
  const ranking = (list) => tiersOf(list).map(names).filter((tier) => tier.length).map((tier) => (tier.length > 1 ? tier : tier[0]));
  const ratings = (list) => list.flatMap(([criterion, option, value]) => names([option]).map((name) => [criterion, name, value]));
  const entries = (object, read) => Object.fromEntries(Object.entries(object).flatMap(read));
  const criteria = (rows) => entries(rows, ([criterion, row]) => [[criterion, entries(row, ([option, value]) => names([option]).map((name) => [name, value]))]]);
  const about = (stances) => entries(stances, ([stance, option]) => names([option]).map((name) => [stance, name]));
  const readers = { ranking, among: names, pairs, new: pairs, focus: pairs, implied: pairs, ratings, criteria, about };
  return Object.fromEntries(Object.entries(answer ?? {}).map(([field, value]) => [field, (value && readers[field]?.(value)) ?? value]));
}
