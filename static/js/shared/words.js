// @ts-check
// Sentences, lists and figures, worded as decisions/words does. The page loads the catalogue before any module.

/** @type {{gettext?: (text: string) => string, ngettext?: (one: string, many: string, count: number) => string}} */
const catalogue = /** @type {object} */ (window);
const { lang } = document.documentElement;
// The source is written in British English.
const LOCALE = lang === "en" ? "en-GB" : lang;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
// Figures that are closer than this are the same figure.
const TOLERANCE = 1e-9;
const MOST_PLACES = 9;

/** @typedef {Record<string, unknown>} Fields A list is worded as one, and text keeps its own direction. */

/**
 * `_("Round %(number)s", {number})`
 * @param {string} text
 * @param {Fields} [fields]
 */
export function _(text, fields) {
  const translated = catalogue.gettext?.(text) ?? text;
  return fields ? filled(translated, fields) : translated;
}

/**
 * `ngettext("%(count)s answer", "%(count)s answers", count)`
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Fields} [fields]
 */
export function ngettext(one, many, count, fields) {
  const text = catalogue.ngettext?.(one, many, count) ?? (count === 1 ? one : many);
  return filled(text, { count: number(count), ...fields });
}

/**
 * @param {string} text
 * @param {Fields} fields
 * @returns {string}
 */
function filled(text, fields) {
  return text.replace(/%\((\w+)\)s|%%/g, (_match, name) => {
    if (!name) return "%";
    const value = fields[name];
    return Array.isArray(value) ? listed(value) : isolated(String(value));
  });
}

/**
 * Else a right-to-left name would pull the figure after it to its other side.
 * @param {string} name
 */
export const isolated = (name) => (RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name);

/**
 * "Boats, Medics and Scouts". Past `most` items, the rest are counted.
 * @param {string[]} items
 */
export function listed(items, most = 8) {
  const [named, more] = [items.slice(0, most).map(isolated), items.length - most];
  if (more > 0) named.push(ngettext("%(count)s more", "%(count)s more", more));
  return new Intl.ListFormat(LOCALE).format(named);
}

/**
 * With its thousands grouped.
 * @param {number} value
 * @param {Intl.NumberFormatOptions} [digits]
 */
export const number = (value, digits) => value.toLocaleString(LOCALE, digits);

/**
 * An exact half goes to the even neighbour, so that an eighth is 12% here as in the report.
 * @param {number} value
 * @param {number} places
 */
function rounded(value, places) {
  const half = Math.abs(value * 2 ** (places + 1)) % 2 === 1;
  return half ? (2 * Math.round((value * 10 ** places) / 2)) / 10 ** places : Number(value.toFixed(places));
}

/** @param {number} gap */
const side = (gap) => (Math.abs(gap) > TOLERANCE ? Math.sign(gap) : 0);

/**
 * `value`, never rounded to or past a threshold.
 * @param {number} value
 * @param {number[]} thresholds
 */
export function figure(value, thresholds = [], { places = 2, scale = 1 } = {}) {
  const printed = (/** @type {number} */ exact) => rounded(rounded(exact, 12) * scale, places) / scale;
  // A reader sets the figure against the threshold as printed, and against its true value.
  const faithful = (/** @type {number} */ mark) => {
    const truth = side(value - mark);
    return side(printed(value) - printed(mark)) === truth && (!truth || side(printed(value) - mark) === truth);
  };
  while (places < MOST_PLACES && !thresholds.every(faithful)) places += 1;
  return (printed(value) * scale).toFixed(places);
}

/**
 * Never rounded to a half, nobody or everybody.
 * @param {number} share
 */
export const percent = (share, places = 0) => _("%(figure)s%%", { figure: figure(share, [0, 0.5, 1], { places, scale: 100 }) });
