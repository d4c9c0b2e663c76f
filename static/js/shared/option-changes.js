// @ts-check
// What has happened to the options since someone began an answer.
import { allTranslated } from "./wording.js";
import { _ } from "./words.js";

/** @typedef {{alternatives: string[], descriptions: string[]}} Options */

/**
 * A sentence for each change.
 * @param {Options} seen
 * @param {Options & {renamed: Record<string, string>}} state
 * @param {string[]} told Added options that need no mention.
 * @returns {string[]}
 */
export function optionChanges(seen, { alternatives, descriptions, renamed }, told = []) {
  const called = new Map(Object.entries(renamed));
  const known = seen.alternatives.map((old) => called.get(old) ?? old);
  const altered = known.flatMap((name, at) => {
    const old = seen.alternatives[at];
    if (!alternatives.includes(name)) return _("“%(name)s” was withdrawn, so what an answer says about it is left out.", allTranslated({ name }));
    if (name !== old) return _("“%(old)s” is now called “%(name)s”.", allTranslated({ old, name }));
    return descriptions[alternatives.indexOf(name)] === seen.descriptions[at] ? [] : _("“%(name)s” has a new description.", allTranslated({ name }));
  });
  const added = alternatives.filter((name) => !known.includes(name) && !told.includes(name));
  return [...altered, ...added.map((name) => _("“%(name)s” was added.", allTranslated({ name })))];
}
