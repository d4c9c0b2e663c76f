// What the hall sees at each step of a meeting, whatever the kind of question.
import { ordinal } from "../shared/by-question.js";
import { h } from "../shared/dom.js";
import { afterDoubt, inDoubt } from "../shared/doubt.js";
import { _, ngettext, number, timeText } from "../shared/words.js";
import { choose } from "./choose.js";
import { everyDecision, justDecided, oneDecision } from "./decisions.js";
import { options } from "./parts.js";
import { rate } from "./rate.js";
import { inBoth, sentenceInBoth, textInBoth } from "./second.js";

/**
 * What a kind of question shows: a call to `suggest`; an open round's `task`, and what it is `asking`;
 * and a result's `headline`, what comes `next`, and its `findings`.
 * @typedef {Record<"suggest" | "task" | "asking" | "headline" | "next" | "findings", (state: any) => unknown>} Kind
 */
const kindOf = ({ question }) => ({ choose, rate })[question.kind];

/** Of those of whom the round asks something. */
export const tally = ({ seats, not_asked: spared, missing }) => ({ asked: seats - spared, answered: seats - spared - missing });

export function progressWords({ round, counts }) {
  if (round?.status === "open") {
    const { asked, answered } = tally(counts);
    const figures = { answered: number(answered), seats: number(asked) };
    if (!counts.not_asked) return _("%(answered)s of %(seats)s have answered", figures);
    return asked ? _("%(answered)s of the %(seats)s asked have answered", figures) : _("Nobody has to answer in this round");
  }
  if (!counts.joined) return _("Nobody has joined yet");
  return ngettext("%(count)s expert has joined", "%(count)s experts have joined", counts.joined);
}

const onOffer = (state) => options(state.alternatives);

function update({ updates }) {
  if (!updates.length) return null;
  const { at, text } = updates.at(-1);
  const time = timeText(at, { timeStyle: "short" });
  return h(".update.notice.warn", h("b", _("Update at %(time)s", { time })), h("p", textInBoth(text)));
}

function waitingWords(state, underWay) {
  if (state.round) return _("Round %(number)s was set aside. Wait for the next.", { number: state.round.ordinal });
  if (state.suggesting) return kindOf(state).suggest(state);
  return sentenceInBoth(underWay ? _("This question opens soon. Keep your phone ready") : _("Join on your phone"));
}

function lobby(state, underWay) {
  const { briefing } = state.meeting;
  return [
    justDecided(state),
    h("div",
      h("h2", waitingWords(state, underWay)),
      state.suggesting && h("p.next", _("A suggestion appears here once the moderator accepts it."))),
    !underWay && h("p.tally"),
    update(state) ?? (briefing !== "" && !underWay && h("p.briefing", textInBoth(briefing))),
    onOffer(state),
  ];
}

const answering = (state) => [
  !state.result && justDecided(state),
  h(".task",
    h("div", h("p.step", _("Round %(number)s", { number: state.round.ordinal })), h("h2", kindOf(state).task(state))),
    state.round.deadline && h("p.clock", { role: "timer" })),
  h("div", h("p.tally", { id: "tally" }), h("progress", { "aria-labelledby": "tally" })),
  update(state),
  state.suggesting && !state.result && h("p.hint", kindOf(state).suggest(state)),
  kindOf(state).asking(state),
];

/** A worker that has failed or gone says nothing, so it is the wait that tells. */
const computing = (state, overdue) => [
  h("div",
    h("p.step", _("Round %(number)s has closed", { number: state.round.ordinal })),
    h("h2", sentenceInBoth(overdue ? _("The result is held up") : _("Working out the result…"))),
    overdue && h("p.next", _("Your answers are saved. The moderator can see why on the console, and will say what comes next."))),
  update(state),
  overdue && onOffer(state),
];

function withheld(state) {
  const rounds = { voided: state.round.ordinal, round: ordinal(state, state.withheld.round) };
  return [
    h("div",
      h("p.step", state.round.voided === null
        ? _("Round %(round)s has closed", rounds)
        : _("Round %(voided)s was set aside. Round %(round)s stands", rounds)),
      h("h2", sentenceInBoth(_("Too few answered to show a result"))),
      h("p.next", _("It would give someone’s answer away. The moderator will say what comes next."))),
    update(state),
    onOffer(state),
  ];
}

function result(state) {
  const { result, round, doubtful_seats: doubtful } = state;
  const [kind, rounds] = [kindOf(state), { voided: round.ordinal, round: ordinal(state, result.round) }];
  // New facts make the next round a fresh look, whatever this result called for.
  const news = state.updates.at(-1)?.pending;
  return [
    h("div",
      h("p.step", round.voided === null
        ? _("Result of round %(round)s", rounds)
        : _("Round %(voided)s was set aside. This is the result of round %(round)s", rounds)),
      h(`h2.verdict.${doubtful ? "open" : result.verdict}`, inBoth(kind.headline)),
      inDoubt(doubtful),
      !news && h("p.next", doubtful ? afterDoubt() : kind.next(state))),
    news && update(state),
    kind.findings(state),
  ];
}

function standing(state) {
  const { decision, result } = state;
  const [rounds, late] = [{ round: ordinal(state, result.round) }, result.round !== decision.round];
  return h(".standing",
    h("h3", late ? _("Round %(round)s was counted after the decision", rounds) : _("Where the room stood after round %(round)s", rounds)),
    h("p", inBoth(kindOf(state).headline)),
    late && h("p.hint", decision.round === null
      ? _("The decision was made before there was any result.")
      : _("The decision was made on the result of round %(round)s.", { round: ordinal(state, decision.round) })),
    inDoubt(state.doubtful_seats));
}

const decided = (state) => [
  oneDecision(state),
  state.result && standing(state),
  h("p.hint", _("Recorded by %(by)s. If you disagree, you can record your dissent on your phone.", state.decision)),
];

/** A scene's `name` picks its layout. With a `title` it is about the whole meeting, not the current question. */
export function sceneOf(state, overdue) {
  const { round, decision, meeting, agenda } = state;
  const over = meeting.archived || agenda.every(({ status }) => status === "decided" || status === "skipped");
  // Once a question has been decided everyone has joined, and the code can make way.
  const underWay = agenda.some((question) => question.decision);
  if (over && underWay && agenda.length > 1) return { name: "over", title: _("The end of the agenda"), parts: everyDecision(state) };
  if (decision) return { name: "over", parts: decided(state) };
  if (over) return { name: "over", parts: h("h2", sentenceInBoth(_("This meeting has ended"))) };
  const name = state.result || underWay ? "room" : "joining";
  if (round?.status === "open") return { name, parts: answering(state) };
  if (round?.status === "computing") return { name: "room", parts: computing(state, overdue) };
  if (state.result) return { name, parts: result(state) };
  return { name, parts: state.withheld ? withheld(state) : lobby(state, underWay) };
}

/** "Question 2 of 3", or nothing in a meeting of one. */
export function placeOnAgenda({ agenda, question }) {
  const { position } = agenda.find((each) => each.number === question.number);
  return agenda.length > 1 && _("Question %(position)s of %(count)s", { position, count: agenda.length });
}
