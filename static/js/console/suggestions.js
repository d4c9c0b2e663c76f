// @ts-check
// Options that the room suggests. New ones wait to be shown, so that no row moves under the pointer.
import { h, named } from "../shared/dom.js";
import { translated, worded } from "../shared/wording.js";
import { _, ngettext, number } from "../shared/words.js";
import { form, openDialog } from "./dialog.js";
import { acting } from "./feedback.js";
import { kindOf } from "./kinds.js";
import { call, isOver, now, watch } from "./meeting.js";
import { withNames } from "./option-names.js";
import { badge, button, card, field, line, offer, paragraph, select } from "./parts.js";
import { redraw, region } from "./patch.js";
import { Paged } from "./remote.js";

/** @typedef {{id: number, name: string, text: string, status: string, option: string | null}} Suggestion */

const IN_VIEW = 4;

/** @type {Set<number>} */
const ticked = new Set();
/** @type {() => void} */
let refresh;

const terms = () => kindOf(now.state).words;

/** @param {"soFar" | "makeOne"} name */
const term = (name) => region("span", (state) => kindOf(state).words[name], (text) => text);

/** @param {any} state */
export const gathering = (state) => !isOver(state) && Boolean(state.suggesting || state.waiting_suggestions);

/** @param {any} state */
export const suggestionsWaiting = (state) => state.waiting_suggestions > 0 && number(state.waiting_suggestions);

export const suggestingOffer = () => region("div", (state) => ({ on: Boolean(state.suggesting), question: state.question.number, kind: state.question.kind }), ({ on, question }) => {
  const control = button(on ? _("Stop taking suggestions") : _("Take suggestions"),
    acting(() => call("PUT", `/questions/${question}/suggesting`, { suggesting: !on })), ".small");
  control.dataset.key = "suggesting";
  return offer(on ? terms().suggesting : terms().notSuggesting, _("Nobody else sees a suggestion until you accept it."), control);
});

/** @param {string} how @param {number[]} ids */
async function settle(how, ids, more = {}) {
  try {
    await call("POST", `/suggestions/${how}`, { ids, ...more });
    for (const id of ids) ticked.delete(id);
  } finally {
    refresh();
  }
}

const reword = form("reword", (/** @type {unknown} */ _state, /** @type {{ids: number[], text: string}} */ { ids, text }) => ({
  title: terms().madeOf(ids.length),
  body: [
    field(terms().name, line("name", text, { autofocus: true }), _("Everyone sees it at once, and each author learns what their suggestion became.")),
    field(terms().description, paragraph("description", "", { required: false })),
  ],
  submit: terms().addIt,
  run: (/** @type {object} */ values) => settle("accept", ids, values),
}));

/** @param {number[]} ids */
function merge(ids) {
  openDialog({
    title: ngettext("Merge %(count)s suggestion", "Merge %(count)s suggestions", ids.length),
    body: field(terms().into, select("into", now.state.alternatives.map((/** @type {string} */ name) => [name, translated(name)]))),
    submit: _("Merge"),
    run: (values) => settle("merge", ids, values),
  });
}

/** @param {Suggestion[]} same Those with one wording and one fate. */
function wording(same) {
  const [{ text, status, option }] = same;
  const ids = same.map(({ id }) => id);
  const words = h("span", named(text), " ",
    h("span.hint", same.length > 1 ? _("%(count)s times", { count: number(same.length) }) : named(same[0].name)), " ",
    status === "declined" && badge(_("Declined")),
    option && (option === text ? badge(_("Accepted"), "good") : h("span.hint", _("Became “%(option)s”", { option }))));
  const box = h("input", { type: "checkbox", value: ids.join(), checked: ids.some((id) => ticked.has(id)), "data-key": ids[0], "data-text": text });
  return option ? h("p", words) : h("label.check", box, words);
}

