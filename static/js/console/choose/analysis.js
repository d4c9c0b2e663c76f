// The charts of the latest result, and the comparison of methods on request.
import { ApiError } from "../../shared/api.js";
import { ChartView } from "../../shared/chart.js";
import { sleep } from "../../shared/clock.js";
import { fill, h } from "../../shared/dom.js";
import { _ } from "../../shared/words.js";
import { acting } from "../feedback.js";
import { firmnessCard } from "./firmness.js";
import { call, now, nth, pages, read, resultVersion, watch } from "../meeting.js";
import { withLabels } from "../option-names.js";
import { button, card } from "../parts.js";
import { list, region, shownWhen } from "../patch.js";
import { Remote } from "../remote.js";
import { resultOf } from "./state.js";

const ORDER = ["consensus", "map", "clusters", "weights", "ranking", "chances", "trust"];
const POLL = 700;
const PATIENCE = 8000;

/** Charts by name, each keeping its place and its open table while its figures change. */
class Gallery {
  constructor(heading) {
    this.element = h(".charts");
    this.views = new Map();
    this.place = list(this.element, (name) => {
      this.views.set(name, new ChartView({ heading }));
      return h(".card", { "data-chart": name }, this.views.get(name).element);
    });
  }

  show(charts, names = Object.keys(charts)) {
    this.element.ariaBusy = false;
    const shown = names.filter((name) => name in charts);
    this.place(shown);
    for (const name of shown) this.views.get(name).show(charts[name]);
  }
}

function comparison() {
  const [gallery, status] = [new Gallery("h3"), h("p.hint", { role: "status" })];
  async function compare() {
    const [asked, started] = [nth(now.state.result.round), performance.now()];
    let job = await call("POST", "/diagnostics");
    try {
      while (job.status !== "done") {
        if (job.status === "failed") throw new ApiError(job.error, 409);
        const stuck = job.status === "queued" && performance.now() - started > PATIENCE;
        const text = stuck ? _("No worker has taken it yet. It starts as soon as one does.") : _("Comparing. The meeting can go on meanwhile.");
        if (status.textContent !== text) fill(status, text);
        await sleep(POLL);
        job = await read(`/jobs/${job.id}`);
      }
      gallery.show((await read(`/jobs/${job.id}/output`)).charts);
    } finally {
      fill(status);
    }
    fill(status, _("Compared on the answers up to round %(asked)s.", { asked }));
  }
  watch((state) => state.question.number, () => {
    gallery.show({});
    fill(status);
  });
  return [
    card(_("Does the method matter?"),
      h("p", _("Play this meeting’s answers again with other numbers of clusters, with and without trust, and with and without altruism. It changes no result.")),
      h(".row", button(_("Compare the methods"), acting(compare)), status)),
    gallery.element,
  ];
}

const notes = (texts) => texts.length > 0 && [
  h("summary", _("Notes on this round")), h("ul.why", texts.map((text) => h("li", text)))];

export function analysis() {
  const all = new Gallery("h2");
  const remote = new Remote({
    // The round is there so that a late reply about the one before is dropped.
    path: () => `/charts?round=${now.state.result?.round}`,
    version: (state) => resultOf(state) && [resultVersion(state), Boolean(state.firmness)],
    places: [all.element],
    show: (charts) => all.show(charts, [...new Set([...ORDER, ...Object.keys(charts)])]),
  });
  // The last round's charts must not pass for the new headline's.
  watch((state) => state.result?.round, () => (all.element.ariaBusy = true));
  const lead = ({ round, headline }) => [h("p.eyebrow", _("Result of round %(round)s", { round: nth(round) })), h("h2", withLabels(headline))];
  return h(".stack",
    shownWhen((state) => !state.result, card(_("No result yet"),
      h("p", _("The charts, and how firm the result is, appear here once a round has closed.")))),
    shownWhen((state) => state.result, h(".stack",
      region("div", (state) => state.result, lead),
      firmnessCard(),
      remote.problem,
      all.element,
      region("details.card", (state) => state.notes, notes),
      comparison(),
      h("p", h("a", { href: `${pages}/report` }, _("The report so far, and its exports"))))));
}
