// @ts-check
// What the projector's scenes are made of. `fit` shortens what `trimmed` and `name` give.
import { fill, h, named } from "../shared/dom.js";
import { shortLabels } from "../shared/labels.js";
import { translated } from "../shared/wording.js";
import { ngettext } from "../shared/words.js";
import { inBoth } from "./second.js";

/** @typedef {any} State The projector's, as `ScreenState` in decisions/contracts/room.py declares it. */
/** @typedef {{count: number, texts: string[]}} Sample */

const FEW = 6;
// More would shrink the whole screen, and phones have them.
const REASONS = 3;

/**
 * Around a list or a table that may lose its last rows. It then says how many it has left out.
 * @param {HTMLElement} rows
 */
export const trimmed = (rows, unlisted = 0) => h(".trimmed", { "data-unlisted": unlisted }, rows, h("p.more"));

/** @param {HTMLElement} list From `trimmed`. */
export function countRest(list) {
  const rest = Number(list.dataset.unlisted) + list.querySelectorAll("[hidden]").length;
  fill(list.lastElementChild, rest > 0 && ngettext("and %(count)s more", "and %(count)s more", rest));
}

/**
 * Whole while there is room, and then by its label, so that no two are ever cut to the same text.
 * @param {string} original
 */
export const name = (original) => h("span.names", inBoth((state) => {
  const [whole, label] = [translated(original), shortLabels(state)(original)];
  return label === whole ? h("span.name", named(whole)) : h("span.name", { "data-yields": 2 }, h("bdi.whole", whole), h("bdi.brief", label));
}));

/** @param {string[]} names */
export const options = (names) =>
  trimmed(h(`ul.options${names.length > FEW ? ".many" : ""}`, names.map((each) => h("li", name(each)))));

/**
 * @param {string} title
 * @param {Sample} sample
 */
export const remarks = (title, { count, texts }) => count > 0 && [
  h("h4", title),
  trimmed(h("ul.reasons", texts.slice(0, REASONS).map((text) => h("li", h("p", { dir: "auto" }, text)))), Math.max(0, count - REASONS)),
];
