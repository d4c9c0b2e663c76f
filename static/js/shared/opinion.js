// An opinion as a state gives it: a matrix over the alternatives, with null for an added option.
import { everyPair } from "./pairs-control.js";
import { TOLERANCE } from "./preference-words.js";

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

  /** @returns {[string, string, number][]} */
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
