// @ts-check
// What the hall sees of a question that rates each item.
import { VERDICTS, distributionBar, distributionKey, verdictName } from "../shared/distribution.js";
import { h } from "../shared/dom.js";
import { translated } from "../shared/wording.js";
import { _, ngettext, number } from "../shared/words.js";
import { name, options, remarks, trimmed } from "./parts.js";
import { sentenceInBoth, textInBoth } from "./second.js";

/** @typedef {import("./parts.js").State} State */

// When room runs out, the settled items give up their names first, and the divided last.
const YIELDS = { accepted: 3, rejected: 3, none: 3, undecided: 4, divided: 5 };

/** @param {State} state @returns {string[]} */
const asked = ({ round, alternatives }) => round.asks.map((/** @type {number} */ at) => alternatives[at]);

/** An item may be called "constructor". @param {State} state @param {string} item */
const found = ({ result }, item) => (result && Object.hasOwn(result.items, item) ? result.items[item] : null);

/**
 * Each item's bar, under its verdict. Its number is its place in the question's list.
 * @param {State} state
 * @param {string[]} items
 */
function overview(state, items) {
  const line = (/** @type {string} */ item) => h("li", { title: translated(item) },
    h("span.place", number(state.alternatives.indexOf(item) + 1)), name(item),
    found(state, item) && distributionBar(found(state, item), state.round));
  const groups = [...VERDICTS, /** @type {const} */ ("none")].map((verdict) => {
    const those = items.filter((item) => (found(state, item)?.verdict ?? "none") === verdict);
    return those.length > 0 && h(`section.verdicts.${verdict}`, { "data-yields": YIELDS[verdict] },
      h("h3", sentenceInBoth(verdict === "none" ? _("No result to show") : verdictName(verdict))),
      trimmed(h("ul.items", { "data-yields": 2 }, those.map(line))));
  });
  return [h(".key", distributionKey(state.round)), groups];
}

/**
 * One item large, with the comments from each end.
 * @param {State} state
 * @param {string} item
 */
function alone(state, item) {
  const [ratings, { round }] = [found(state, item), state];
  const said = state.reasons.find((/** @type {{option: string}} */ { option }) => option === item);
  const evidence = state.descriptions[state.alternatives.indexOf(item)];
  return [
    h("p.item", textInBoth(item)),
    evidence !== "" && h("p.briefing", textInBoth(evidence)),
    ratings && h(`.alone.${ratings.verdict}`,
      h(".key",
        h("h3", round.status === "open" ? _("Before this vote: %(verdict)s", { verdict: verdictName(ratings.verdict) }) : sentenceInBoth(verdictName(ratings.verdict))),
        ratings.median !== null && h("span", _("Median %(median)s", { median: number(ratings.median) })),
        ratings.cannot_judge > 0 && h("span", ngettext("%(count)s cannot judge", "%(count)s cannot judge", ratings.cannot_judge)),
        distributionKey(round)),
      distributionBar(ratings, round)),
    said && h(".columns",
      h("section.column", remarks(_("From those who rated it low"), said.against)),
      h("section.column", remarks(_("From those who rated it high"), said))),
  ];
}

/** @type {import("./scenes.js").Kind} */
export const rate = {
  suggest: () => sentenceInBoth(_("Suggest items on your phone")),

  task({ round: { asks } }) {
    return sentenceInBoth(ngettext("Rate %(count)s item on your phone", "Rate %(count)s items on your phone", asks.length), _("Rate each item"));
  },

  asking(state) {
    const items = asked(state);
    if (items.length === 1) return alone(state, items[0]);
    return items.some((item) => found(state, item)) ? overview(state, items) : options(items);
  },

  headline: ({ result }) => result.headline,

  next({ result, round }) {
    const [answered, ...rest] = result.explanation;
    const carried = round.kind === "chosen" && round.number === result.round && round.ordinal > 1;
    return [answered, carried && _("Anyone who did not vote keeps their earlier rating."), ...rest].filter(Boolean).join(" ");
  },

  findings(state) {
    const { round, result, alternatives } = state;
    const taken = round.kind === "chosen" && round.number === result.round;
    const items = taken ? asked(state) : alternatives;
    return items.length === 1 ? alone(state, items[0]) : overview(state, alternatives);
  },
};
