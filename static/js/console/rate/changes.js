// @ts-check
// Adding, rewording and dropping items.
import { h } from "../../shared/dom.js";
import { translated, worded } from "../../shared/wording.js";
import { _ } from "../../shared/words.js";
import { edited, form, openDialog } from "../dialog.js";
import { acting } from "../feedback.js";
import { call, isOver, openRound } from "../meeting.js";
import { badge, button, card, check, field, line, offer, paragraph } from "../parts.js";
import { region } from "../patch.js";
import { isRated, itemsOf } from "./state.js";
import { words } from "./words.js";

/** @param {any} state */
function fields(state, { name = "", note = "", section = "" } = {}) {
  const titles = state.form.sections.map((/** @type {{title: string}} */ { title }) => title).filter(Boolean);
  return [
    field(words.name, paragraph("name", name, { autofocus: true })),
    field(words.description, paragraph("description", note, { required: false })),
    field(_("Section (optional)"), line("section", section, { required: false, list: "sections" })),
    h("datalist", { id: "sections" }, titles.map((/** @type {string} */ value) => h("option", { value }))),
  ];
}

/** @param {string} text */
const oneLine = (text) => text.trim().replace(/\s+/g, " ");

export const addItem = form("add-item", (/** @type {any} */ state) => ({
  title: words.add,
  body: [
    h("p", openRound(state) && state.round.kind !== "chosen"
      ? _("It joins the open round, so those who have finished have one more to rate.") : _("The next round asks about it.")),
    fields(state),
  ],
  submit: words.addIt,
  async run(/** @type {Record<string, string>} */ values) {
    await call("POST", "/options", { ...values, name: oneLine(values.name) });
    return _("The item was added.");
  },
}));

export const reword = form("reword-item", (/** @type {any} */ state, /** @type {import("./state.js").Item} */ item) => {
  const slip = h(".notice.warn.stack.tight",
    h("p", _("Once an item has been asked, a new wording is rated afresh. The report keeps both.")),
    check("keep", _("It only mends a slip of the pen: keep the ratings")));
  return {
    title: _("Reword item %(number)s", { number: item.at + 1 }),
    body: [fields(state, item), slip],
    review: (/** @type {Record<string, string>} */ { name }, /** @type {any} */ { round }) => (slip.hidden = !round || oneLine(name) === item.name),
    submit: _("Save"),
    async run(/** @type {Record<string, string>} */ { name, description, section, keep }) {
      await call("POST", "/options/rename", {
        name: item.name,
        to: oneLine(name),
        keep_ratings: Boolean(keep),
        ...edited({ description, section }, { description: item.note, section: item.section }),
      });
      return _("The item was saved.");
    },
  };
});

/** @param {import("./state.js").Item} item */
export function drop({ at, name }) {
  openDialog({
    title: _("Drop item %(number)s?", { number: at + 1 }),
    body: [
      h("p", h("strong", worded(name))),
      h("p", _("It leaves everyone’s screen at once, and the report says that it was dropped. You can bring it back under Change.")),
    ],
    submit: _("Drop the item"),
    danger: true,
    async run() {
      await call("POST", "/options/withdraw", { name });
      return _("The item was dropped.");
    },
  });
}

/** @param {any} state */
function dropped(state) {
  const replaced = new Set(itemsOf(state).flatMap(({ earlier }) => earlier));
  return isRated(state) && { names: state.withdrawn.filter((/** @type {string} */ name) => !replaced.has(name)), over: isOver(state) };
}

export const changesCard = () => card(_("Items"), region(".stack", dropped, ({ names, over }) => [
  offer(h("a", { href: "#meeting" }, _("The list of items")), !over && _("Open an item there to reword, reopen or drop it."),
    !over && button(words.add, () => addItem(), ".small")),
  names.length > 0 && h("ul.entries", names.map((/** @type {string} */ name) => h("li.offer",
    h("div", worded(name), " ", badge(_("Dropped"))),
    !over && button(_("Bring back"), acting(() => call("POST", "/options", { name }), _("The item is back.")), ".small", translated(name))))),
]));
