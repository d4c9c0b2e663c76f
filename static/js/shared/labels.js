// @ts-check
// Options' names: short where space is, and set off from the sentence around them.
import { h } from "./dom.js";
import { translated } from "./wording.js";

// Scripts that put spaces between words, in which a name must not be found inside a word.
const LETTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]`;
const [STARTS_WORD, ENDS_WORD] = [new RegExp(`^${LETTER}`, "u"), new RegExp(`${LETTER}$`, "u")];

/**
 * From a name to its short label in this page's language, which the server made to differ from every other option's.
 * Any other name, such as a withdrawn option's, stays whole.
 * @param {{alternatives: string[], short_labels?: string[] | null}} state
 * @returns {(name: string) => string}
 */
export function shortLabels({ alternatives, short_labels: labels }) {
  const byName = new Map(labels?.map((label, at) => [alternatives[at], label]));
  return (name) => byName.get(name) ?? translated(name);
}

/**
 * A name as it stands in a sentence. Where its `label` is shorter, hovering gives the whole.
 * @param {string} name
 * @returns {HTMLElement}
 */
export const optionName = (name, label = translated(name)) => h("b.option-name", { title: label !== translated(name) && translated(name) }, h("bdi", label));

/** @param {string} name */
const pattern = (name) => `${name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")}${ENDS_WORD.test(name) ? `(?!${LETTER})` : ""}`;

/**
 * The text between the matches, and the matches, in turn. Older phones have no lookbehind to keep a match from starting inside a word.
 * @param {string} sentence
 * @param {RegExp} wanted
 */
function split(sentence, wanted) {
  const parts = [];
  let from = 0;
  for (let match; (match = wanted.exec(sentence)); ) {
    if (STARTS_WORD.test(match[0]) && ENDS_WORD.test(sentence.slice(0, match.index))) {
      wanted.lastIndex = match.index + [...match[0]][0].length;
    } else {
      parts.push(sentence.slice(from, match.index), match[0]);
      from = wanted.lastIndex;
    }
  }
  return [...parts, sentence.slice(from)];
}

/**
 * A finished sentence as nodes, with each of `names` set off in place of any quotes around it.
 * @param {string} sentence
 * @param {string[]} names The originals, of which the sentence has the translations.
 * @param {(name: string) => string} [label] From `shortLabels`, to shorten them too.
 * @returns {(string | HTMLElement)[]}
 */
export function setOff(sentence, names, label = translated) {
  const originals = new Map(names.map((name) => [translated(name), name]));
  const present = [...originals.keys()].filter((name) => name && sentence.includes(name)).sort((a, b) => b.length - a.length);
  if (!present.length) return [sentence];
  const any = present.map(pattern).join("|");
  const parts = split(sentence, new RegExp(`[“«](?:${any})[”»]|${any}`, "gu"));
  // An option called "No" is not the first word of "No agreement yet: 3 of 5 prefer Yes to No".
  const onlyAWord = (/** @type {number} */ at) => at === 1 && !parts[0] && parts.lastIndexOf(parts[1]) > 1;
  return parts.map((part, at) => {
    if (at % 2 === 0 || onlyAWord(at)) return part;
    const name = originals.get(part) ?? originals.get(part.slice(1, -1)) ?? part;
    return optionName(name, label(name));
  }).filter(Boolean);
}
