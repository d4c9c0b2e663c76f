// @ts-check
// The rule, and every item's counts as a table.
import { table } from "../../shared/chart.js";
import { pointsOf, verdictName } from "../../shared/distribution.js";
import { h } from "../../shared/dom.js";
import { translated } from "../../shared/wording.js";
import { _, number } from "../../shared/words.js";
import { card, scrolling } from "../parts.js";
import { region } from "../patch.js";
import { isRated, itemsOf } from "./state.js";

/** @param {{items: import("./state.js").Item[], form: import("../../shared/distribution.js").Scale}} seen */
function counts({ items, form }) {
  const rows = items.flatMap(({ at, name, found }) =>
    (found ? [[at + 1, translated(name), verdictName(found.verdict), found.median, ...found.counts, found.cannot_judge]] : []));
  if (!rows.length) return h("p.hint", _("They appear here when a round closes."));
  return [
    scrolling(_("Counts by item"), table([_("No."), _("Item"), _("Verdict"), _("Median"), ...pointsOf(form).map((point) => number(point)), _("Cannot judge")], rows)),
    h("p.hint", _("The report adds each round and group, quartiles, stability and attrition.")),
  ];
}

export const analysis = () => h(".stack",
  card(_("The rule"), region("p", (state) => isRated(state) && state.form.rule, (rule) => rule.join(" "))),
  card(_("Ratings at each point"), region(".stack.tight.item-counts", (state) => isRated(state) && { items: itemsOf(state), form: state.form }, counts)));
