// @ts-check
// What the hall sees of a question that chooses among options.
import { barKey, splitBar } from "../shared/distribution.js";
import { h, woven } from "../shared/dom.js";
import { optionName, setOff, shortLabels } from "../shared/labels.js";
import { _, ngettext, number } from "../shared/words.js";
import { name, options, remarks, trimmed } from "./parts.js";
import { sentenceInBoth, textInBoth } from "./second.js";

/** @typedef {import("./parts.js").State} State */
/** @typedef {import("./parts.js").Sample} Sample */
/** @typedef {{pair: string[], heads: number[], undecided: number}} Duel */
/** @typedef {{name: string, medians: Record<string, number | null>}} Criterion */

const MOST_SIDES = 4;

/**
 * @param {State} state
 * @param {string} sentence
 * @param {string[]} [groups]
 */
const withNames = (state, sentence, groups = []) => setOff(sentence, [...state.result.ranking.flat(), ...groups], shortLabels(state));

/**
 * @param {string} leader
 * @param {Partial<Duel>} duel
 * @returns {import("../shared/distribution.js").Part[]}
 */
const heads = (leader, { heads: [ayes, noes] = [], undecided }) => [
  { name: leader, side: "high", count: ayes },
  { name: _("Undecided"), side: "middle", count: undecided },
  { name: _("Prefer this"), side: "low", count: noes },
];

/**
 * The one order, with any criteria's medians. Every bar is the whole room, so none suggests another order.
 * @param {State} state
 */
function order(state) {
  const { ranking, leaders, criteria, by_heads: byHeads } = state.result;
  const label = shortLabels(state);
  /** @type {Duel[]} The closest contest comes first. */
  const duels = state.result.duels;
  /** @type {Criterion[]} */
  const rated = criteria?.rows ?? [];
  const prefer = (/** @type {string} */ option) => _("Prefer %(option)s", { option: label(option) });
  const ahead = duels.every(({ pair }) => pair[0] === duels[0].pair[0]) ? prefer(duels[0].pair[0]) : _("Prefer the closest leader");
  const key = heads(ahead, {}).filter(({ side }) => side !== "middle" || duels.some(({ undecided }) => undecided));

  let next = 1;
  const rows = ranking.flatMap((/** @type {string[]} */ tied) => {
    const place = tied.length > 1 ? `${number(next)}=` : number(next);
    next += tied.length;
    return tied.map((option) => {
      const duel = duels.find(({ pair }) => pair[1] === option);
      return h(leaders.includes(option) ? "tr.leader" : "tr",
        h("td.place", place), h("th", { scope: "row" }, name(option)),
        rated.map(({ medians }) => h("td.median", medians[option] === null ? "–" : number(medians[option]))),
        h("td.heads", duel && splitBar(heads(prefer(duel.pair[0]), duel))));
    });
  });
  return h("section.column.order",
    h(".key", h("h3", byHeads ? _("Ranking") : _("Ranking, by score")), barKey(key)),
    trimmed(h("table.ranking", { "data-yields": 1 },
      rated.length > 0 && h("thead", h("tr", h("td", { colspan: 2 }),
        rated.map((each) => h("th.median", { scope: "col" }, textInBoth(each.name))), h("td"))),
      h("tbody", rows))),
    rated.length > 0 && h("p.hint",
      _("Median ratings, from %(low)s to %(high)s. High is good.", { low: criteria.scale[0], high: criteria.scale[1] }), " ",
      criteria.most_divided && woven(_("The room differs most on %(criterion)s."), { criterion: optionName(criteria.most_divided) })));
}

/**
 * A column for each option in dispute, or nothing if nobody has said anything about them.
 * @param {State} state
 * @param {string[]} disputed
 */
function sides(state, disputed) {
  /** @type {(Sample & {option: string, against: Sample})[]} */
  const reasons = state.reasons;
  const said = [...new Set(disputed)].slice(0, MOST_SIDES).map((each) => reasons.find(({ option }) => option === each));
  // One that is missing has been withdrawn, and its dispute with it.
  if (!said.every((side) => side !== undefined) || !said.some(({ count, against }) => count + against.count)) return null;
  return said.map((side) => h("section.column.side",
    h("h3", name(side.option)),
    remarks(_("For"), side), remarks(_("Against"), side.against),
    side.count + side.against.count === 0 && h("p.hint", _("No reasons were given."))));
}

/**
 * @param {State} state
 * @param {string[]} pair
 */
function either(state, pair) {
  const [a, b] = pair.map((option) => optionName(option, shortLabels(state)(option)));
  return woven(_("%(a)s or %(b)s?"), { a, b });
}

/** @type {import("./scenes.js").Kind} */
export const choose = {
  suggest: () => sentenceInBoth(_("Suggest options on your phone")),

  task(state) {
    const { kind, focus, criteria, winners } = state.round;
    const disputed = _("Choose between the disputed options");
    if (focus.length) return focus.length === 1 ? sentenceInBoth(either(state, focus[0]), disputed) : sentenceInBoth(disputed);
    if (kind === "revision" || kind === "focus") return sentenceInBoth(_("Look at your phone, and revise or keep your answer"));
    if (kind === "fresh") return sentenceInBoth(_("Take a fresh look, and answer again"));
    if (kind === "extra") return sentenceInBoth(_("If you have not answered yet, do it now"));
    const how = criteria.length ? _("Rate the options on your phone") : _("Rank the options on your phone");
    return [sentenceInBoth(how), winners > 1 && h("small", ngettext("%(count)s will be chosen", "%(count)s will be chosen", winners))];
  },

  asking(state) {
    /** @type {{kind: string, focus: string[][]}} */
    const { kind, focus } = state.round;
    const later = state.result && (kind === "revision" || kind === "focus");
    const argued = later && sides(state, focus.length ? focus.flat() : state.result.duels[0].pair);
    if (argued) return h(".columns", argued);
    if (focus.length > 1) return trimmed(h("ul.options", focus.map((pair) => h("li", either(state, pair)))));
    return options(focus[0] ?? state.alternatives);
  },

  headline: (state) => withNames(state, state.result.headline),

  next: (state) => withNames(state, state.result.what_next),

  findings(state) {
    const { verdict, criteria, duels, groups, differing } = state.result;
    const disputed = verdict !== "agreed" && !criteria;
    const differences = differing.map((/** @type {string} */ text) => h("li", withNames(state, text, Object.keys(groups))));
    return [
      differences.length > 0 && h(".notice", trimmed(h("ul.differing", differences))),
      h(".columns", order(state), disputed && sides(state, duels[0].pair)),
    ];
  },
};
