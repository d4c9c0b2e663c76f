// Where an expert stands: each option's score for them, their cluster and the group.
import { h, named } from "../shared/dom.js";
import { Opinion } from "../shared/opinion.js";
import { places } from "../shared/ranking-control.js";
import { _, figure, listed, ngettext } from "../shared/words.js";
import { folded } from "./pieces.js";

const DRAWN = 6;

export function standChart(state) {
  if (!state.opinion || !state.group) return null;
  const [you, group] = [state.opinion, state.group].map((matrix) => new Opinion(state, matrix));
  const cluster = state.cluster && new Opinion(state, state.cluster.opinion);
  const ranking = state.result.ranking.map((tier) => tier.filter((name) => you.names.includes(name))).filter((tier) => tier.length);
  if (you.names.length < 2) return null;
  const series = [
    { mark: "you", label: _("You"), opinion: you, tiers: you.tiers() },
    cluster && { mark: "cluster", label: _("Your cluster"), opinion: cluster, tiers: cluster.tiers() },
    { mark: "group", label: _("The group"), opinion: group, tiers: ranking },
  ].filter(Boolean);
  const order = ranking.flat();
  const drawn = order.filter((name, at) => at < DRAWN || name === series[0].tiers[0][0]);
  const first = ({ tiers }) => listed(tiers[0], 3);
  const reading = [
    _("You put %(option)s first.", { option: first(series[0]) }),
    cluster && ngettext(
      "Your cluster (you and the %(count)s who answered most like you) puts %(option)s first.",
      "Your cluster (you and the %(count)s who answered most like you) puts %(option)s first.",
      state.cluster.size - 1, { option: first(series[1]) }),
    _("The group puts %(option)s first.", { option: first(series.at(-1)) }),
  ].filter(Boolean).join(" ");
  return h(
    "section.card.stack.tight",
    h("h2", _("Where you stand")),
    h("p", reading),
    h(
      ".plot",
      { role: "img", "aria-label": _("A chart of each option's score. The table below has its figures.") },
      h(".legend", series.map(({ mark, label }) => h("span", h(`i.mark.${mark}`), label))),
      drawn.map((name) => h("", named(name), track(series.map(({ mark, opinion }) => [mark, opinion.score(name)])))),
      h(".ends", h("span", _("Worse")), h("span", _("Better"))),
    ),
    !cluster && h("p.hint", _("Your cluster, those who answered most like you, has fewer than three experts. It is not shown, since that would give away their answers.")),
    folded("figures", _("Show as a table"), table(order, series)),
  );
}

/** A line from 0 to 1 with marks on it. */
export function track(marks, ...more) {
  return h(".track", more, marks.map(([mark, at]) => h(`i.mark.${mark}`, { style: `inset-inline-start: ${(at * 100).toFixed(1)}%` })).reverse());
}

function table(order, series) {
  const place = series.map(({ tiers }) => places(tiers));
  const cell = (name) => ({ opinion }, at) =>
    h("td", h("b", String(place[at].get(name))), " ", h("span.hint", `(${figure(opinion.score(name), [], { places: 0, scale: 100 })})`));
  return h(
    "table.figures",
    h("caption.hint", _("Each option's place, and its score out of 100")),
    h("thead", h("tr", [_("Option"), ...series.map(({ label }) => label)].map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", order.map((name) => h("tr", h("th", { scope: "row" }, named(name)), series.map(cell(name))))),
  );
}
