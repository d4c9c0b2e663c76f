// @ts-check
// Rating each item: all that the console's frame asks of that kind of question.
import { VERDICTS } from "../../shared/distribution.js";
import { h, named } from "../../shared/dom.js";
import { translated, worded } from "../../shared/wording.js";
import { _, ngettext, number } from "../../shared/words.js";
import { nth } from "../meeting.js";
import { fact, quoted } from "../parts.js";
import { analysis } from "./analysis.js";
import { addItem, changesCard } from "./changes.js";
import { entry } from "./entry.js";
import { overviewCard, voteCard } from "./overview.js";
import { itemsOf } from "./state.js";
import { pointWords, verdictBadge, words } from "./words.js";

/** @param {any} state */
const spent = (state) => state.alternatives.length > 0 && !state.next_asks.length;

/** @type {NonNullable<import("../kinds.js").Kind["asks"]>} */
function asks(round, state) {
  const asked = round.asks ?? state.next_asks;
  const [count, all] = [asked.length, number(state.alternatives.length)];
  if (!count) return _("Nothing is left to ask, so another round would ask about every item again.");
  if (count === 1) return _("Everyone rates one item: %(item)s", { item: translated(state.alternatives[asked[0]]) });
  if (count === state.alternatives.length) return ngettext("Everyone rates the %(count)s item.", "Everyone rates all %(count)s items.", count);
  if (round.kind === "chosen") return ngettext("Everyone rates %(count)s of the %(all)s items.", "Everyone rates %(count)s of the %(all)s items.", count, { all });
  return ngettext("Everyone rates %(count)s of the %(all)s items: it is unsettled, new or reopened.",
    "Everyone rates %(count)s of the %(all)s items: those that are unsettled, new or reopened.", count, { all });
}

/** @param {any} state @param {string | undefined} verdict */
const having = (state, verdict) => itemsOf(state).filter(({ found }) => found?.verdict === verdict).map(({ name }) => name);

/** @param {any} state @returns {import("../decision.js").Proposal} */
const proposal = (state) => ({
  several: true,
  order: ["accepted", "divided", "undecided", undefined, "rejected"].flatMap((verdict) => having(state, verdict)),
  proposed: having(state, "accepted"),
  tied: [],
  legend: _("Which items are accepted?"),
  none: state.result && !having(state, "accepted").length ? _("No item is adopted") : undefined,
  marks: Object.fromEntries(VERDICTS.flatMap((verdict) => having(state, verdict).map((name) => [name, verdict]))),
});

/** @param {any} state @param {string[]} chosen */
function cautions(state, chosen) {
  if (!state.result) return [];
  const accepted = having(state, "accepted");
  const unsettled = state.alternatives.length - accepted.length - having(state, "rejected").length;
  const added = chosen.filter((name) => name && !accepted.includes(name)).length;
  const left = accepted.filter((name) => !chosen.includes(name)).length;
  return [
    unsettled > 0 && ngettext("%(count)s item is not settled. The record will say so.", "%(count)s items are not settled. The record will say so.", unsettled),
    !accepted.length && !chosen.length && _("No item is accepted. To record that, tick “Another course”."),
    added > 0 && ngettext("You have ticked %(count)s item that the room did not accept. Say why in your reason.",
      "You have ticked %(count)s items that the room did not accept. Say why in your reason.", added),
    left > 0 && ngettext("You have left out %(count)s item that the room accepted. Say why in your reason.",
      "You have left out %(count)s items that the room accepted. Say why in your reason.", left),
  ];
}

/** @param {any} seat @param {any} state */
function begun(seat, { round, alternatives }) {
  const done = round.asks.filter((/** @type {number} */ at) => Object.hasOwn(seat.answer.ratings ?? {}, alternatives[at]));
  return _("%(done)s of %(asked)s rated", { done: number(done.length), asked: number(round.asks.length) });
}

/** @param {any} seat @param {any} state */
function answer(seat, state) {
  const [ratings, comments] = ["ratings", "comments"].map((part) => new Map(Object.entries(seat.answer[part] ?? {})));
  return [
    !seat.answered && h("p", begun(seat, state)),
    h("ul.plain.given", itemsOf(state).filter(({ name }) => ratings.has(name) || comments.get(name)).map(({ name }) => h("li",
      worded(name), " ",
      ratings.has(name) && h("strong", named(pointWords(ratings.get(name), state.form))),
      Boolean(comments.get(name)) && h("ul.quotes", h("li", quoted(comments.get(name))))))),
  ];
}

/** @type {import("../kinds.js").Kind} */
export const rate = {
  words,
  add: addItem,
  asks,
  spent,
  proposal,
  mark: verdictBadge,
  cautions,
  entry,
  answer,
  begun,
  standing: ({ opinion }, { result }) =>
    fact(_("After round %(round)s", { round: nth(result.round) }), ngettext("%(count)s item rated", "%(count)s items rated", opinion.rated)),
  result: () => h(".stack", voteCard(), overviewCard()),
  analysis,
  options: changesCard,
};
