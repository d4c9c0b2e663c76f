// @ts-check
// An answer to a question of choosing, read back to whoever gave it.
import { contradictionNote } from "../shared/contradictions.js";
import { h } from "../shared/dom.js";
import { shortLabels } from "../shared/labels.js";
import { preferenceWords } from "../shared/preference-words.js";
import { allTranslated, translated, worded } from "../shared/wording.js";
import { _, listed, percent } from "../shared/words.js";
import { fullTiers, inCurrentNames, ratedUtilities } from "./answers.js";
import { ownPairs, workedOut } from "./moves.js";
import { firstFew, folded, inWords, rankingList, typed } from "./pieces.js";
import { stanceWords } from "./reason.js";

// Pairs in words stop being readable at about this many.
const SHOWN_PAIRS = 4;

/** @type {(answer: Record<string, any> & {ratios?: any[][]}, move: string | null, state: any) => string | undefined} */
function moveWords({ follow, hold, abstain, scores, ratios }, move, state) {
  if (abstain) return _("You abstained. Your opinion is left out until you give a new one.");
  if (hold || move === "restated" || (follow !== undefined && (!follow || state.advice?.length === 0))) return _("You kept your answer.");
  if (follow === 1 && !move) return _("You accepted the advice.");
  if (move && !state.advice.length) return _("You moved closer to your cluster, to cover for colleagues.");
  if (move || follow > 1) return _("You went further than the advice.");
  if (follow) return _("You went %(share)s of the way towards the advice.", { share: percent(follow) });
  if (scores) return listed(Object.entries(scores).map(([name, score]) => _("%(name)s: %(score)s", { name: translated(name), score })), Infinity);
  return ratios && listed(ratios.map(([a, b, ratio]) => _("%(a)s to %(b)s: %(ratio)s", allTranslated({ a, b, ratio }))), Infinity);
}

/** @type {(answer: any, state: any) => unknown[]} */
function ratingsGiven(answer, state) {
  const label = shortLabels(state);
  const row = (/** @type {[string, any]} */ [criterion, scores]) =>
    h("li", h("b", worded(criterion)), h("p", listed(Object.entries(scores).map(([name, score]) => _("%(name)s: %(score)s", { name: label(name), score })), Infinity)));
  const utilities = [...ratedUtilities(answer, state.round?.criteria ?? [])].map(([name, value]) => [name, value.toFixed(6)]);
  const levels = [...new Set(utilities.map(([, value]) => value))].sort((one, other) => other - one);
  return [
    rankingList("own", levels.map((level) => utilities.filter(([, value]) => value === level).map(([name]) => name))),
    folded("own-ratings", _("Your ratings"), h("ul.points", Object.entries(answer.criteria).map(row))),
  ];
}

/** @type {(kept: object, state: any, shown?: boolean) => unknown[]} `shown`: it is the one in the state. */
export function answerSummary(kept, state, shown = false) {
  const answer = inCurrentNames(kept, state);
  const move = workedOut(answer, state);
  const words = moveWords(answer, move, state);
  const list = (/** @type {string} */ key, /** @type {[string, string, number][]} */ pairs) =>
    pairs.length > 0 && firstFew(key, "ul.points", pairs.map((pair) => h("li", inWords(state, preferenceWords(...pair)))), SHOWN_PAIRS);
  const [[stance, option] = []] = Object.entries(answer.about ?? {});
  return [
    words && h("p", answer.hold && answer.pairs ? _("You kept your answer, apart from this:") : words),
    answer.ranking && rankingList("own", fullTiers(answer, state.alternatives.filter((/** @type {string} */ name) => !state.unjudged.includes(name)))),
    answer.criteria && ratingsGiven(answer, state),
    list("own-pairs", [...(answer.new ?? []), ...ownPairs(answer, state)]),
    answer.implied?.length > 0 && folded("implied", _("What your pairs with a withdrawn option imply"), list("implied-pairs", answer.implied)),
    answer.reason && h(".stand", { class: stance }, option && h("h3", inWords(state, stanceWords(String(stance), option))), typed(answer.reason)),
    shown && !move && contradictionNote(state.contradictions),
  ];
}
