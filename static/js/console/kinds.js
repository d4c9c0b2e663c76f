// @ts-check
// The one place where the console picks by the kind of question.
import { h } from "../shared/dom.js";
import { choose } from "./choose/kind.js";
import { shownWhen } from "./patch.js";

/**
 * What a kind gives the frame. It may leave out any part, and its elements are built once.
 * @typedef {object} Kind
 * @property {(round: {kind: string, focus?: string[][]}, state: any) => string} [asks] What a round asks.
 * @property {() => HTMLElement} [result] Under the headline and the next step.
 * @property {() => HTMLElement} [beside] In the narrow column.
 * @property {() => HTMLElement} [analysis]
 * @property {() => HTMLElement} [conduct] Among the reasons.
 * @property {() => HTMLElement} [changes] Among the changes to the course of the meeting.
 * @property {(state: any) => import("./decision.js").Proposal} [proposal]
 * @property {(state: any, chosen: string[]) => unknown[]} [cautions] Before that is decided.
 * @property {(about: any, typed: any) => import("./enter-answer.js").Entry} [entry]
 */

/** @type {Record<string, Kind>} */
const KINDS = { choose };

/** @param {any} state @returns {Kind} */
export const kindOf = (state) => KINDS[state.question.kind] ?? {};

/**
 * That part of every kind, each on show while the question is of its kind.
 * @param {"result" | "beside" | "analysis" | "conduct" | "changes"} part
 */
export const ofKind = (part) => Object.entries(KINDS).map(([name, kind]) => {
  const build = kind[part];
  return build && shownWhen((state) => state.question.kind === name, h(".stack.of-kind", build()));
});
