// A preference p for one option over another, from 0 to 1 with 0.5 for equal, in words.
import { translated } from "./wording.js";
import { _ } from "./words.js";

export const TOLERANCE = 1e-6; // States carry six decimal places.

/** What a person can choose, weakest first. Any other value takes the nearest one's words. */
export const strengths = () => [
  { value: 0.6, word: _("slightly"), says: (a, b) => _("%(a)s is slightly better than %(b)s", { a, b }) },
  { value: 0.8, word: _("clearly"), says: (a, b) => _("%(a)s is clearly better than %(b)s", { a, b }) },
  { value: 1, word: _("much"), says: (a, b) => _("%(a)s is much better than %(b)s", { a, b }) },
];

/** 1 where p favours the first option, -1 the second, 0 neither. */
export const side = (p) => (Math.abs(p - 0.5) < TOLERANCE ? 0 : Math.sign(p - 0.5));

/** "Boats is clearly better than Medics". The preferred one comes first. */
export function preferenceWords(a, b, p, label = translated) {
  if (!side(p)) return _("%(a)s and %(b)s are equal", { a: label(a), b: label(b) });
  if (p < 0.5) return preferenceWords(b, a, 1 - p, label);
  return strengths().find(({ value }) => p < value + 0.1 - TOLERANCE).says(label(a), label(b));
}
