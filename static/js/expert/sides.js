// @ts-check
// The room's reasons, each under the option that it is for or against.
import { h } from "../shared/dom.js";
import { Opinion } from "../shared/opinion.js";
import { _ } from "../shared/words.js";
import { folded, inWords, typed } from "./pieces.js";
import { stanceWords } from "./reason.js";

// So that one side cannot fill the screen before the other is heard.
const EXCERPT = 160;
// Where the answer's buttons must fit on the same screen.
export const BRIEF_EXCERPT = 75;

/**
 * @typedef {{count: number, texts: string[]}} Sample
 * @typedef {Sample & {option: string, stance: string}} Stand
 */

/** @type {(state: {reasons: (Sample & {option: string, against: Sample})[]}) => Stand[]} */
const stands = ({ reasons }) => reasons.flatMap(({ option, against, ...inFavour }) => [{ option, stance: "for", ...inFavour }, { option, stance: "against", ...against }]);

/** @type {(state: any, stand: Stand, ...inside: unknown[]) => HTMLElement} */
const under = (state, { stance, option }, ...inside) => h(".stand", { class: stance }, h("h2", inWords(state, stanceWords(stance, option))), inside);

/** @type {(state: any, label?: string) => HTMLElement | false} */
export function allReasons(state, label = _("Reasons for and against")) {
  const given = stands(state).filter(({ count }) => count);
  return given.length > 0 && folded("reasons", label, given.map((stand) => under(
    state, stand, stand.texts.map(typed),
    stand.count > stand.texts.length && h("p.hint", _("These are %(shown)s of the %(count)s given.", { shown: stand.texts.length, count: stand.count })))));
}

/** Cut at a word's end, where one is near. @param {string} text */
export const excerpt = (text, length = EXCERPT) =>
  [...text].length > length ? `${[...text].slice(0, length).join("").replace(/\s+\S{0,15}$/, "")}…` : text;

/**
 * One reason from each side of the dispute, with the rest folded away.
 * @param {any} state
 * @param {string[]} [pair]
 */
export function bothSides(state, pair) {
  if (!pair) return allReasons(state);
  // The other side comes first: it is the one that may tell them something new.
  const [theirs, mine] = new Opinion(state, state.opinion).of(pair[0], pair[1]) > 0.5 ? [pair[1], pair[0]] : pair;
  const all = stands(state);
  const given = (/** @type {string} */ stance, /** @type {string} */ option) => all.filter((each) => each.stance === stance && each.option === option && each.count);
  const shown = [[theirs, mine], [mine, theirs]].flatMap(([own, other]) => [...given("for", own), ...given("against", other)].slice(0, 1));
  if (!shown.length) return allReasons(state, _("Reasons about other options"));
  const brief = (/** @type {Stand} */ { texts }) => excerpt(texts[0], state.advice.length ? BRIEF_EXCERPT : EXCERPT);
  const more = all.some((each) => each.count > (shown.includes(each) && brief(each) === each.texts[0] ? 1 : 0));
  return h("section.sides", shown.map((stand) => under(state, stand, h("p", { dir: "auto" }, brief(stand)))), more && allReasons(state, _("All the reasons")));
}
