// @ts-check
// Reading a state that may be about a question of another kind.
import { optionName, shortLabels } from "../../shared/labels.js";
import { now, resultVersion, watch } from "../meeting.js";
import { Remote } from "../remote.js";

/** @param {any} state */
export const resultOf = (state) => (state.question.kind === "choose" ? state.result : null);

/** An option's short label, for where its whole name would crowd out the figures. @param {string} name */
export const label = (name) => shortLabels(now.state)(name);

/** @param {string} name */
export const brief = (name) => optionName(name, label(name));

/** @type {HTMLElement[]} */
const places = [];
/** @type {((insight: any) => void)[]} */
const readers = [];
/** @type {Remote | undefined} */
let remote;

/**
 * Call `show` with the latest result's insight while `place` is on show, and with null while there is none.
 * Gives the element that says if it could not be loaded.
 * @param {HTMLElement} place
 * @param {(insight: any) => void} show
 */
export function onInsight(place, show) {
  places.push(place);
  readers.push(show);
  watch((/** @type {any} */ state) => state.result?.round, () => show(null));
  remote ??= new Remote({
    // The round is there so that a late reply about the one before is dropped.
    path: () => `/insight?round=${now.state.result?.round}`,
    version: (/** @type {any} */ state) => resultOf(state) && state.firmness && [resultVersion(state), state.firmness],
    places,
    show: (/** @type {any} */ insight) => readers.forEach((reader) => reader(insight.resampling ? insight : null)),
  });
  return remote.problem;
}
