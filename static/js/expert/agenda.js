// @ts-check
// Where the meeting is in its questions. A meeting of one question shows none of this.
import { h } from "../shared/dom.js";
import { translated, worded } from "../shared/wording.js";
import { _ } from "../shared/words.js";

/**
 * @typedef {{choice: string | string[], reason: string, by: string, at: string, review?: string,
 *   actions?: {what: string, owner: string, time: string}[]}} Decision
 * @typedef {{number: number, position: number, title: string, kind: string, anonymous: boolean, rounds: number[], decision: Decision | null}} Question
 * @typedef {{agenda: Question[], question: {number: number}, anonymous: boolean, meeting: {title: string}, step: string}} State
 */

/** @param {State} state */
export const several = ({ agenda }) => agenda.length > 1;

/** @type {(state: State, number: number) => Question | undefined} */
export const numbered = ({ agenda }, number) => agenda.find((question) => question.number === number);

/**
 * Someone who waits at the door is sent no agenda, and is told only of the current question.
 * @type {(state: State, number?: number) => boolean}
 */
export const anonymous = (state, number = state.question.number) => numbered(state, number)?.anonymous ?? state.anonymous;

/** @param {State} state */
export const decided = ({ agenda }) => /** @type {(Question & {decision: Decision})[]} */ (agenda.filter(({ decision }) => decision));

/** @param {State} state */
export function questionLine(state) {
  const badge = anonymous(state) && [" ", h("span.badge.plain", _("Anonymous"))];
  if (!several(state)) return h("p.question", { dir: "auto" }, translated(state.meeting.title), badge);
  const place = _("Question %(position)s of %(all)s", { ...numbered(state, state.question.number), all: state.agenda.length });
  return state.step !== "over" && h("p.question", h("span.eyebrow", place), worded(state.meeting.title), badge);
}
