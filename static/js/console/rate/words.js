// @ts-check
// Rating's terms: the frame's sentences about items, and a rating in words.
import { verdictName } from "../../shared/distribution.js";
import { translated } from "../../shared/wording.js";
import { _, ngettext, number } from "../../shared/words.js";
import { badge } from "../parts.js";

/** @param {import("./state.js").Verdict} verdict */
export const verdictBadge = (verdict) => badge(verdictName(verdict), verdict);

/** @param {number | null} point @param {import("../../shared/distribution.js").Scale} form @returns {string} */
export function pointWords(point, { scale, labels }) {
  if (point === null) return _("Cannot judge");
  const label = translated(labels?.[point - scale[0]]);
  return label ? _("%(point)s · %(label)s", { point: number(point), label }) : number(point);
}

/** @type {import("../choose/words.js").Words} */
export const words = {
  gather: _("Gather the items"),
  gathering: _("Experts suggest items from their phones, and you accept, merge or decline them."),
  tooFew: _("A round needs an item to rate."),
  add: _("Add an item"),
  addIt: _("Add the item"),
  name: _("Wording"),
  description: _("Evidence note (optional)"),
  suggesting: _("Experts can suggest items"),
  notSuggesting: _("Items from the room"),
  soFar: _("Items so far"),
  briefing: _("Briefing and items"),
  makeOne: _("Make one item…"),
  into: _("Into which item?"),
  fresh: _("Ask about every item again, also those that are settled"),
  quorumMet: (quorum) => _("The quorum of %(needed)s is met.", quorum),
  quorumAwaited: (quorum) => _("Not every item has its quorum of %(needed)s yet. “Cannot judge” does not count towards it.", quorum),
  quorumMissed: (quorum) => [
    _("The quorum is %(needed)s of %(seats)s for each item, and at least one may fall short of it.", quorum),
    _("Such an item stays undecided, and the next round asks about it again. Unfinished lists count as far as they go."),
  ],
  excused: () => _("Unfinished lists and earlier ratings count towards it."),
  updated: _("Everyone sees it at once. Settled items stay settled, so reopen any that it bears on."),
  madeOf: (count) => ngettext("Make an item of %(count)s suggestion", "Make one item of %(count)s suggestions", count),
  like: (option) => _("Like the item %(option)s", { option }),
  stance: (stance, option) => (stance === "for" ? _("Rated high: %(option)s", { option })
    : stance === "against" ? _("Rated low: %(option)s", { option }) : _("About %(option)s", { option })),
};