/** @param {{option: string | null, suggestions: Suggestion[]}} set */
function alike({ option, suggestions }) {
  /** @type {Map<string, Suggestion[]>} */
  const same = new Map();
  for (const each of suggestions) {
    const key = JSON.stringify([each.text, each.status, each.option]);
    same.set(key, [...(same.get(key) ?? []), each]);
  }
  const wordings = [...same.values()].sort((a, b) => b.length - a.length);
  const ids = suggestions.filter((each) => !each.option).map(({ id }) => id);
  const text = wordings.flat().find((each) => !each.option)?.text ?? "";
  const act = (/** @type {string} */ label, /** @type {() => unknown} */ work) => button(label, acting(work), ".small", text);
  return h("li.offer",
    h("div", h(".wordings", wordings.map(wording)),
      wordings.length > IN_VIEW && h("p.hint", _("%(count)s wordings in all. Scroll for the rest.", { count: number(wordings.length) })),
      option && ids.length > 0 && h("p.hint", withNames(terms().like(translated(option))))),
    ids.length > 0 && h(".row",
      option ? act(_("Merge"), () => settle("merge", ids, { into: option }))
        : act(wordings.length > 1 ? _("Accept as one") : _("Accept"), () => settle("accept", ids, { name: text })),
      button(_("Reword"), () => reword({ ids, text }), ".small", text),
      suggestions.some(({ status }) => status === "waiting") && act(_("Decline"), () => settle("decline", ids))));
}

const idsOf = (/** @type {HTMLInputElement} */ box) => box.value.split(",").map(Number);

/** What can be done with those that are ticked. Only what is on show counts. @param {HTMLElement} rows */
function severalAtOnce(rows) {
  const boxes = () => [...rows.querySelectorAll("input")];
  const ids = () => boxes().filter((box) => box.checked).flatMap(idsOf);
  const count = h("strong", { role: "status" });
  const tickAll = (/** @type {boolean} */ on) => () => {
    for (const box of boxes()) box.checked = on;
    update();
  };
  const all = button(_("Tick all on this page"), tickAll(true), ".small.quiet");
  const into = button(_("Merge into…"), () => merge(ids()), ".small");
  const bar = h(".row.ticked", count,
    button(_("Accept each"), acting(() => settle("accept", ids())), ".small"),
    button(term("makeOne"), () => reword({ ids: ids(), text: boxes().find((box) => box.checked)?.dataset.text }), ".small"),
    into,
    button(_("Decline these"), acting(() => settle("decline", ids())), ".small"),
    button(_("Clear"), tickAll(false), ".small.quiet"));
  function update() {
    ticked.clear();
    for (const id of ids()) ticked.add(id);
    count.textContent = _("%(count)s ticked", { count: number(ticked.size) });
    bar.hidden = !ticked.size;
    into.hidden = !now.state.alternatives.length;
    all.hidden = boxes().length < 2;
  }
  rows.addEventListener("change", update);
  new MutationObserver(update).observe(rows, { childList: true });
  update();
  return { all, bar };
}

const options = (/** @type {string[]} */ names) => (names.length ? h("ol.why", names.map((name) => h("li", worded(name)))) : h("p.hint", _("None yet.")));

export function suggestionsView() {
  const [rows, arrivals] = [h("ul.entries.suggestions"), h("div")];
  const show = select("show", [["waiting", _("Waiting")], ["all", _("All, with those settled")]]);
  const listed = new Paged({
    path: () => `/questions/${now.state.question.number}/suggestions`,
    query: () => ({ show: show.value }),
    items: "alike",
    version: (/** @type {any} */ state) => state.question.number,
    rows,
    render: alike,
    empty: () => _("None is waiting. New ones appear here."),
  });
  let known = 0;
  refresh = () => {
    known = now.state.waiting_suggestions;
    redraw(arrivals);
    listed.remote.reload();
  };
  const showNew = button("", refresh, ".small.primary");
  watch((/** @type {any} */ state) => [state.waiting_suggestions, state.question.number, state.alternatives], (/** @type {any[]} */ [waiting, ...rest], /** @type {any[]} */ before) => {
    const grew = before && waiting > before[0] && JSON.stringify(rest) === JSON.stringify(before.slice(1));
    if (!grew || !rows.children.length || rows.closest("[hidden]")) return refresh();
    showNew.textContent = ngettext("Show %(count)s new", "Show %(count)s new", waiting - known);
    if (!showNew.isConnected) redraw(arrivals, showNew);
  });
  show.addEventListener("change", () => {
    listed.page = 1;
    refresh();
  });
  const { all, bar } = severalAtOnce(rows);
  show.ariaLabel = _("Suggestions to list");
  return h(".columns",
    card(_("Suggestions"), h(".row.toolbar", show, arrivals, all), listed.element, bar),
    card(term("soFar"), region("div", (state) => state.alternatives, options), suggestingOffer()));
}
