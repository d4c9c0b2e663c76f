// @ts-check
// How the options were rated on each criterion, and how much the weights matter.
import { table } from "../../shared/chart.js";
import { h } from "../../shared/dom.js";
import { setOff } from "../../shared/labels.js";
import { allTranslated, worded } from "../../shared/wording.js";
import { _, figure, percent } from "../../shared/words.js";
import { now } from "../meeting.js";
import { badge, card, scrolling } from "../parts.js";
import { redraw, region, shownWhen } from "../patch.js";
import { brief, label, onInsight, resultOf } from "./state.js";

/** @param {number | null} value */
const mean = (value) => (value === null ? null : figure(value, [], { places: 1 }));

/** @param {any} given */
function ratings({ rows, means, totals, scale: [low, high], most_divided: divided, ranking, leaders }) {
  /** @type {{name: string, share: number}[]} */
  const criteria = rows;
  const heading = (/** @type {{name: string, share: number}} */ { name, share }) =>
    [worded(name), " ", h("span.hint", percent(share)), " ", name === divided && badge(_("Most disputed"), "warn")];
  const figures = table([_("Option"), ...criteria.map(heading), _("Weighted")],
    ranking.flat().map((/** @type {string} */ option) =>
      [brief(option), ...criteria.map(({ name }) => mean(means[name][option])), mean(totals[option])]));
  figures.classList.add("figures-table");
  figures.querySelectorAll("tbody tr")[leaders.length - 1]?.classList.add("last-chosen");
  return [
    h("p.hint", _("Mean ratings from %(low)s to %(high)s, where high is good. The rows keep the room’s order, which need not follow the means.", { low, high })),
    scrolling(_("Options by criteria"), figures),
  ];
}

/** @param {{criterion: string, share: number, at: number, then_first: string[]}[]} points */
function smallestChange([point]) {
  if (!point) return _("No change to the weight of one criterion would change the lead.");
  const { criterion, share, at, then_first: first } = point;
  const places = percent(at) === percent(share) ? 1 : 0;
  const fields = { ...allTranslated({ criterion, first }), share: percent(share, places), at: percent(at, places) };
  const sentence = first.length !== now.state.result.winners
    ? _("If the weight of %(criterion)s went from %(share)s to %(at)s, %(first)s would tie.", fields)
    : fields.at === fields.share ? _("With the slightest change in the weight of %(criterion)s, %(first)s could lead.", fields)
      : _("If the weight of %(criterion)s went from %(share)s past %(at)s, %(first)s would lead.", fields);
  return setOff(sentence, [criterion, ...first], label);
}

/** @param {any} state */
const rated = (state) => resultOf(state) && state.criteria && { ...state.criteria, ranking: state.result.ranking, leaders: state.result.leaders };

export function criteriaCard() {
  const tipping = h("p");
  const element = card(_("By criterion"), region(".stack.tight", rated, ratings), tipping);
  onInsight(element, (insight) => redraw(tipping, insight?.sensitivity && smallestChange(insight.sensitivity.tipping_points)));
  return shownWhen(rated, element);
}
