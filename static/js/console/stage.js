// The top of the main view: the result in plain words, then the one next step.
import { announce, h, named } from "../shared/dom.js";
import { doubtWords } from "../shared/doubt.js";
import { _, ngettext } from "../shared/words.js";
import { watch } from "./meeting.js";
import { badge, quoted, time } from "./parts.js";
import { region } from "./patch.js";
import { nextStep } from "./step.js";

const VERDICTS = {
  agreed: () => badge(_("Agreed"), "good"),
  split: () => badge(_("Split"), "warn"),
  open: () => badge(_("Not agreed"), "warn"),
};

const decided = (decision) => [
  h("p.eyebrow", _("Decision")),
  h("h2.headline", named(decision.choice)),
  quoted(decision.reason),
  h("p.hint", _("Recorded by %(by)s", decision), " · ", time(decision.at)),
];

/** Once the meeting has moved on from a result, its headline is enough. */
function result({ round, verdict, headline, explanation, past, unseen, withheld, doubtful }) {
  // The last sentence says what to do, and stands beside the button.
  const why = h("ul.why", explanation.slice(0, -1).map((sentence) => h("li", sentence)));
  return [
    h("p.eyebrow", _("Result of round %(round)s", { round }), " ", doubtful > 0 ? badge(_("In doubt"), "warn") : VERDICTS[verdict]()),
    h(past ? "h2" : "h2.headline", headline),
    doubtful > 0 && h("p.notice.warn", doubtWords(doubtful)),
    !past && why,
    unseen && h("p.hint", _("This result came after the decision, and was not seen when that was made.")),
    withheld && h("p.hint", _("Only moderators see this. It rests on fewer than three answers, which it would give away.")),
  ];
}

const dissent = (count) => h("a", { href: "#reasons" },
  ngettext("%(count)s expert has recorded dissent", "%(count)s experts have recorded dissent", count));

export function stage() {
  const past = (state) => Boolean(state.decision) || (state.round && state.round.status !== "closed");
  const element = h(".card.stage", { tabindex: -1 },
    region(".stack.tight", (state) => state.decision, decided),
    region(".stack.tight", (state) => state.overtaken?.seen && { ...state.overtaken.seen, past: true, doubtful: state.decision.doubtful_seats }, result),
    region("p.notice.warn", (state) => state.counts.dissenting, dissent),
    region(".stack.tight", (state) => state.result && {
      ...state.result,
      past: past(state),
      unseen: state.overtaken?.round === state.result.round,
      withheld: Boolean(state.withheld),
      doubtful: state.doubtful_seats,
    }, result),
    nextStep());
  watch(({ next, round, result, decision }) => [next.action, round?.number, result?.round, decision], (step, before) => {
    if (before) announce([...element.querySelectorAll("h2")].map((title) => title.textContent).join(". "));
  });
  return element;
}
