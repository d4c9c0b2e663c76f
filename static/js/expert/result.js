// What the room came to: the headline, the one order, and where you stand. The rest folds away.
import { ordinal } from "../shared/by-question.js";
import { h, named } from "../shared/dom.js";
import { afterDoubt, inDoubt } from "../shared/doubt.js";
import { shortLabels } from "../shared/labels.js";
import { translated, worded } from "../shared/wording.js";
import { _, number } from "../shared/words.js";
import { standChart } from "./chart.js";
import { folded, heading, inWords, rankingList } from "./pieces.js";
import { allReasons } from "./sides.js";
import { standingFold } from "./standing.js";

const order = ({ ranking, leaders }) => rankingList("group", ranking, leaders.length);
const tooFew = () => h("p", _("Too few answered for a result to be shown without giving someone's answer away."));
export const roundOf = (state) => ({ round: ordinal(state, (state.result ?? state.withheld).round) });
const inBrief = (state) => [h("p", inWords(state, state.result.headline)), inDoubt(state.doubtful_seats), order(state.result)];

export const lastResult = (state) => state.result && folded("last", _("The result of round %(round)s", roundOf(state)), inBrief(state));

export function whatNext({ result, updates, doubtful_seats: doubtful }) {
  if (updates.some(({ pending }) => pending)) return _("Another round would be a fresh look in the light of the update. It will appear here.");
  if (result && doubtful) return afterDoubt();
  if (result?.decide) return _("Next, the moderator records the decision. It will appear here.");
  return _("Wait for the moderator. The next step will appear here.");
}

function criteriaTable(state) {
  const { criteria, ranking } = state.result;
  if (!criteria) return null;
  const [[low, high], label] = [criteria.scale, shortLabels(state)];
  const cell = (name) => ({ medians }) => h("td", medians[name] === null ? "–" : number(medians[name]));
  const table = h(
    "table.figures",
    h("thead", h("tr", h("th", { scope: "col" }, _("Option")), criteria.rows.map(({ name }) => h("th", { scope: "col" }, worded(name))))),
    h("tbody", ranking.flat().map((name) => h("tr", h("th", { scope: "row" }, named(label(name))), criteria.rows.map(cell(name))))),
  );
  return folded(
    "criteria",
    _("Ratings by criterion"),
    h("p.hint", _("The room's middle rating, from %(low)s (worst) to %(high)s (best). A dash means that too few rated it.", { low, high })),
    h(".sideways", { tabindex: "0", role: "group", "aria-label": _("Ratings by criterion") }, table),
    criteria.most_divided && h("p", _("The room disagrees most about %(criterion)s.", { criterion: translated(criteria.most_divided) })),
  );
}

export const withheldScreen = (state) => [heading(_("Round %(round)s has closed", roundOf(state))), tooFew(), h("p.hint", whatNext(state)), standingFold(state)];

export function resultScreen({ state }) {
  const { result, withheld } = state;
  if (withheld) return withheldScreen(state);
  const sentences = (key, label, texts) => texts.length > 0 && folded(key, label, texts.map((text) => h("p", inWords(state, text))));
  return [
    // The bar names the round, unless a later one was set aside.
    result.round !== state.round.number && h("p.eyebrow", _("Result of round %(round)s", roundOf(state))),
    heading(inWords(state, result.headline)),
    inDoubt(state.doubtful_seats),
    h(".card", order(result)),
    standChart(state),
    h("p.hint", whatNext(state)),
    standingFold(state),
    sentences("groups", _("Groups that differ"), result.differing),
    allReasons(state),
    criteriaTable(state),
    sentences("grounds", _("How it was counted"), result.explanation),
  ];
}

/** Under a decision. */
export const lastStand = (state) => stoodFold(state, inBrief);

export function stoodFold(state, told) {
  const { decision, result, withheld } = state;
  if (!result && !withheld) return null;
  const later = decision && decision.round !== (result ?? withheld).round;
  return [
    folded(
      "stood",
      later ? _("Counted after the decision") : _("Where the room stood"),
      later && h("p.hint", _("Round %(round)s had no result yet when the decision was recorded, so the moderator had not seen it.", roundOf(state))),
      result ? told(state) : tooFew(),
    ),
    standingFold(state),
  ];
}
