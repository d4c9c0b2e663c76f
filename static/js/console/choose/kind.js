// @ts-check
// Choosing among options: all that the console's frame asks of that kind of question.
import { h } from "../../shared/dom.js";
import { allTranslated } from "../../shared/wording.js";
import { _, listed, ngettext, percent } from "../../shared/words.js";
import { answerInWords, orderOf } from "../answer-words.js";
import { acting } from "../feedback.js";
import { call, nth } from "../meeting.js";
import { addOption, optionsCard } from "../options.js";
import { badge, button, fact, offer } from "../parts.js";
import { region, shownWhen } from "../patch.js";
import { analysis } from "./analysis.js";
import { criteriaCard } from "./criteria.js";
import { entry } from "./entry.js";
import { firmnessInBrief } from "./firmness.js";
import { flagsCard } from "./flags.js";
import { groupsCard, orderCard } from "./order.js";
import { resultOf } from "./state.js";
import { storyCard } from "./story.js";
import { words } from "./words.js";

const PAIRS_NAMED = 2;

/** @type {NonNullable<import("../kinds.js").Kind["asks"]>} */
function asks({ kind, focus }, { settings }) {
  if (!focus && kind === "focus") return _("Everyone reads both sides’ reasons, and judges the dispute again.");
  if (focus && focus.length > PAIRS_NAMED) {
    return ngettext("Everyone reads both sides’ reasons, and judges %(count)s disputed pair again.",
      "Everyone reads both sides’ reasons, and judges %(count)s disputed pairs again.", focus.length);
  }
  if (focus?.length) {
    return _("Everyone reads both sides’ reasons, and judges again: %(pairs)s.", {
      pairs: listed(focus.map(([a, b]) => _("%(a)s against %(b)s", allTranslated({ a, b })))),
    });
  }
  if (kind === "first") return settings.criteria?.length ? _("Everyone rates the options on each criterion.") : _("Everyone ranks the options.");
  if (kind === "revision") return _("Those furthest from the group get advice. They accept it, go part way, or hold and say why.");
  if (kind === "fresh") return _("This is a fresh look: everyone considers the whole question again, with no advice, and nobody is judged.");
  return _("Anyone may answer, or change their answer. Nobody gets advice.");
}

/** @param {any} state @returns {import("../decision.js").Proposal} */
function proposal({ result, settings }) {
  const several = settings.winners > 1;
  if (!result) return { several, order: [], proposed: [], tied: [] };
  const { ranking, leaders, recommended, backing } = result;
  return {
    several,
    order: ranking.flat(),
    proposed: [recommended ?? leaders].flat(),
    tied: backing === null ? ranking.find((/** @type {string[]} */ place) => !leaders.includes(place[0])) : [],
  };
}

/** @param {any} state @param {string[]} chosen */
function cautions(state, chosen) {
  const { result, settings: { winners } } = state;
  const { proposed, tied } = proposal(state);
  const departs = result && chosen.some((name) => ![...proposed, ...tied, ...result.leaders].includes(name));
  const overScore = result && chosen.some((name) => proposed.includes(name) && !result.leaders.includes(name));
  return [
    result && result.verdict !== "agreed" && _("The room has not agreed. The record will say so."),
    tied.length > 0 && _("The choice among those that are tied is yours to make, and to explain."),
    departs && _("This departs from the room’s order. Say why in your reason."),
    overScore && _("This is not first in the order, but a majority prefers it."),
    winners > 1 && chosen.length > 0 && chosen.length !== winners && chosen.every(Boolean) &&
      _("The room was asked to choose %(winners)s, and you have ticked %(ticked)s.", { winners, ticked: chosen.length }),
  ];
}

/** @param {{asked: boolean}} pending */
function recluster({ asked }) {
  const ask = acting(() => call("POST", "/recluster"), _("Clusters will be set afresh at the next close."));
  return offer(_("Clusters"),
    _("Clusters and starting weights are set by the first round. Set them afresh if many have joined or changed sides since. It takes effect at the next close."),
    asked ? badge(_("Afresh at the next close"), "good") : button(_("Cluster afresh"), ask, ".small"));
}

/** @param {any} seat @param {any} state */
const standing = ({ opinion, preferences }, { result, alternatives }) => [
  preferences && fact(_("View after round %(round)s", { round: nth(result.round) }), orderOf(preferences, alternatives)),
  fact(_("Cluster"), String(opinion.cluster)),
  fact(_("Weight"), _("%(share)s of the room’s", { share: percent(opinion.weight, 1) })),
  fact(_("Standing"), percent(opinion.standing)),
];

/** @type {import("../kinds.js").Kind} */
export const choose = {
  words,
  add: addOption,
  options: optionsCard,
  answer: (seat, { round }) => answerInWords(seat.answer, { advised: round.status === "closed" || seat.advice?.length > 0 }),
  standing,
  asks,
  proposal,
  cautions,
  entry,
  analysis,
  conduct: flagsCard,
  result: () => shownWhen(resultOf, h(".stack", orderCard(), criteriaCard(), groupsCard())),
  beside: () => shownWhen(resultOf, h(".stack", firmnessInBrief(), storyCard())),
  changes: () => region("div", (state) => resultOf(state) && { asked: state.pending.recluster }, recluster),
};
