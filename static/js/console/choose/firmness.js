// "How firm is it?": the sentences first, then the figures that they rest on.
import { table } from "../../shared/chart.js";
import { h } from "../../shared/dom.js";
import { allTranslated, translated } from "../../shared/wording.js";
import { _, figure, number, percent } from "../../shared/words.js";
import { lines } from "../answer-words.js";
import { acting } from "../feedback.js";
import { call, nth } from "../meeting.js";
import { withLabels } from "../option-names.js";
import { button, card, scrolling } from "../parts.js";
import { redraw, region, shownWhen } from "../patch.js";
import { brief, onInsight, resultOf } from "./state.js";

const PLACES = 4;
const RULES = {
  equal_weights: _("With equal weights"),
  no_penalties: _("With no penalties"),
  majority: _("By majority votes between pairs"),
};
const LIKENESS = { low: _("low"), medium: _("medium"), high: _("high") };

const likeness = ({ ws = null, label = "" } = {}) => (ws === null ? null : `${figure(ws)} (${LIKENESS[label]})`);
const signed = (value, words) => (value === null ? null : `${value > 0 ? "+" : ""}${words(value)}`);

const grounds = (title, columns, rows) => rows.length > 0 && h("details.lesser", { "data-key": title },
  h("summary", title), scrolling(title, table(columns, rows)));

function figures({ other_rankings: others, dividing_pairs: pairs, camps, similarity, stability, sensitivity }) {
  const options = (names) => h("ul.plain", names.map((name) => h("li", brief(name))));
  const inOrder = (places) => h("ol.why",
    places.slice(0, PLACES).map((tied) => h("li", tied.map((name, at) => [at > 0 && " = ", brief(name)]))));
  const compared = (title, first, rankings) => grounds(title, [first, _("Leader changes"), _("Likeness (WS)"), _("First places")],
    rankings.map(([called, other]) => [called, other.leader_changes, likeness(other), inOrder(other.ranking)]));
  return [
    compared(_("The order under other rules"), _("Rule"), Object.entries(others).map(([rule, other]) => [RULES[rule], other])),
    sensitivity && [
      compared(_("The order under other weights of the criteria"), _("Weights"), [
        [_("All equal"), sensitivity.equal_weights],
        ...Object.entries(sensitivity.alone).map(([criterion, other]) => [_("%(criterion)s alone", allTranslated({ criterion })), other]),
      ]),
      grounds(_("The weights at which the lead changes"), [_("Criterion"), _("Weight now"), _("Changes at"), _("Then first")],
        sensitivity.tipping_points.map(({ criterion, share, at, then_first: first }) => [translated(criterion), percent(share, 1), percent(at, 1), options(first)])),
    ],
    grounds(_("The pairs that divide the room"), [_("Option"), _("Preferred by"), _("Compared with"), _("Preferred by")],
      pairs.map(({ pair, shares }) => [brief(pair[0]), percent(shares[0]), brief(pair[1]), percent(shares[1])])),
    grounds(_("What each cluster could live with"), [_("Cluster"), _("Experts"), _("Favourite"), _("Could live with"), _("Likeness (WS)")],
      camps.map((camp, at) => [at + 1, camp.size, options(camp.favourite), options(camp.could_live_with), likeness(similarity.clusters[at])])),
    grounds(_("What each round changed"), [_("Round"), _("Leader changed"), _("Likeness to the round before (WS)"), _("Consensus"), _("Backing")],
      stability.rounds.map((step) => [nth(step.round), step.leader_changes, likeness(step),
        signed(step.consensus_change, number), signed(step.backing_change, percent)])),
  ];
}

function awaited(job) {
  if (!job) return h("p.hint", _("The record does not say."));
  if (job.status !== "failed") return h("p.hint", _("This is being worked out, and appears here by itself."));
  return [
    h("p.notice.warn", _("This could not be worked out. The result itself stands."), " ", job.error),
    h(".row", button(_("Try again"), acting(() => call("POST", `/jobs/${job.id}/retry`)), ".small")),
  ];
}

const said = (most) => region(".stack.tight",
  (state) => resultOf(state) && { firmness: state.firmness, job: state.firmness_job },
  ({ firmness, job }) => (firmness
    ? [h("p", withLabels(firmness[0])), lines(firmness.slice(1, most).map((sentence) => withLabels(sentence)))] : awaited(job)));

export const firmnessInBrief = () => shownWhen((state) => state.round?.status !== "open",
  card(_("How firm is it?"), said(1),
    h(".stack.tight",
      h("a", { href: "#analysis" }, _("The full analysis")),
      shownWhen((state) => state.reasons.some(({ count, against }) => count + against.count), h("a", { href: "#reasons" }, _("Both sides’ reasons"))))));

export function firmnessCard() {
  const tables = h(".grounds");
  const element = card(_("How firm is it?"), said(), tables);
  element.append(onInsight(element, (insight) => redraw(tables, insight && figures(insight))));
  return element;
}
