// Reading the opinions in a state: matrices over its alternatives, with null for an added option.
import { tiersOf } from "../shared/answer-form.js";
import { everyPair } from "../shared/pairs-control.js";
import { TOLERANCE } from "../shared/preference-words.js";

export class Opinion {
  constructor(state, matrix) {
    this.alternatives = state.alternatives;
    this.matrix = matrix.map((row) => [...row]);
    this.names = state.alternatives.filter((_name, at) => matrix[at][at] !== null);
  }

  /** The preference for a over b. */
  of(a, b) {
    return this.matrix[this.alternatives.indexOf(a)][this.alternatives.indexOf(b)];
  }

  with(pairs) {
    const changed = new Opinion(this, this.matrix);
    for (const [a, b, p] of pairs) {
      const [i, j] = [a, b].map((name) => this.alternatives.indexOf(name));
      [changed.matrix[i][j], changed.matrix[j][i]] = [p, 1 - p];
    }
    return changed;
  }

  pairs() {
    return everyPair(this.names).map(([a, b]) => [a, b, this.of(a, b)]);
  }

  score(name) {
    const others = this.names.filter((other) => other !== name);
    return others.reduce((sum, other) => sum + this.of(name, other), 0) / (others.length || 1);
  }

  /** Best first; options in one list are tied. */
  tiers() {
    const scored = this.names.map((name) => [name, this.score(name)]).sort((a, b) => b[1] - a[1]);
    const tiers = [];
    scored.forEach(([name, score], at) => {
      if (at && scored[at - 1][1] - score < TOLERANCE) tiers.at(-1).push(name);
      else tiers.push([name]);
    });
    return tiers;
  }
}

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
