// What stands above and below every screen: news, answers that did not count, and who is seated.
import { ordinal } from "../shared/by-question.js";
import { closing, farOff } from "../shared/clock.js";
import { h } from "../shared/dom.js";
import { allTranslated, translated } from "../shared/wording.js";
import { _ } from "../shared/words.js";
import { anonymous, numbered, questionLine } from "./agenda.js";
import { decisionNotice, earlierDecisions } from "./decisions.js";
import { button, folded, fromTemplate, timeOf, typed } from "./pieces.js";

const update = ({ at, text }) => h("", h("p", h("b", _("Update from the moderator, %(time)s", { time: timeOf(at) }))), typed(translated(text)));

function updates({ state, updateIsNews }) {
  const [latest, ...earlier] = [...state.updates].reverse();
  if (!updateIsNews) return null;
  return h(".notice.warn.update.stack.tight", { tabindex: "-1" }, update(latest), earlier.length > 0 && folded("earlier", _("Earlier updates"), earlier.map(update)));
}

function changedOptions(seat) {
  const { optionChanges, kind } = seat;
  if (!optionChanges.length) return null;
  return h(
    ".notice.warn.options-changed.stack.tight",
    { tabindex: "-1" },
    h("p", h("b", kind.itemwise ? _("The items have changed") : _("The options have changed"))),
    optionChanges.map((text) => h("p", text)),
    // Sending an answer puts it away, but a list is never sent.
    kind.itemwise && h(".row", button(".small", _("Got it"), () => seat.show(null), "changes-seen")),
  );
}

/** No answer is offered for another question than its own, nor read in the light of that one's options. */
function missedForGood(seat, { question, answer, alternatives }) {
  const { title, kind } = numbered(seat.state, question);
  const then = { alternatives: alternatives ?? answer.among ?? [], unjudged: [] };
  return h(
    ".notice.warn.stack.tight",
    { role: "alert" },
    h("p", h("b", seat.kinds[kind].itemwise
      ? _("The meeting moved on from “%(title)s” before part of your answer arrived, so that part was not counted.", allTranslated({ title }))
      : _("The meeting moved on from “%(title)s” before your answer arrived, so it was not counted.", allTranslated({ title })))),
    folded(`missed-${question}`, _("See that answer"), seat.kinds[kind].summary(answer, then)),
    h(".row", button(".small", _("Got it"), () => seat.discardMissed(question), `missed-${question}`)),
  );
}

function missed(seat, entry) {
  const { state } = seat;
  const { question, round, why, detail, answer } = entry;
  if (question !== state.question.number) return missedForGood(seat, entry);
  const reusable = seat.kind.reusable(entry, seat);
  const words = seat.kind.itemwise ? {
    closed: _("Round %(round)s closed before part of your answer arrived, so that part was not counted.", { round: ordinal(state, round) }),
    overtaken: _("Some items were answered meanwhile on another device, or by the moderator. That counts, and what waited here for them does not."),
    refused: `${_("Part of your answer was not saved.")} ${detail}`,
  } : {
    closed: _("Round %(round)s closed before this answer arrived, so it was not counted.", { round: ordinal(state, round) }),
    overtaken: _("Your seat has another answer, from another device or the moderator, and that one counts. The answer that waited on this device does not."),
    refused: `${_("This answer was not saved.")} ${detail}`,
  };
  // Where two answers are spoken of, each control says which it is about.
  const [see, use, discard] = why === "overtaken"
    ? [_("See the answer that waited"), _("Use the one that waited"), _("Discard the one that waited")]
    : [_("See that answer"), _("Use it now"), _("Discard it")];
  return h(
    ".notice.warn.stack.tight",
    { role: "alert" },
    h("p", h("b", words[why]), " ", !seat.asking && state.step !== "over" && reusable && _("It is kept for the next round.")),
    folded("missed", see, seat.kind.summary(answer, state)),
    h(".row", seat.asking && reusable && button(".small", use, () => seat.reuse()), button(".small", discard, () => seat.discardMissed(question))),
  );
}

function unsentDraft({ state, draft, begun, missed: waited }) {
  const closed = ["computing", "result"].includes(state.step) && draft.round === state.round.number;
  if (!begun || !closed || waited) return null;
  const words = state.answer
    ? _("Round %(number)s closed before you sent your change, so your earlier answer counts.", { number: state.round.ordinal })
    : _("Round %(number)s closed before you sent your answer.", { number: state.round.ordinal });
  return h("p.notice.warn", words, " ", _("What you had filled in is kept for the next round."));
}

export function above(seat) {
  const { state } = seat;
  const late = seat.outbox.queue.find((entry) => !seat.asking || entry.round !== state.round.number);
  return [
    decisionNotice(seat),
    questionLine(state),
    seat.asking && state.round.deadline && farOff(state.round.deadline) && h("p.hint.closes", closing(state.round.deadline)),
    seat.news.notices(),
    seat.senders.map(({ notice }) => notice?.[1] && h("p.notice", { class: notice[0], role: "alert" }, notice[1])),
    state.round?.voided && state.step !== "over" &&
      h("p.notice.warn", _("The moderator set round %(number)s aside, so its answers do not count: %(voided)s", { ...state.round, number: state.round.ordinal })),
    late && h("p.notice.warn", _("Checking whether your answer arrived before round %(round)s closed…", { round: ordinal(state, late.round) })),
    state.step !== "door" && seat.outbox.missed.map((entry) => missed(seat, entry)),
    unsentDraft(seat),
    updates(seat),
    changedOptions(seat),
  ];
}

export function below(seat) {
  const { state } = seat;
  const inside = !["door", "over"].includes(state.step);
  const mixed = state.agenda.some((question) => question.anonymous !== anonymous(state));
  return h(
    "footer.seat-foot",
    inside && state.suggesting && state.step !== "lobby" && button(".wide", seat.suggestion.wording().title, () => seat.suggestion.open()),
    earlierDecisions(seat),
    state.updates.length > 0 && !seat.updateIsNews && folded("updates", _("Updates from the moderator"), [...state.updates].reverse().map(update)),
    folded("who", _("Who sees what"), fromTemplate(anonymous(state) ? "who-sees-what-anonymous" : "who-sees-what"),
      mixed && h("p", _("That is for the current question. Only those marked “Anonymous” are anonymous."))),
    state.result && !seat.kind.itemwise && folded("words", _("What the words mean"), fromTemplate("meanings")),
    h(
      ".row.spread",
      h("p.hint", _("Seated as %(name)s", state.seat)),
      inside && seat.usesTrust && button(".quiet.small", _("Colleagues I trust"), () => seat.trust.open()),
    ),
    h("a.leave", { href: `/m/${state.meeting.id}/leave`, "data-key": "leave" }, _("Not %(name)s? Leave this seat", state.seat)),
  );
}
