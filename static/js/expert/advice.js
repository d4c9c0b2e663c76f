// Advice in words, and what keeping one's answer would cost.
import { h } from "../shared/dom.js";
import { side, TOLERANCE } from "../shared/preference-words.js";
import { translated } from "../shared/wording.js";
import { _, percent } from "../shared/words.js";
import { changes } from "./moves.js";
import { firstFew, inWords } from "./pieces.js";
import { foreseen } from "./refusal.js";

const SHOWN_CHANGES = 1;

function asked(change) {
  // Told from the side of the option that the expert prefers, or is asked to.
  const flip = (side(change.from) || side(change.to)) < 0;
  const [a, b] = translated(flip ? [change.b, change.a] : [change.a, change.b]);
  const [from, to] = flip ? [1 - change.from, 1 - change.to] : [change.from, change.to];
  return !side(to) ? _("Treat %(a)s and %(b)s as equal", { a, b })
    : side(to) < 0 ? _("Prefer %(b)s to %(a)s instead", { a, b })
    : !side(from) ? _("Prefer %(a)s to %(b)s", { a, b })
    : to < from ? _("Prefer %(a)s to %(b)s less strongly", { a, b })
    : _("Prefer %(a)s to %(b)s more strongly", { a, b });
}

export const adviceList = (state) =>
  firstFew("changes", "ul.points.changes", changes(state).map((change) => h("li", inWords(state, asked(change)))), SHOWN_CHANGES);

/** A sentence, or null where it costs nothing. */
export function keepingCosts(state) {
  const { judging } = state.round;
  const { value, limits } = state.standing;
  if (!judging.penalties || foreseen(state, {}) !== "short") return null;
  const fields = { now: percent(value), lowest: percent(limits.lowest) };
  if (value <= limits.lowest + TOLERANCE) return _("Keeping leaves your standing at %(lowest)s, the lowest.", fields);
  // A room of two is not told which pairs are in dispute, and those cost nothing.
  if (state.withheld && judging.by_heads) return _("Keeping may lower your standing (your weight).");
  return judging.altruism
    ? _("Keeping lowers your standing (your weight) from %(now)s to %(lowest)s, unless colleagues cover for you.", fields)
    : _("Keeping lowers your standing (your weight) from %(now)s to %(lowest)s.", fields);
}
