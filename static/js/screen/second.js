// @ts-check
// A second language, under the first. This page's script has only its own language's sentences,
// so the server gives the few that the hall needs, and a second state with its results worded.
import { h } from "../shared/dom.js";
import { Live } from "../shared/live.js";
import { takeTranslations, worded } from "../shared/wording.js";

/** @typedef {import("./parts.js").State} State */

/** @type {{lang: string, dir: string, sentences: Record<string, string>} | null} Its sentences are by the first language's. */
const second = JSON.parse(document.getElementById("second")?.textContent ?? "null");
/** @type {State} */
let own;
/** @type {State} */
let theirs;

/** @param {State} state The first language's, which the page then draws. */
export function takeOwn(state) {
  own = state;
  takeTranslations(state);
}

const words = (/** @type {State} */ state) => JSON.stringify([state?.question, state?.result, state?.translations]);

/**
 * @param {string} meeting
 * @param {() => void} draw
 */
export function followSecond(meeting, draw) {
  return second && new Live(meeting, "screen", {
    language: second.lang,
    onState(/** @type {State} */ state) {
      const changed = words(state) !== words(theirs);
      theirs = state;
      if (changed) draw();
    },
  });
}

/**
 * @param {unknown} first
 * @param {unknown} again
 */
function pair(first, again) {
  const parts = [h("span.first", first), h("span.second", { lang: second?.lang, dir: second?.dir }, again)];
  return again && parts[0].textContent !== parts[1].textContent ? h("span.both", parts) : [...parts[0].childNodes];
}

/**
 * What `build` makes of each language's state. The two arrive apart, and a headline must not stand under another round's.
 * @param {(state: State) => unknown} build It may use the server's sentences and the moderator's texts, but not `_`.
 */
export function inBoth(build) {
  const first = build(own);
  if (theirs?.question.number !== own.question.number || theirs.result?.round !== own.result?.round) return first;
  takeTranslations(theirs);
  const again = build(theirs);
  takeTranslations(own);
  return pair(first, again);
}

/** @param {string} text One of the moderator's. */
export const textInBoth = (text) => inBoth(() => worded(text));

/**
 * @param {string} sentence
 * @param {string} [like] One that says as much with no figure in it, for the second language.
 */
export const sentenceInBoth = (sentence, like = sentence) => pair(sentence, second?.sentences[like]);

/**
 * The choice is kept in the address. A meeting that has no translations does not offer it.
 * @param {HTMLElement} menus
 */
export function offerSecond(menus) {
  menus.hidden = Boolean(document.fullscreenElement) || !(second || own.languages.length);
  menus.querySelector("[name=second]")?.addEventListener("change", choose);
}

/** @param {Event} event */
function choose({ target }) {
  const [address, { value }] = [new URL(location.href), /** @type {HTMLSelectElement} */ (target)];
  if (value) address.searchParams.set("second", value);
  else address.searchParams.delete("second");
  location.assign(address);
}
