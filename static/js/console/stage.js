// The top of the main view: the result in plain words, then the one next step.
import { announce, h } from "../shared/dom.js";
import { inDoubt } from "../shared/doubt.js";
import { _, ngettext } from "../shared/words.js";
import { isOver, nth, watch } from "./meeting.js";
import { chosen, decided } from "./orders.js";
import { withLabels } from "./option-names.js";
import { badge } from "./parts.js";
import { region } from "./patch.js";
import { nextStep } from "./step.js";

const decision = (made) => [h("p.eyebrow", _("Decision")), decided(made, "h2.headline")];

/** Until the next question's first round, the room is still talking about the last one. */
const justDecided = (state) => !state.round && !state.decision && [...state.agenda].reverse().find(({ decision: made }) => made);

const previous = ({ position, decision: { choice } }) => [
  h("a", { href: "#agenda" }, _("Question %(position)s was decided", { position })), chosen(choice, "div")];

/** Once the meeting has moved on from a result, its headline is enough. */
function result({ round, headline, explanation, differing = [], past, unseen, withheld, doubtful }) {
  const why = h("p.hint", withLabels(explanation.join(" ")));
  return [
    h("p.eyebrow", _("Result of round %(round)s", { round: nth(round) }), " ", doubtful > 0 && badge(_("In doubt"), "warn")),
    h(past ? "h2" : "h2.headline", withLabels(headline)),
    differing.length > 0 && h(".notice.stack.tight", differing.map((sentence) => h("p", withLabels(sentence)))),
    inDoubt(doubtful),
    !past && why,
    unseen && h("p.hint", _("This result came after the decision, and was not seen when that was made.")),
    withheld && h("p.hint", _("Only moderators see this. It rests on fewer than three answers, which it would give away.")),
  ];
}

const dissent = (count) => h("a", { href: "#reasons" },
  ngettext("%(count)s expert has recorded dissent", "%(count)s experts have recorded dissent", count));

export function stage() {
  const past = (state) => isOver(state) || (state.round && state.round.status !== "closed");
  const element = h(".card.stage", { tabindex: -1 },
    region(".stack.tight", (state) => state.decision, decision),
    region(".notice.good", justDecided, previous),
    region(".stack.tight", (state) => state.overtaken?.seen && { ...state.overtaken.seen, past: true, doubtful: state.decision.doubtful_seats }, result),
    region("p.notice.warn", (state) => state.counts.dissenting, dissent),
    region(".stack.tight", (state) => state.result && {
      ...state.result,
      differing: state.differing,
      past: past(state),
      unseen: state.overtaken?.round === state.result.round,
      withheld: Boolean(state.withheld),
      doubtful: state.doubtful_seats,
    }, result),
    nextStep());
  watch((state) => [state.question.number, state.next.action, state.round?.number, state.result?.round], (step, before) => {
    if (before) announce([...element.querySelectorAll("h2")].map((title) => title.textContent).join(". "));
  });
  return element;
}
