// The one obvious next step, which the server names, with the lesser choices beside it.
import { farOff } from "../shared/clock.js";
import { fill, h } from "../shared/dom.js";
import { _, ngettext } from "../shared/words.js";
import { tooFewWords } from "./anonymous.js";
import { closeRound } from "./closing.js";
import { recordDecision } from "./decision.js";
import { acting } from "./feedback.js";
import { kindOf } from "./kinds.js";
import { call, isConcluded, isFrozen, now, openRound, page, pages } from "./meeting.js";
import { goToUnsettled } from "./namesakes.js";
import { addAddendum } from "./orders.js";
import { withLabels } from "./option-names.js";
import { button, newTab, quoted } from "./parts.js";
import { region, shownWhen } from "./patch.js";
import { progress } from "./progress.js";
import { addQuestion } from "./question.js";
import { reminders } from "./reminders.js";
import { addTime, changeClosing, extendRound, RoundOptions, voidRound } from "./rounds.js";

const isLong = (state) => Boolean(openRound(state)?.deadline) && farOff(state.round.deadline);

const decideNow = () => button(_("Record the decision"), () => recordDecision(), ".quiet");
const opener = (text, options, style) => button(text, acting(() => options.open()), style);

function addMinute(round) {
  const control = button(_("Add a minute"), acting(() => extendRound(round.number, 60), _("A minute was added.")));
  control.dataset.about = round.deadline;
  return control;
}

/** Each gives a step's title, what it means, and its buttons, the primary one first. */
const STEPS = {
  invite: ({ number, empty }, options) => ({
    title: _("Bring the experts in"),
    text: _("Show them the QR code, or send them the link. They need no account, and are counted here as they join."),
    buttons: [
      newTab(_("Show the code on the projector"), `/screen/${page.id}`, ".button.primary"),
      !empty && opener(_("Open round %(number)s now", { number }), options),
    ],
  }),
  gather: ({ suggesting }, _options, { words, add }) => ({
    title: words.gather,
    text: suggesting ? words.gathering : words.tooFew,
    buttons: [
      suggesting && h("a.button.primary", { href: "#suggestions" }, _("See the suggestions")),
      button(words.add, () => add(), suggesting ? "" : ".primary"),
    ],
  }),
  open: ({ number, asks, advice, first }, options) => ({
    title: first && _("Open round %(number)s when the room is ready", { number }),
    text: advice ?? asks,
    buttons: [opener(_("Open round %(number)s", { number }), options, ".primary"), !first && decideNow()],
  }),
  unsettled: ({ number }, options) => ({
    text: _("Next: merge the seats that are one person’s, or say that they are different people."),
    buttons: [
      button(_("Settle the doubles"), goToUnsettled, ".primary"),
      opener(_("Open round %(number)s anyway", { number }), options),
      decideNow(),
    ],
  }),
  gone: ({ number, asks }, options) => ({
    text: _("Next: another round, which counts again with only the seats that remain."),
    more: h("p.hint", asks),
    buttons: [opener(_("Open round %(number)s", { number }), options, ".primary"), decideNow()],
  }),
  close: ({ round, asks, long }) => ({
    title: _("Round %(ordinal)s is open", round),
    text: asks,
    buttons: [
      button(_("Close round %(ordinal)s", round), acting(() => closeRound(round.number)), ".primary"),
      long ? button(_("Change the closing time"), () => changeClosing(round))
        : round.deadline ? addMinute(round) : button(_("Start a timer"), () => addTime(round)),
      decideNow(),
    ],
  }),
  wait: ({ round, unattended, concluded }) => ({
    title: round ? _("Working out round %(ordinal)s", round) : _("Working out the last round"),
    text: _("Every answer is saved. The result appears here by itself."),
    more: unattended
      ? h("p.notice.warn", { role: "alert" }, _("No worker has taken this round yet. Ask whoever runs the server to check that “lsgdm worker” is running. The round finishes by itself once one is."))
      : h("progress", { "aria-label": _("Working") }),
    buttons: [unattended && !concluded && button(_("Void this round"), () => voidRound(round.number))],
  }),
  retry: ({ round, job, error, concluded }) => ({
    title: round ? _("Round %(ordinal)s could not be worked out", round) : _("The last round could not be worked out"),
    more: [
      h("p.notice.danger.cause", error),
      h("p", _("Every answer is saved. Try again, or void the round to go back to where the meeting stood before it.")),
    ],
    buttons: [
      button(_("Try again"), acting(() => call("POST", `/jobs/${job}/retry`)), ".primary"),
      !concluded && button(_("Void this round"), () => voidRound(round.number)),
    ],
  }),
  decide: ({ number, advice, asks }, options) => ({
    text: advice,
    more: !advice && [h("p", _("Next: record the decision, or open another round.")), h("p.hint", withLabels(asks))],
    buttons: [
      button(_("Record the decision"), () => recordDecision(), ".primary"),
      opener(_("Open round %(number)s anyway", { number }), options),
    ],
  }),
  report: ({ frozen, imported, concluded, anyDecided }) => ({
    text: imported ? _("This meeting was imported from a record, and is read-only.")
      : concluded ? _("The meeting is over.")
        : _("This meeting is archived, and is read-only. Take it out of the archive, under Change, to go on."),
    buttons: [
      h("a.button.primary", { href: `${pages}/report` }, _("Open the report")),
      !frozen && button(_("Add a question"), () => addQuestion()),
      !imported && anyDecided && button(_("Add an addendum"), () => addAddendum()),
    ],
  }),
};

