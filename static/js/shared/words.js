// @ts-check
// Sentences, lists and figures, worded as decisions/words does. The server puts translations in the sentences' place.

const { lang, dir } = document.documentElement;
// The source is written in British English. Digits are the same in every language, as a room reads them out together.
const LOCALE = `${lang === "en" ? "en-GB" : lang}-u-nu-latn`;
const OTHER_WAY = dir === "rtl" ? /[^\P{L}\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u : /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const POINT = (0.5).toLocaleString(LOCALE)[1];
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
  return fields ? filled(text, fields) : text;
}

/**
 * `ngettext("%(count)s answer", "%(count)s answers", count)`
 * @param {string | string[]} one Once translated, every form.
 * @param {string | ((count: number) => number)} many Once translated, which form a count takes.
 * @param {number} count
 * @param {Fields} [fields]
 */
export function ngettext(one, many, count, fields) {
  const text = typeof many === "function" ? one[many(count)] : String(count === 1 ? one : many);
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
 * Else a name that runs the other way would pull the figure after it to its other side.
 * @param {string} name
 */
export const isolated = (name) => (OTHER_WAY.test(name) ? `\u2068${name}\u2069` : name);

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
  return (printed(value) * scale).toFixed(places).replace(".", POINT);
}

/**
 * Never rounded to a half, nobody or everybody.
 * @param {number} share
 */
export const percent = (share, places = 0) => _("%(figure)s%%", { figure: figure(share, [0, 0.5, 1], { places, scale: 100 }) });

/**
 * In the reader's zone, and as their own country writes it.
 * @param {string | number | Date} moment
 * @param {Intl.DateTimeFormatOptions} style
 */
export const timeText = (moment, style = { dateStyle: "medium", timeStyle: "short" }) =>
  new Date(moment).toLocaleString(navigator.language.toLowerCase().startsWith(lang) ? navigator.language : lang, { ...style, numberingSystem: "latn" });

/**
 * What is typed on an Arabic or a Chinese keyboard, in the digits and signs of ASCII.
 * @param {string} text
 */
export const plainDigits = (text) =>
  text.normalize("NFKC").replace(/[\u066b\u3002]/g, ".").replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16));
