// Answers and opinions, as a moderator would read them out.
import { tiersOf } from "../shared/answer-form.js";
import { h } from "../shared/dom.js";
import { Opinion } from "../shared/opinion.js";
import { preferenceWords } from "../shared/preference-words.js";
import { allTranslated, translated, worded } from "../shared/wording.js";
import { _, figure, listed, number, percent } from "../shared/words.js";
import { quoted } from "./parts.js";

/** Advice often changes a strength by less than the words show, so the figure goes with them. */
export const withFigure = (a, b, p, label) => `${preferenceWords(a, b, p, label)} (${figure(Math.max(p, 1 - p))})`;

export const lines = (texts) => h("ul.why", texts.map((text) => h("li", text)));

const ranking = (places) => h("ol.why", tiersOf(places).map((tier) =>
  h("li", tier.length > 1 ? _("%(names)s, tied", { names: listed(translated(tier), Infinity) }) : worded(tier[0]))));

const pairs = (given) => lines(given.map((pair) => preferenceWords(...pair)));

function follow(share) {
  if (share === 1) return _("Accepted the advice");
  return share < 1
    ? _("Went %(share)s of the way to the advice", { share: percent(share) })
    : _("Went further than the advice (%(share)s of it)", { share: percent(share) });
}

const FORMS = {
  ranking,
  pairs,
  scores: (scores) => lines(Object.entries(scores).map(([name, score]) => _("%(name)s: %(score)s", { name: translated(name), score: number(score) }))),
  ratios: (ratios) => lines(ratios.map(([a, b, ratio]) => _("%(a)s to %(b)s: %(ratio)s to 1", { ...allTranslated({ a, b }), ratio: number(ratio) }))),
  criteria: (criteria) => lines(Object.entries(criteria).map(([criterion, ratings]) => _("%(criterion)s: %(ratings)s", {
    criterion: translated(criterion),
    ratings: listed(Object.entries(ratings).map(([name, rating]) =>
      (rating === null ? _("%(name)s not judged", allTranslated({ name })) : _("%(name)s %(rating)s", { name: translated(name), rating: number(rating) }))), Infinity),
  }))),
  follow: (share) => h("p", follow(share)),
  hold: null,
  abstain: () => h("p", _("Abstained")),
  new: pairs,
  reason: (text) => h("ul.quotes", h("li", quoted(text))),
};

const kept = (answer) => h("p", answer.pairs ? _("Kept the rest of their answer") : _("Kept their answer"));

/** Where the seat is known to have had no advice, following it kept the answer as it was. */
export const answerInWords = (answer, { advised = true } = {}) =>
  Object.entries(FORMS).map(([name, words]) =>
    name in answer && (name === "hold" || (name === "follow" && !advised) ? kept(answer) : words(answer[name])));

export const orderOf = (matrix, alternatives) => ranking(new Opinion({ alternatives }, matrix).tiers());
