// @ts-check
// The current question's options, set off in a sentence.
import { setOff, shortLabels } from "../shared/labels.js";
import { now } from "./meeting.js";

const state = () => /** @type {any} */ (now.state);
const optionNames = () => [...state().alternatives, ...state().withdrawn];

/**
 * @param {string} sentence
 * @param {string[]} names
 */
export const withNames = (sentence, names = optionNames()) => setOff(sentence, names);

/**
 * With long names shortened, for where the whole names are near at hand.
 * @param {string} sentence
 */
export const withLabels = (sentence) => setOff(sentence, optionNames(), shortLabels(state()));
