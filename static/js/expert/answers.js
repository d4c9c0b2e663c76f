// Reading answers and drafts, which may be older than the options now on offer.
import { tiersOf } from "../shared/answer-form.js";

/** A ranking's tiers, with the options that it leaves out tied for last. */
export function fullTiers({ ranking, among }, alternatives) {
  const tiers = tiersOf(ranking);
  const left = (among ?? alternatives).filter((name) => !tiers.flat().includes(name));
  return left.length ? [...tiers, left] : tiers;
}

/** An answer or a draft that was kept on this phone, in the names that its options now have. */
export function inCurrentNames(answer, state) {
  const renamed = new Map(Object.entries(state.renamed ?? {}));
  const names = (list) => list.map((name) => renamed.get(name) ?? name).filter((name) => state.alternatives.includes(name));
  const pairs = (list) => list.map(([a, b, p]) => [...names([a, b]), p]).filter((pair) => pair.length === 3);
  const ranking = (list) => tiersOf(list).map(names).filter((tier) => tier.length).map((tier) => (tier.length > 1 ? tier : tier[0]));
  const readers = { ranking, among: names, pairs, new: pairs, focus: pairs };
  return Object.fromEntries(Object.entries(answer ?? {}).map(([field, value]) => [field, readers[field]?.(value) ?? value]));
}
