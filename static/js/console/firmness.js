// "How firm is it?": the sentences first, then the figures that they rest on.
import { table } from "../shared/chart.js";
import { h } from "../shared/dom.js";
import { _, figure, isolated, listed, number, percent } from "../shared/words.js";
import { lines } from "./answer-words.js";
import { acting } from "./feedback.js";
import { call } from "./meeting.js";
import { button, card } from "./parts.js";
import { redraw, region, shownWhen } from "./patch.js";
import { Remote } from "./remote.js";

const IN_BRIEF = 4;
const PLACES = 4;
const RULES = {
  equal_weights: _("With equal weights"),
  no_penalties: _("With no penalties"),
  majority: _("By majority votes between pairs"),
};
const WAYS = { accept: _("Accept"), defer: _("Still in the running"), reject: _("Set aside") };
const LIKENESS = { low: _("low"), medium: _("medium"), high: _("high") };

const likeness = ({ ws, label }) => (ws === null ? null : `${figure(ws)} (${LIKENESS[label]})`);
const signed = (value, words) => (value === null ? null : `${value > 0 ? "+" : ""}${words(value)}`);
const inOrder = (ranking) =>
  ranking.slice(0, PLACES).map((tier) => tier.map(isolated).join(" = ")).join(" › ") + (ranking.length > PLACES ? " › …" : "");

const grounds = (title, columns, rows) => rows.length > 0 && h("details.lesser", { "data-key": title },
  h("summary", title),
  h(".chart-table", { tabindex: 0, role: "group", "aria-label": title }, table(columns, rows)));

const figures = ({ other_rankings: others, resampling, dividing_pairs: pairs, camps, similarity, stability }) => [
  grounds(_("The ranking under other rules"), [_("Rule"), _("Leader changes"), _("Likeness to the result (WS)"), _("Ranking")],
    Object.entries(others).map(([rule, other]) => [RULES[rule], other.leader_changes, likeness(other), inOrder(other.ranking)])),
  grounds(_("Each option’s chance of leading"), [_("Option"), _("Chance"), _("So")],
    Object.entries(WAYS).flatMap(([way, words]) => resampling[way].map((name) => [name, percent(resampling.chances[name]), words]))),
  grounds(_("The pairs that divide the room"), [_("Option"), _("Preferred by"), _("Against"), _("Preferred by")],
    pairs.map(({ pair, shares }) => [pair[0], percent(shares[0]), pair[1], percent(shares[1])])),
  grounds(_("What each cluster could live with"), [_("Cluster"), _("Experts"), _("Favourite"), _("Could live with"), _("Likeness to the result (WS)")],
    camps.map((camp, at) => [at + 1, number(camp.size), listed(camp.favourite, Infinity), listed(camp.could_live_with, Infinity), likeness(similarity.clusters[at])])),
  grounds(_("What each round changed"), [_("Round"), _("Leader changed"), _("Likeness to the round before (WS)"), _("Consensus"), _("Backing")],
    stability.rounds.map((step) => [step.round, step.leader_changes, likeness(step),
      signed(step.consensus_change, number), signed(step.backing_change, percent)])),
];

function awaited(job) {
  if (!job) return h("p.hint", _("The record does not say."));
  if (job.status !== "failed") return h("p.hint", _("This is being worked out, and appears here by itself."));
  return [
    h("p.notice.warn", _("This could not be worked out. The result itself stands."), " ", job.error),
    h(".row", button(_("Try again"), acting(() => call("POST", `/jobs/${job.id}/retry`)), ".small")),
  ];
}

const said = (most) => region(".stack.tight",
  ({ firmness, firmness_job: job }) => ({ firmness, job }),
  ({ firmness, job }) => (firmness ? [h("p", h("strong", firmness[0])), lines(firmness.slice(1, most))] : awaited(job)));

export const firmnessInBrief = () => shownWhen((state) => state.result && state.round?.status !== "open",
  card(_("How firm is it?"), h(".brief", said(IN_BRIEF)),
    h(".stack.tight",
      h("a", { href: "#analysis" }, _("The full analysis, with every chart")),
      shownWhen((state) => state.reasons.some(({ count }) => count), h("a", { href: "#reasons" }, _("Both sides’ reasons"))))));

export function firmnessCard() {
  const tables = h(".grounds");
  const element = card(_("How firm is it?"), h(".halves", said(), shownWhen((state) => state.firmness, h("div", tables))));
  const remote = new Remote({
    path: () => "/insight",
    version: (state) => state.firmness && [state.result.round, state.result.ranking, state.firmness],
    places: [element],
    show: (insight) => redraw(tables, insight.resampling && figures(insight)),
  });
  element.append(remote.problem);
  return element;
}
