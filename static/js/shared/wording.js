// @ts-check
// The moderator's own texts, as they gave them in this page's language.
// States, drafts and answers hold the originals. Only what is shown goes through here, and never what an expert typed.
import { named } from "./dom.js";

/** @typedef {{translations?: Record<string, string> | null}} Translating */

/** @type {Map<unknown, string>} */
let given = new Map();

/** @param {Translating} state */
export function takeTranslations({ translations }) {
  given = new Map(Object.entries(translations ?? {}));
}

/** @type {(text: any) => any} A text, or a list of them. */
export const translated = (text) => (Array.isArray(text) ? text.map(translated) : given.get(text) ?? text);

/**
 * For a sentence: `_("%(a)s or %(b)s?", allTranslated({a, b}))`.
 * @param {Record<string, unknown>} fields
 */
export const allTranslated = (fields) => Object.fromEntries(Object.entries(fields).map(([name, text]) => [name, translated(text)]));

/**
 * In whichever direction it runs.
 * @param {string} text
 */
export const worded = (text) => named(translated(text));

/**
 * A text that changes when `value` does, or the translation of anything in it.
 * @param {unknown} value
 */
export function signature(value) {
  if (!given.size) return JSON.stringify(value);
  let readings = "";
  return JSON.stringify(value, (key, each) => {
    for (const text of [key, each]) if (given.has(text)) readings += JSON.stringify([text, given.get(text)]);
    return each;
  }) + readings;
}
