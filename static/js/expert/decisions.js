// @ts-check
// What has been decided, with its actions, and the way to dissent from it.
import { ordinal } from "../shared/by-question.js";
import { h } from "../shared/dom.js";
import { setOff } from "../shared/labels.js";
import { allTranslated, translated, worded } from "../shared/wording.js";
import { _, number as figure } from "../shared/words.js";
import { decided, several } from "./agenda.js";
import { button, firstFew, folded, heading, timeOf, typed } from "./pieces.js";

/**
 * @typedef {import("./seat.js").Seat & {state: any}} Seat
 * @typedef {import("./agenda.js").Decision} Decision
 * @typedef {import("./agenda.js").Question & {decision: Decision}} Decided
 */

// More names than this are listed, since a sentence cannot carry them.
const IN_A_SENTENCE = 3;

/** @param {string | string[]} choice */
const many = (choice) => [choice].flat().length > IN_A_SENTENCE;

/** @param {Decision} decision */
const decisionWords = ({ choice }) =>
  many(choice) ? _("Decision: %(count)s adopted", { count: figure(choice.length) }) : setOff(_("Decision: %(choice)s", allTranslated({ choice })), [choice].flat());

/** @param {Decision} decision */
const justDecidedWords = ({ choice }) =>
  many(choice) ? _("Just decided: %(count)s adopted", { count: figure(choice.length) }) : setOff(_("Just decided: %(choice)s", allTranslated({ choice })), [choice].flat());

/** @param {Decision} decision */
const orders = ({ choice, reason, actions, review, by, at }) => [
  many(choice) && firstFew(`adopted ${at}`, "ul.points", [choice].flat().map((name) => h("li", worded(name))), 2 * IN_A_SENTENCE),
  typed(translated(reason)),
  actions && h("ul.points", actions.map(({ what, owner, time }) =>
    h("li", worded(what), h("p.hint", [owner, time].filter(Boolean).map((text, place) => [place > 0 && " · ", worded(text)]))))),
  review && h("p", _("Review: %(when)s", { when: translated(review) })),
  h("p.hint", _("Recorded by %(by)s at %(time)s.", { by, time: timeOf(at) })),
];

/** @type {(seat: Seat, question: Decided) => unknown[]} */
function dissenting(seat, { number }) {
  const own = seat.state.dissents.find((/** @type {{question: number}} */ { question }) => question === number);
  const label = own ? _("Reword or withdraw my dissent") : _("I disagree: record my dissent");
  return [
    own && h("ul.quotes", h("li", h("p", h("b", _("Your dissent is on record"))), typed(own.text))),
    !seat.state.meeting.archived && button(".wide", label, () => seat.dissents.get(number).open(), `dissent-${number}`),
  ];
}

/** @type {(seat: Seat, question: Decided, ...more: unknown[]) => HTMLElement} */
const card = (seat, question, ...more) => h(
  "section.card.decision.stack.tight",
  several(seat.state) && [h("p.question", { dir: "auto" }, translated(question.title)), h("h2", decisionWords(question.decision))],
  orders(question.decision),
  more,
  dissenting(seat, question),
);

/** It leads the page until the next question has something of this seat's in it. @param {Seat} seat */
function justDecided({ state, newest, view }) {
  if (state.step === "over" || state.result || state.withheld || newest || view) return undefined;
  return decided(state).reduce((last, each) => (last && last.decision.at > each.decision.at ? last : each), /** @type {Decided | undefined} */ (undefined));
}

/** @param {Seat} seat */
export function decisionNotice(seat) {
  const question = justDecided(seat);
  return question && h(
    "details.notice.good",
    { "data-key": `decided-${question.number}` },
    h("summary", justDecidedWords(question.decision)),
    h(".stack.tight", h("p.question", { dir: "auto" }, translated(question.title)), orders(question.decision), dissenting(seat, question)),
  );
}

/** @param {Seat} seat */
export function earlierDecisions(seat) {
  const earlier = decided(seat.state).filter((question) => question !== justDecided(seat));
  return seat.state.step !== "over" && earlier.length > 0 && folded("decisions", _("Decisions so far"), earlier.map((question) => card(seat, question)));
}

/** @param {any} state */
function departure(state) {
  const { choice, recommended, round } = state.decision;
  const [chosen, forward] = [[choice].flat(), [recommended ?? []].flat()];
  const same = chosen.length === forward.length && forward.every((name) => chosen.includes(name));
  const words = many(forward)
    ? _("This differs from what the room's answers in round %(round)s put forward.", { round: ordinal(state, round) })
    : _("This differs from %(recommended)s, which the room's answers in round %(round)s put forward.", { recommended: translated(recommended), round: ordinal(state, round) });
  return forward.length > 0 && !same && h("p", setOff(words, forward));
}

/** @param {Seat} seat */
export function overScreen(seat) {
  const { state } = seat;
  const questions = decided(state);
  const before = !several(state) && seat.kind.lastStand(state);
  if (!questions.length) {
    const words = state.seat.status === "waiting" ? _("It ended before you were let in.") : _("No decision was recorded.");
    return [heading(_("This meeting has ended")), h("p", words, " ", _("You can close this page.")), before];
  }
  const [{ decision }] = questions;
  return [
    heading(several(state) ? _("What was decided") : decisionWords(decision)),
    questions.map((question) => card(seat, question, question.number === state.question.number && departure(state))),
    state.agenda.every((/** @type {{status: string}} */ { status }) => ["decided", "skipped"].includes(status)) &&
      h("a.button.primary.wide", { href: `/m/${state.meeting.id}/brief`, "data-key": "brief" }, _("Read the brief")),
    before,
  ];
}
