// @ts-check
// One item, opened: its counts, its groups, its comments, and what can be done about it.
import { distributionBar, pointsOf } from "../../shared/distribution.js";
import { h, named } from "../../shared/dom.js";
import { allTranslated, translated, worded } from "../../shared/wording.js";
import { _, ngettext, number, percent } from "../../shared/words.js";
import { openDialog } from "../dialog.js";
import { acting, explain, warn } from "../feedback.js";
import { call, isOver, nth, openRound, read } from "../meeting.js";
import { badge, button, quoted } from "../parts.js";
import { redraw } from "../patch.js";
import { drop, reword } from "./changes.js";
import { itemsOf, mayOpenRound } from "./state.js";
import { pointWords, verdictBadge } from "./words.js";

/** @typedef {import("./state.js").Item} Item */
/** @typedef {import("../../shared/distribution.js").Scale & {rule: string[]}} Form */
/** @typedef {{name: string, counts: number[] | null, verdict: import("./state.js").Verdict}} Group */

/** @param {number[]} counts */
export const total = (counts) => counts.reduce((sum, count) => sum + count, 0);

/** @param {import("./state.js").Findings} found @param {Form} form */
function figures(found, form) {
  const { counts, cannot_judge: unable, median, verdict } = found;
  const rated = total(counts);
  return h(".stack.tight",
    h("p.row",
      verdictBadge(verdict),
      h("span", ngettext("%(count)s rating", "%(count)s ratings", rated)),
      median !== null && counts.length > 2 && h("span", _("Median %(median)s", { median: number(median) })),
      unable > 0 && h("span", ngettext("%(count)s cannot judge", "%(count)s cannot judge", unable))),
    rated > 0 && [
      distributionBar(found, form),
      h("dl.at-points", pointsOf(form).map((point, at) => h("div",
        h("dt", named(pointWords(point, form))),
        h("dd", h("strong", number(counts[at])), counts[at] > 0 && h("span.hint", percent(counts[at] / rated)))))),
    ],
    h("p.hint", _("The rule as it now stands: %(rule)s", { rule: form.rule.join(" ") })));
}

/** @param {Group[]} groups @param {Form} form */
const byGroup = (groups, form) => groups.length > 0 && h(".stack.tight", h("h3", _("By group")),
  h("ul.plain.bars", groups.map(({ name, counts, verdict }) => counts && h("li.line-of",
    h("span", worded(name), " ", h("span.hint", ngettext("%(count)s rating", "%(count)s ratings", total(counts)))),
    distributionBar({ counts }, form),
    verdictBadge(verdict)))));

/** @param {any} comment */
const entry = ({ text, name, round, hidden }) => h("li", quoted(text),
  h("p.hint", named(name), " · ", _("round %(round)s", { round: nth(round) }), " ", hidden && badge(_("Hidden"))));

/** @param {string} name */
function comments(name) {
  const ends = { against: _("From those who rated it low"), for: _("From those who rated it high"), null: _("Other comments") };
  const element = h(".stack");
  /** @type {any[]} */
  const said = [];
  /** @param {number} page */
  async function load(page) {
    const { reasons, pages } = await read(`/reasons?${new URLSearchParams({ about: name, page: String(page) })}`);
    said.push(...reasons);
    redraw(element,
      Object.entries(ends).map(([end, title]) => {
        const those = said.filter(({ stance }) => String(stance) === end);
        return those.length > 0 && h(".stack.tight", h("h3", title), h("ul.quotes", those.map(entry)));
      }),
      !said.length && h("p.hint", _("Nobody has commented on it.")),
      page < pages && h(".row", button(_("Show more comments"), acting(() => load(page + 1)), ".small")));
  }
  load(1).catch((error) => warn(explain(error)));
  return element;
}

/** @param {any} state @param {Item} item */
const outlook = (state, item) => ({
  item,
  form: state.form,
  round: state.result?.round,
  groups: state.by_group.filter((/** @type {any} */ { counts }) => counts[item.at])
    .map((/** @type {any} */ { name, counts, verdicts }) => ({ name, counts: counts[item.at], verdict: verdicts[item.at] })),
  over: isOver(state),
  open: Boolean(openRound(state)),
  mayVote: mayOpenRound(state),
});

/** @param {ReturnType<typeof outlook>} seen */
const account = ({ item: { name, note, found, earlier }, form, groups, round }) => [
  h("p.wording", { dir: "auto" }, translated(name)),
  note !== "" && h("p.hint.typed", { dir: "auto" }, translated(note)),
  earlier.map((wording) => h("p.hint", _("Earlier wording: %(wording)s", allTranslated({ wording })))),
  found ? figures(found, form) : round && h("p.notice", _("The latest result has no figures to show for it.")),
  byGroup(groups, form),
];

/** @param {ReturnType<typeof outlook>} seen @param {() => void} close */
function controls({ item, over, open, mayVote }, close) {
  const { name, found, asked } = item;
  /** @type {(path: string, body: object) => Promise<void>} */
  const send = (path, body) => call("POST", path, body).then(close);
  const vote = () => send("/rounds", { items: [name] }).then(() => scrollTo(0, 0));
  const reopened = open ? _("It has joined the open round.") : _("The next round asks about it.");
  return !over && [
    mayVote && button(found ? _("Vote on this again") : _("Vote on this alone"), acting(vote), ".primary"),
    !asked && button(open ? _("Ask in this round") : _("Reopen"), acting(() => send("/options/reopen", { name }), reopened)),
    button(_("Reword"), () => reword(item)),
    button(_("Drop"), () => drop(item)),
  ];
}

/** It follows the meeting, and goes if its item does. @param {Item} item */
export function showItem({ at, name, section }) {
  const [about, buttons, said] = [h(".stack"), h(".row.buttons"), h("div")];
  let [drawn, commented] = ["", 0];
  const dialog = openDialog({
    title: section ? _("Item %(number)s · %(section)s", { number: at + 1, section: translated(section) }) : _("Item %(number)s", { number: at + 1 }),
    wide: true,
    body: h(".stack.item", about, buttons, said),
    review(_values, state) {
      const item = itemsOf(state).find((each) => each.name === name);
      if (!item) return dialog.close();
      const seen = outlook(state, item);
      if (drawn === JSON.stringify(seen)) return;
      drawn = JSON.stringify(seen);
      redraw(about, account(seen));
      redraw(buttons, controls(seen, () => dialog.close()));
      if (commented !== seen.round) redraw(said, seen.round && comments(name));
      commented = seen.round;
    },
  });
}
