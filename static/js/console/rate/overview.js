// @ts-check
// Every item's distribution and verdict, with those that need attention first.
import { distributionBar, distributionKey, verdictName, VERDICTS } from "../../shared/distribution.js";
import { h } from "../../shared/dom.js";
import { translated, worded } from "../../shared/wording.js";
import { _, number } from "../../shared/words.js";
import { isOver, nth, openRound, watch } from "../meeting.js";
import { badge, button, card, select } from "../parts.js";
import { list, region, shownWhen } from "../patch.js";
import { addItem } from "./changes.js";
import { showItem, total } from "./item.js";
import { isRated, itemsOf } from "./state.js";
import { verdictBadge, words } from "./words.js";

/** @typedef {import("./state.js").Item} Item */
/** @typedef {{item: Item, form: import("../../shared/distribution.js").Scale, mark: string | false}} Row */

// A list that fits the screen needs no search.
const SHORT = 12;
const UNRATED = "unrated";

/** @param {Row} row */
function row({ item, form, mark }) {
  const { at, name, section, found, earlier } = item;
  const rated = found && total(found.counts) > 0;
  return h("li.line-of",
    h("button.quiet", { type: "button", "data-key": name, onclick: () => showItem(item) },
      h("span.position", number(at + 1)), " ",
      h("span", worded(name), " ",
        section !== "" && h("span.hint", worded(section)), " ",
        earlier.length > 0 && badge(_("Reworded")), " ",
        mark && h("span.badge", mark))),
    found && distributionBar(found, form),
    rated && found.counts.length > 2 && h("span.hint", _("median %(median)s", { median: number(found.median ?? 0) })));
}

/** @param {Item} item */
const settled = ({ found }) => ["accepted", "rejected"].includes(found?.verdict ?? "");

/** @param {any} state @returns {Row[]} */
function rowsOf(state) {
  const [items, open] = [itemsOf(state), openRound(state)];
  const { kind } = open ?? state.next;
  const mark = (/** @type {Item} */ item) => item.asked &&
    (kind === "chosen" ? _("Being voted on") : kind === "again" && settled(item) && _("Reopened"));
  return items.map((item) => ({ item, form: state.form, mark: mark(item) }));
}

/** @param {Row} row */
const verdictOf = ({ item }) => item.found?.verdict ?? UNRATED;

/** @param {import("./state.js").Verdict | typeof UNRATED} verdict */
function group(verdict) {
  const name = verdict === UNRATED ? _("No result yet") : verdictName(verdict);
  const [heading, rows] = [h(`h3.${verdict}`), h("ul.plain.bars")];
  const element = h("section", { "aria-label": name }, verdict === UNRATED ? shownWhen((state) => state.result, heading) : heading, rows);
  const draw = list(rows, row);
  return {
    verdict,
    name,
    element,
    show(/** @type {Row[]} */ those) {
      element.hidden = !those.length;
      heading.textContent = _("%(verdict)s: %(count)s", { verdict: name, count: number(those.length) });
      draw(those);
    },
  };
}

/** @param {any} state */
const title = ({ result, round }) => (result && round?.number !== result.round
  ? _("The items after round %(round)s", { round: nth(result.round) }) : _("The items"));

export function overviewCard() {
  const groups = [...VERDICTS, /** @type {typeof UNRATED} */ (UNRATED)].map(group);
  const search = h("input", { type: "search", dir: "auto", placeholder: _("Search the items"), "aria-label": _("Search the items"), oninput: draw });
  const only = select("verdict", [["", _("Every verdict")], ...groups.map(({ verdict, name }) => [verdict, name])]);
  const [filters, none] = [h(".row.item-filters", search, shownWhen((state) => state.result, only)), h("p.hint", _("No item matches."))];
  Object.assign(only, { ariaLabel: _("Items to list"), oninput: draw });
  /** @type {Row[]} */
  let rows = [];
  function draw() {
    filters.hidden = rows.length <= SHORT;
    if (filters.hidden) search.value = "";
    if (filters.hidden || only.hidden) only.value = "";
    const typed = search.value.trim().toLocaleLowerCase();
    const wanted = rows.filter((each) => ["", verdictOf(each)].includes(only.value) &&
      (typed === String(each.item.at + 1) || translated([each.item.name, each.item.section]).join("\n").toLocaleLowerCase().includes(typed)));
    for (const { verdict, show } of groups) show(wanted.filter((each) => verdictOf(each) === verdict));
    none.hidden = wanted.length > 0;
  }
  watch(rowsOf, (/** @type {Row[]} */ latest) => {
    rows = latest;
    draw();
  });
  return shownWhen((state) => state.alternatives.length, card(region("span", title, (text) => text),
    filters,
    region("p.hint", (state) => isRated(state) && state.result && state.form, distributionKey),
    groups.map(({ element }) => element),
    none,
    shownWhen((state) => !isOver(state), h(".row", button(words.add, () => addItem(), ".small")))));
}

/** The items of the vote that has just closed, which the long list would bury. @param {any} state */
function voted(state) {
  const { round, result } = state;
  return isRated(state) && round?.kind === "chosen" && round.number === result?.round && !isOver(state) &&
    rowsOf(state).filter(({ item }) => round.asks.includes(item.at));
}

export const voteCard = () => shownWhen((state) => voted(state) && state.round.asks.length, card(_("Just voted on"),
  region(".stack.tight", voted, (/** @type {Row[]} */ rows) => rows.map((each) => [
    each.item.found && h("p", verdictBadge(each.item.found.verdict)), h("ul.plain.bars", row(each))])),
  h("p.hint", _("Anyone who did not vote keeps their earlier rating."))));
