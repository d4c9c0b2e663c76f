// An opinion as a state gives it: a matrix over the alternatives, with null for a pair that is not judged.
import { everyPair } from "./pairs-control.js";
import { side, TOLERANCE } from "./preference-words.js";

export class Opinion {
  constructor(state, matrix) {
    this.alternatives = state.alternatives;
    this.matrix = matrix.map((row) => [...row]);
    this.names = state.alternatives.filter((_name, at) => matrix[at][at] !== null);
  }

  /** From some pairs, and `utility(name)` for the other pairs of their options. */
  static fitted(state, utility, pairs) {
    const named = new Set(pairs.flatMap(([a, b]) => [a, b]));
    const of = (a, b) => (named.has(a) && named.has(b) ? 0.5 + (utility(a) - utility(b)) / 2 : null);
    return new Opinion(state, state.alternatives.map((a) => state.alternatives.map((b) => of(a, b)))).with(pairs);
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

  /** @returns {[string, string, number][]} Those that are judged. */
  pairs() {
    return everyPair(this.names).map(([a, b]) => [a, b, this.of(a, b)]).filter(([, , p]) => p !== null);
  }

  score(name) {
    const others = this.names.filter((other) => other !== name);
    return others.reduce((sum, other) => sum + (this.of(name, other) ?? 0.5), 0) / (others.length || 1);
  }

  /** Best first; options in one list are tied. `bySides`: how many an option beats comes before its score. */
  tiers({ bySides = false } = {}) {
    const judged = this.alternatives.filter((name) => this.alternatives.some((other) => other !== name && this.of(name, other) !== null));
    const wins = (name) => judged.reduce((sum, other) => sum + side(this.of(name, other) ?? 0.5), 0);
    const scored = judged.map((name) => [name, this.score(name) + (bySides ? 2 * wins(name) : 0)]).sort((a, b) => b[1] - a[1]);
    const tiers = [];
    scored.forEach(([name, score], at) => {
      if (at && scored[at - 1][1] - score < TOLERANCE) tiers.at(-1).push(name);
      else tiers.push([name]);
    });
    return tiers;
  }
}