/** No count is among these, so an answer arriving never redraws a button under the pointer. */
function circumstances(state) {
  const { next, round, result, job, agenda, imported } = state;
  const open = openRound(state);
  const foreseen = result && (next.action === "decide" || next.kind === result.next_round);
  return {
    ...next,
    more_may_come: null,
    round,
    number: (round?.ordinal ?? 0) + 1,
    question: state.question.kind,
    asks: kindOf(state).asks(open ?? next, state),
    long: isLong(state),
    empty: !state.alternatives.length,
    suggesting: state.suggesting,
    first: !result,
    advice: foreseen ? result.what_next : null,
    unattended: job?.unattended,
    error: job?.error,
    concluded: isConcluded(state),
    anyDecided: agenda.some(({ decision }) => decision),
    frozen: isFrozen(state),
    imported,
  };
}

const gathered = ({ joined }) => [
  h("strong", ngettext("%(count)s expert has joined.", "%(count)s experts have joined.", joined)), " ",
  _("Latecomers can still join once it is open."),
];

const waiting = (count) => h("a", { href: "#suggestions" },
  ngettext("%(count)s suggestion is waiting for you", "%(count)s suggestions are waiting for you", count));

const voided = (round) => [h("strong", _("Round %(ordinal)s was voided, and does not count.", round)), quoted(round.voided)];

export function nextStep() {
  const options = new RoundOptions();
  const step = (given) => STEPS[given.doubt ?? given.action](given, options, kindOf(now.state));
  const words = ({ title, text, more }) => [title && h("h2.headline", title), text && h("p", withLabels(text)), more];
  const element = h(".step.stack");
  return fill(element,
    region(".notice", ({ round, decision }) => !decision && round?.voided && round, voided),
    region(".stack.tight", circumstances, (given) => words(step(given))),
    region("p", ({ next, result, counts }) => next.action === "open" && !result && counts, gathered),
    region("p.notice.warn", ({ next, round, counts, anonymous }) => next.action === "close" && round.lapsed && !counts.answered && !anonymous,
      () => _("The timer ran out before anyone answered, so the round is still open.")),
    region("p.notice.warn", ({ next, round, anonymous }) => next.action === "close" && round.lapsed && anonymous,
      () => [_("The timer ran out, but the round is still open."), " ", tooFewWords()]),
    region("p", (state) => state.waiting_suggestions, waiting),
    progress(),
    region("p.notice", ({ next, counts }) => next.more_may_come && !counts.missing && counts.seats,
      () => _("Everyone here has answered, but more may be coming. The round closes by itself once three have a seat and nobody has joined for a minute, or when you lock the door.")),
    region("p.notice.warn", ({ stalled, next }) => stalled && !next.doubt && next.kind && next.kind !== "fresh",
      () => _("The last round changed little, so another is unlikely to help.")),
    region(".row.buttons", circumstances, (given) => step(given).buttons),
    shownWhen(isLong, h("div", reminders(element))),
    shownWhen(({ next }) => ["invite", "open", "decide"].includes(next.action), options.element));
}
