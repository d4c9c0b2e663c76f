// @ts-check
// The one order, with the line under the winners, and what each group makes of it.
import { table } from "../../shared/chart.js";
import { h, woven } from "../../shared/dom.js";
import { translated, worded } from "../../shared/wording.js";
import { _, ngettext, number } from "../../shared/words.js";
import { nth } from "../meeting.js";
import { card, scrolling } from "../parts.js";
import { region, shownWhen } from "../patch.js";
import { brief, resultOf } from "./state.js";

/** @typedef {{pair: string[], heads: number[], undecided: number}} Duel */

/** @param {Duel} duel @param {number} side */
const count = ({ heads, undecided }, side) =>
  _("%(some)s of %(all)s", { some: number(heads[side]), all: number(heads[0] + heads[1] + undecided) });

/** @param {Duel} duel */
const contest = (duel) => woven(
  ngettext("%(some)s prefers %(a)s to %(b)s", "%(some)s prefer %(a)s to %(b)s", duel.heads[0], { some: count(duel, 0), a: "%(a)s", b: "%(b)s" }),
  { a: brief(duel.pair[0]), b: brief(duel.pair[1]) });

/** @param {Duel} duel */
function bar({ heads, undecided }) {
  const filled = h("span");
  filled.style.width = `${(100 * heads[1]) / (heads[0] + heads[1] + undecided)}%`;
  return h("span.tally", filled);
}

/** @param {{ranking: string[][], leaders: string[], duels: Duel[], by_heads: boolean, winners: number}} result */
function order({ ranking, leaders, duels, by_heads: byHeads, winners }) {
  let above = 0;
  const places = ranking.flatMap((tied) => {
    const place = above + 1;
    above += tied.length;
    return tied.map((name) => ({ name, place: tied.length > 1 ? _("%(place)s=", { place }) : number(place) }));
  });
  const placeOf = (/** @type {string} */ option) => places.find(({ name }) => name === option)?.place;
  /** @param {string} name */
  function heads(name) {
    const [duel] = duels.filter(({ pair }) => pair[1] === name && leaders.includes(pair[0]))
      .sort((a, b) => (a.heads[0] - a.heads[1]) - (b.heads[0] - b.heads[1]));
    return duel && h(".heads",
      bar(duel),
      h("span", count(duel, 1)),
      leaders.length > 1 && h("span.hint", _("to no. %(place)s", { place: placeOf(duel.pair[0]) })));
  }
  /** @param {{name: string, place: string}} row */
  const row = ({ name, place }) => h("li", h("span.position", place), worded(name), !leaders.includes(name) && heads(name));
  const line = leaders.length > 1 ? _("How many prefer each to one above the line")
    : woven(_("How many prefer each to %(leader)s"), { leader: brief(leaders[0]) });
  return [
    leaders.length > 0 && [
      h("ol.order.leading", places.slice(0, leaders.length).map(row)),
      h("p.hint.line", leaders.length === winners && line),
    ],
    h("ol.order", places.slice(leaders.length).map(row)),
    leaders.length < winners && h("p.hint", woven(_("The tie: %(heads)s."), { heads: h("span", contest(duels[0])) })),
    !byHeads && h("p.hint", _("The order goes by score, and the counts by head.")),
  ];
}

/** @param {any} state */
const title = (state) => (resultOf(state) && state.round?.number !== state.result.round
  ? _("The order after round %(round)s", { round: nth(state.result.round) }) : _("The order"));

export const orderCard = () => card(region("span", title, (text) => text), region(".stack.tight", resultOf, order));

/** @param {Record<string, any>} groups */
function byGroup(groups) {
  const rows = Object.entries(groups).map(([name, { size, leaders, ranking: own, duels: [duel], backing }]) => [
    translated(name),
    size,
    h("ul.plain", (leaders.length ? leaders : own[0]).map((/** @type {string} */ option) => h("li", brief(option)))),
    backing === null ? _("Tied") : h("span", contest(duel)),
  ]);
  return [
    scrolling(_("Results by group"), table([_("Group"), _("Experts"), _("Puts first"), _("Closest contest")], rows)),
    Object.values(groups).some(({ size }) => size < 3) && h("p.hint", _("Only moderators see a group of under three.")),
  ];
}

/** @param {any} state */
const grouped = (state) => resultOf(state) && Object.keys(state.groups).length > 0 && state.groups;

export const groupsCard = () => shownWhen(grouped, card(_("By group"), region(".stack.tight", grouped, byGroup)));
