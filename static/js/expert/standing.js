// An expert's own standing, and why it changed.
import { h } from "../shared/dom.js";
import { TOLERANCE } from "../shared/preference-words.js";
import { _, ngettext, percent } from "../shared/words.js";
import { folded } from "./pieces.js";

const happened = () => ({
  refusal: _("You kept your answer, or went only a little way towards the advice."),
  drift: _("Your answer moved away from your cluster and from the group."),
  sinking: _("You put the leading option lower than both your earlier answer and the advice had it."),
});

const standingChanged = ({ standing }) =>
  Boolean(standing && (standing.value < 1 || standing.before < 1 || standing.judged?.flags.length || standing.covered || standing.waived));

function why({ standing, round, step }) {
  const { value, before, judged, covered, waived, limits } = standing;
  const flags = judged?.flags ?? [];
  const fields = { before: percent(before), value: percent(value) };
  const cover = judged?.altruism >= 1 - TOLERANCE
    ? _("Colleagues who trust you went further, and covered for you in full.")
    : judged?.altruism > 0 && _("Colleagues who trust you went further, and covered for part of that.");
  return [
    waived && _("The moderator undid your last penalty."),
    value < before - TOLERANCE && _("It fell from %(before)s.", fields),
    value > before + TOLERANCE && _("It rose from %(before)s, because you answered again.", fields),
    value < 1 && Math.abs(value - before) <= TOLERANCE && !flags.length && _("It was lowered in an earlier round."),
    ...flags.map((flag) => happened()[flag]),
    flags.length && cover,
    flags.length && judged.factor === 1 && _("It cost you nothing."),
    judged && !flags.length && value === before && _("Your answer to the advice cost you nothing."),
    covered && ngettext("By going further you covered for %(count)s colleague.", "By going further you covered for %(count)s colleagues.", covered),
    value < 1 && round.judging.recovery && step !== "over" && ngettext(
      "You get %(count)s point back for each round that you answer, unless you hold or go against advice.",
      "You get %(count)s points back for each round that you answer, unless you hold or go against advice.",
      Math.round(limits.recovery * 100)),
  ].filter(Boolean).join(" ");
}

/** Only once something has happened to it. */
export const standingFold = (state) => standingChanged(state) && folded(
  "standing",
  _("Your standing: %(value)s", { value: percent(state.standing.value) }),
  h("p", why(state)),
  h("p.hint", _("Standing is how much your answers weigh in the order. When heads are counted, yours always counts in full.")),
);
