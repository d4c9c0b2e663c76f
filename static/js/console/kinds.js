// @ts-check
// The one place where the console picks by the kind of question.
import { h } from "../shared/dom.js";
import { choose } from "./choose/kind.js";
import { shownWhen } from "./patch.js";
import { rate } from "./rate/kind.js";

/**
 * What a kind gives the frame. Its elements are built once.
 * @typedef {object} Kind
 * @property {import("./choose/words.js").Words} words
 * @property {() => void} add Opens the form for another option.
 * @property {(round: {kind: string, focus?: string[][], asks?: number[]}, state: any) => string} asks What a round asks.
 * @property {(state: any) => boolean} [spent] Whether only a fresh look has anything to ask.
 * @property {() => HTMLElement} result Under the headline and the next step.
 * @property {() => HTMLElement} [beside] In the narrow column.
 * @property {() => HTMLElement} analysis
 * @property {() => HTMLElement} options Under Change.
 * @property {() => HTMLElement} [conduct] Among the reasons.
 * @property {() => HTMLElement} [changes] Among the changes to the course of the meeting.
 * @property {(state: any) => import("./decision.js").Proposal} proposal
 * @property {(mark: any) => HTMLElement} [mark] Shows one of the proposal's `marks`.
 * @property {(state: any, chosen: string[]) => unknown[]} cautions Before that is decided.
 * @property {(about: any, typed: any) => import("./enter-answer.js").Entry} entry
 * @property {(seat: any, state: any) => unknown} answer A seat's, in words.
 * @property {(seat: any, state: any) => string} [begun] How far an unfinished answer has come.
 * @property {(seat: any, state: any) => unknown} standing Facts about a seat in the latest result.
 */

/** @type {Record<string, Kind>} */
const KINDS = { choose, rate };

/** @param {any} state @returns {Kind} */
export const kindOf = (state) => KINDS[state.question.kind];

/**
 * That part of every kind, each on show while the question is of its kind.
 * @param {"result" | "beside" | "analysis" | "conduct" | "changes" | "options"} part
 */
export const ofKind = (part) => Object.entries(KINDS).map(([name, kind]) => {
  const build = kind[part];
  return build && shownWhen((state) => state.question.kind === name, h(".stack.of-kind", build()));
});
