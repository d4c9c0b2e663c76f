// What the group came to: a round's result, both sides' reasons, and the decision.
import { h } from "../shared/dom.js";
import { afterDoubt, doubtWords } from "../shared/doubt.js";
import { Opinion } from "../shared/opinion.js";
import { _ } from "../shared/words.js";
import { standChart } from "./chart.js";
import { button, firstFew, folded, heading, rankingList, timeOf, typed } from "./pieces.js";
import { standingCard, standingChanged } from "./standing.js";

// So that one side cannot fill the screen before the other is heard.
const SHOWN_REASONS = 2;

export function reasons(state, { always = false } = {}) {
  if (!state.reasons.some(({ count }) => count)) return always && h("p.notice", _("Nobody has given a reason yet. You can add yours below."));
  const side = ({ option, count, texts }) => h(
    "section.card.stack.tight",
    h("h2", _("Why some prefer %(option)s", { option })),
    texts.length ? firstFew(`reasons-${option}`, "ul.quotes", texts.map((text) => h("li", typed(text))), SHOWN_REASONS) : h("p.hint", _("Nobody on this side has given a reason.")),
    count > texts.length && h("p.hint", _("These are %(shown)s of the %(count)s given.", { shown: texts.length, count })),
  );
  // The other side comes first: it is the one that may tell them something new.
  const [a, b] = state.reasons.map(({ option }) => option);
  const prefersFirst = state.opinion && [a, b].every((name) => state.alternatives.includes(name)) && new Opinion(state, state.opinion).of(a, b) > 0.5;
  return (prefersFirst ? [...state.reasons].reverse() : state.reasons).map(side);
}

// The explanation's last sentence tells the moderator what to do.
const explained = (result) => result.explanation.slice(0, -1).map((sentence) => h("p", sentence));

const groupRanking = (result) => h(
  "section.card.stack.tight",
  h("h2", _("The group's order")),
  rankingList("group", result.ranking),
  h(".stack.tight.hint", explained(result)),
);

const inDoubt = (seats) => seats > 0 && h("p.notice.warn", doubtWords(seats));

export const lastResult = ({ result, doubtful_seats: doubtful }) =>
  result && folded("last", _("The result of round %(round)s", result), h("p", h("b", result.headline)), inDoubt(doubtful), rankingList("group", result.ranking));

function whatNext({ result, advice, updates, doubtful_seats: doubtful }) {
  if (updates.some(({ pending }) => pending)) return _("If the moderator opens another round, it will be a fresh look in the light of the update. It will appear here.");
  if (result && doubtful) return afterDoubt();
  if (result?.decide) return _("Next, the moderator records the decision. It will appear here.");
  if (result?.next_round === "focus") return _("If the moderator opens another round, you will weigh the options in dispute again. It will appear here.");
  if (advice.length) return _("If the moderator opens another round, you will get advice on moving closer to the others. It will appear here.");
  return _("Wait for the moderator. The next step will appear here.");
}

const tooFew = () => h("p", _("Too few answered for a result to be shown without giving someone's answer away."));

export function resultScreen({ state }) {
  const { result, withheld } = state;
  const standing = standingCard(state);
  if (withheld) {
    return [heading(_("Round %(round)s has closed", withheld)), tooFew(), h("p.notice", whatNext(state)), standingChanged(state) && standing];
  }
  return [
    h("p.eyebrow", _("Result of round %(round)s", result)),
    heading(result.headline),
    inDoubt(state.doubtful_seats),
    h("p.notice", whatNext(state)),
    standingChanged(state) && standing,
    groupRanking(result),
    standChart(state),
    reasons(state),
    !standingChanged(state) && standing,
  ];
}

function lastStand({ decision, result, withheld, doubtful_seats: doubtful }) {
  const { round } = result ?? withheld ?? {};
  const later = decision && decision.round !== round;
  return round && h(
    "section.card.stack.tight",
    h("h2", later ? _("Counted after the decision") : _("Where the room stood")),
    later && h("p.hint", _("Round %(round)s had no result yet when the decision was recorded, so the moderator had not seen it.", { round })),
    result ? [h("p", result.headline, "."), inDoubt(doubtful), rankingList("group", result.ranking)] : tooFew(),
  );
}

export function overScreen(seat) {
  const { state } = seat;
  const { decision, meeting } = state;
  const before = lastStand(state);
  if (!decision) {
    const words = state.seat.status === "waiting" ? _("It ended before you were let in.") : _("No decision was recorded.");
    return [heading(_("This meeting has ended")), h("p", words, " ", _("You can close this page.")), before];
  }
  const departs = decision.recommended && decision.recommended !== decision.choice;
  return [
    heading(_("Decision: %(choice)s", decision)),
    h(
      "section.card.decision.stack.tight",
      typed(decision.reason),
      departs && h("p", h("b", _("This differs from %(recommended)s, which the room's answers in round %(round)s put forward.", decision))),
      h("p.hint", _("Recorded by %(by)s at %(time)s. The meeting is over.", { by: decision.by, time: timeOf(decision.at) })),
    ),
    h("a.button.primary.wide", { href: `/m/${meeting.id}/brief`, "data-key": "brief" }, _("Read the brief")),
    state.dissent && h("section.card.stack.tight", h("h2", _("Your dissent is on record")), typed(state.dissent)),
    !meeting.archived && button(".wide", state.dissent ? _("Reword or withdraw my dissent") : _("I disagree: record my dissent"), () => seat.dissent.open()),
    before,
    standingChanged(state) && standingCard(state),
  ];
}
