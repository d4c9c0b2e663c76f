// The one obvious next step, which the server names, with the lesser choices beside it.
import { h } from "../shared/dom.js";
import { _, listed, ngettext } from "../shared/words.js";
import { closeRound } from "./closing.js";
import { recordDecision } from "./decision.js";
import { acting } from "./feedback.js";
import { call, page, pages } from "./meeting.js";
import { goToUnsettled } from "./namesakes.js";
import { button, newTab, quoted } from "./parts.js";
import { region, shownWhen } from "./patch.js";
import { progress } from "./progress.js";
import { addTime, extendRound, RoundOptions, voidRound } from "./rounds.js";

const ASKS = {
  first: () => _("Everyone ranks the options, and may name colleagues whom they trust."),
  revision: () => _("Those furthest from the group get advice. They accept it, go part way, or hold and say why."),
  focus: () => _("Everyone reads both sides’ reasons, and judges the disputed options again."),
  fresh: () => _("This is a fresh look: everyone considers the whole question again, with no advice, and nobody is judged."),
  extra: () => _("Anyone may answer, or change their answer. Nobody gets advice."),
};

const decideNow = () => button(_("Record the decision"), () => recordDecision(), ".quiet");
const opener = (text, options, style) => button(text, acting(() => options.open()), style);

function addMinute(round) {
  const control = button(_("Add a minute"), acting(() => extendRound(round.number, 60), _("A minute was added.")));
  control.dataset.about = round.deadline;
  return control;
}

/** Each gives a step's title, what it means, and its buttons, the primary one first. */
const STEPS = {
  invite: ({ number }, options) => ({
    title: _("Bring the experts in"),
    text: _("Show them the QR code, or send them the link. They need no account, and are counted here as they join."),
    buttons: [
      newTab(_("Show the code on the projector"), `/screen/${page.id}`, ".button.primary"),
      opener(_("Open round %(number)s now", { number }), options),
    ],
  }),
  open: ({ number, kind, advice, first }, options) => ({
    title: first && _("Open round %(number)s when the room is ready", { number }),
    text: advice ?? ASKS[kind](),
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
  gone: ({ number, kind }, options) => ({
    text: _("Next: another round, which counts again with only the seats that remain."),
    more: h("p.hint", ASKS[kind]()),
    buttons: [opener(_("Open round %(number)s", { number }), options, ".primary"), decideNow()],
  }),
  close: ({ round }) => ({
    title: _("Round %(number)s is open", round),
    text: round.focus.length
      ? _("Everyone reads both sides’ reasons, and judges again: %(pairs)s.", {
        pairs: listed(round.focus.map(([a, b]) => _("%(a)s against %(b)s", { a, b }))),
      })
      : ASKS[round.kind === "focus" ? "extra" : round.kind](),
    buttons: [
      button(_("Close round %(number)s", round), acting(() => closeRound(round.number)), ".primary"),
      round.deadline
        ? addMinute(round)
        : button(_("Start a timer"), () => addTime(round)),
      decideNow(),
    ],
  }),
  wait: ({ round, unattended, decided }) => ({
    title: _("Working out round %(number)s", round),
    text: _("Every answer is saved. The result appears here by itself."),
    more: unattended
      ? h("p.notice.warn", { role: "alert" }, _("No worker has taken this round yet. Ask whoever runs the server to check that “lsgdm worker” is running. The round finishes by itself once one is."))
      : h("progress", { "aria-label": _("Working") }),
    buttons: [unattended && !decided && button(_("Void this round"), () => voidRound(round.number))],
  }),
  retry: ({ round, job, error, decided }) => ({
    title: _("Round %(number)s could not be worked out", round),
    more: [
      h("p.notice.danger.cause", error),
      h("p", _("Every answer is saved. Try again, or void the round to go back to where the meeting stood before it.")),
    ],
    buttons: [
      button(_("Try again"), acting(() => call("POST", `/jobs/${job}/retry`)), ".primary"),
      !decided && button(_("Void this round"), () => voidRound(round.number)),
    ],
  }),
  decide: ({ number, advice }, options) => ({
    text: advice,
    buttons: [
      button(_("Record the decision"), () => recordDecision(), ".primary"),
      opener(_("Open round %(number)s anyway", { number }), options),
    ],
  }),
  report: ({ decided, imported }) => ({
    text: imported ? _("This meeting was imported from a record, and is read-only.")
      : decided ? _("The meeting is over, and its record can no longer be changed.")
        : _("This meeting is archived, and is read-only. Take it out of the archive, under Change, to go on."),
    buttons: [h("a.button.primary", { href: `${pages}/report` }, _("Open the report"))],
  }),
};

/** No count is among these, so an answer arriving never redraws a button under the pointer. */
function circumstances({ next, round, result, job, decision, imported }) {
  const foreseen = result && (next.action === "decide" || next.kind === result.next_round);
  return {
    ...next,
    more_may_come: null,
    round,
    number: (round?.number ?? 0) + 1,
    first: !result,
    advice: foreseen ? result.explanation.at(-1) : null,
    unattended: job?.unattended,
    error: job?.error,
    decided: Boolean(decision),
    imported,
  };
}

const gathered = ({ joined }) => [
  h("strong", ngettext("%(count)s expert has joined.", "%(count)s experts have joined.", joined)), " ",
  _("Latecomers can still join once it is open."),
];

const voided = (round) => [h("strong", _("Round %(number)s was voided, and does not count.", round)), quoted(round.voided)];

export function nextStep() {
  const options = new RoundOptions();
  const step = (given) => STEPS[given.doubt ?? given.action](given, options);
  const words = ({ title, text, more }) => [title && h("h2.headline", title), text && h("p", text), more];
  return h(".step.stack",
    region(".notice", ({ round, decision }) => !decision && round?.voided && round, voided),
    region(".stack.tight", circumstances, (given) => words(step(given))),
    region("p", ({ next, result, counts }) => next.action === "open" && !result && counts, gathered),
    region("p.notice.warn", ({ next, round, counts }) => next.action === "close" && round.lapsed && !counts.answered,
      () => _("The timer ran out before anyone answered, so the round is still open.")),
    progress(),
    region("p.notice", ({ next, counts }) => next.more_may_come && !counts.missing && counts.seats,
      () => _("Everyone here has answered, but more may be coming. The round closes by itself once three have a seat and nobody has joined for a minute, or when you lock the door.")),
    region("p.notice.warn", ({ stalled, next }) => stalled && !next.doubt && next.kind && next.kind !== "fresh",
      () => _("The last round changed little, so another is unlikely to help.")),
    region(".row.buttons", circumstances, (given) => step(given).buttons),
    shownWhen(({ next }) => ["invite", "open", "decide"].includes(next.action), options.element));
}
