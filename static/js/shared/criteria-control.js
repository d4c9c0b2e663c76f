// @ts-check
// Options rated on one criterion at a time. Nothing is chosen beforehand.
import { announce, fill, h } from "./dom.js";
import { allTranslated, worded } from "./wording.js";
import { _ } from "./words.js";

/**
 * @typedef {[string, string, number | null]} Rating A criterion, an option, and null for "cannot judge".
 * @typedef {{name: string, weight: number}} Criterion
 */

/**
 * High is always good, so these words fit "Cost" as well as "Lives saved".
 * @param {number[]} scale
 * @returns {{value: number, word: string}[]}
 */
function points([low, high]) {
  const count = high - low + 1;
  const words = {
    2: [_("Bad"), _("Good")],
    3: [_("Bad"), _("Fair"), _("Good")],
    4: [_("Very bad"), _("Bad"), _("Good"), _("Very good")],
    5: [_("Very bad"), _("Bad"), _("Fair"), _("Good"), _("Very good")],
  }[count] ?? [_("Worst"), ...Array(count - 2).fill(""), _("Best")];
  return words.map((word, at) => ({ value: low + at, word }));
}

/**
 * @param {Record<string, Record<string, number>>} given An answer's `criteria`.
 * @param {Criterion[]} criteria
 * @param {string[]} among The options that it was about. Any that it leaves out could not be judged.
 * @returns {Rating[]}
 */
export function ratingsOf(given, criteria, among) {
  const rows = new Map(Object.entries(given).map(([name, row]) => [name, new Map(Object.entries(row))]));
  return criteria.flatMap(({ name }) => among.map((option) => /** @type {Rating} */ ([name, option, rows.get(name)?.get(option) ?? null])));
}

/**
 * Gives its `element`, `blank()` for the first rating that is missing, `show(criterion)` and `ratings()`.
 * @param {{alternatives: string[], criteria: Criterion[], scale: number[], ratings: Rating[], at: number,
 *   onChange: (draft: {ratings: Rating[], at: number}) => void}} options
 */
export function criteriaControl({ alternatives, criteria, scale, ratings: earlier, at, onChange }) {
  const steps = points(scale);
  const known = new Map(earlier.map(([name, option, value]) => [JSON.stringify([name, option]), value]));
  const grid = criteria.map(({ name }) => alternatives.map((option) => {
    const value = known.get(JSON.stringify([name, option]));
    return value === null || steps.some((step) => step.value === value) ? value : undefined;
  }));
  const element = h(".criteria.stack");
  const progress = h("progress", { max: grid.flat().length, "aria-label": _("Ratings given") });
  const ratings = () => /** @type {Rating[]} */ (
    grid.flatMap((row, c) => row.map((value, o) => [criteria[c].name, alternatives[o], value])).filter(([, , value]) => value !== undefined));
  at = Math.min(at, criteria.length - 1);

  function count() {
    progress.value = ratings().length;
    element.classList.toggle("unfinished", at < criteria.length - 1 && progress.value < progress.max);
  }

  function changed() {
    count();
    onChange({ ratings: ratings(), at });
  }

  /** @type {(option: string, o: number) => HTMLElement} */
  function field(option, o) {
    const choice = (/** @type {number | null} */ value, /** @type {unknown[]} */ ...label) => h(
      value === null ? "label.choice.cannot" : "label.choice",
      h("input", {
        type: "radio",
        name: `rating-${o}`,
        checked: grid[at][o] === value,
        "data-key": `rating-${o}-${value}`,
        onchange() {
          grid[at][o] = value;
          changed();
        },
      }),
      h("span", label),
    );
    return h(
      "fieldset.rated",
      h("legend", worded(option)),
      h(".choices", { style: `--points: ${steps.length > 6 ? Math.ceil(steps.length / 2) : steps.length}` },
        steps.map(({ value, word }) => choice(value, h("b", String(value)), " ", h("small", word))),
        choice(null, _("Cannot judge"))),
    );
  }

  /** @type {(to: number, style: string, label: string) => HTMLElement} */
  const step = (to, style, label) => h(`button${style}`, { type: "button", onclick: (/** @type {MouseEvent} */ { detail }) => detail > 1 || show(to) }, label);

  function draw() {
    const [{ name }, next] = [criteria[at], criteria[at + 1]];
    fill(
      element,
      h(".stack.tight", h("p.hint", _("Criterion %(number)s of %(all)s", { number: at + 1, all: criteria.length })), progress),
      h("h2", { tabindex: "-1" }, worded(name)),
      alternatives.map(field),
      h(".steps", at > 0 && step(at - 1, "", _("Previous")), next && step(at + 1, ".primary", _("Next: %(name)s", allTranslated(next)))),
    );
    count();
  }

  /** @param {number} to */
  function show(to) {
    at = to;
    draw();
    changed();
    element.querySelector("h2").focus({ preventScroll: true });
    element.scrollIntoView();
    announce(_("Criterion %(number)s of %(all)s", { number: at + 1, all: criteria.length }));
  }

  function blank() {
    const c = grid.findIndex((row) => row.includes(undefined));
    return c >= 0 && { at: c, criterion: criteria[c].name, option: alternatives[grid[c].indexOf(undefined)] };
  }

  draw();
  return { element, blank, show, ratings };
}
