// @ts-check
// What follows from a decision: actions with an owner and a time, when to review, and later addenda.
import { h, named } from "../shared/dom.js";
import { allTranslated, translated, worded } from "../shared/wording.js";
import { _, ngettext } from "../shared/words.js";
import { form } from "./dialog.js";
import { call, now } from "./meeting.js";
import { button, card, field, line, paragraph, quoted, select, time } from "./parts.js";
import { list } from "./patch.js";
import { Remote } from "./remote.js";

const MOST_ACTIONS = 30;
const HEADLINED = 5;
const PARTS = { what: _("Action"), owner: _("Owner"), time: _("By when") };

const optional = (/** @type {string} */ name) => line(name, "", { required: false, "data-kept": true });

/** @param {Record<string, string>} typed The form's draft, which says how many rows it had. */
export function ordersFields(typed) {
  const rows = h(".stack");
  function addRow() {
    const at = rows.children.length;
    more.hidden = at + 1 >= MOST_ACTIONS;
    return rows.appendChild(h("fieldset.action", { "aria-label": _("Action %(number)s", { number: at + 1 }) },
      Object.entries(PARTS).map(([part, label]) => field(label, optional(`${part}-${at}`)))));
  }
  const more = button(_("Add another action"), () => addRow().querySelector("input").focus(), ".small");
  const begun = Object.keys(typed).filter((name) => typed[name] && /^(what|owner|time)-\d+$|^review$/.test(name));
  const last = Math.max(0, ...begun.map((name) => Number(name.split("-")[1] ?? 0)));
  while (rows.children.length <= last) addRow();
  const element = h("details.lesser", { open: begun.length > 0 }, h("summary", _("Actions, and when to review")),
    h(".stack", rows, h(".row", more), field(_("When to review"), optional("review"), _("Such as “at 18:00”, or “if the gauge passes 4 m”."))));
  // A browser cannot point at a field that is folded away.
  element.addEventListener("invalid", () => (element.open = true), true);
  return {
    element,
    review() {
      for (const row of rows.children) {
        const inputs = [...row.querySelectorAll("input")];
        for (const input of inputs) input.required = inputs.some(({ value }) => value.trim());
      }
    },
    /** @param {Record<string, string>} values */
    given: (values) => ({
      review: values.review,
      actions: [...rows.children]
        .map((_row, at) => Object.fromEntries(Object.keys(PARTS).map((part) => [part, values[`${part}-${at}`]])))
        .filter((action) => Object.values(action).some((text) => text.trim())),
    }),
  };
}

/** A long list is folded under its count. @param {string | string[]} choice @param {string} heading */
export function chosen(choice, heading) {
  const names = [choice].flat();
  if (names.length <= HEADLINED) return h(heading, names.map((name) => h(".chosen", worded(name))));
  return [
    h(heading, ngettext("%(count)s was chosen", "%(count)s were chosen", names.length)),
    h("details.lesser", { "data-key": "chosen" }, h("summary", _("List them")), h("ul.why", names.map((name) => h("li", worded(name))))),
  ];
}

/**
 * A decision in full. `heading` is the selector for what was chosen.
 * @param {{choice: string | string[], reason: string, by: string, at: string, review?: string,
 *   actions?: {what: string, owner: string, time: string}[]}} decision
 * @param {string} heading
 */
export const decided = ({ choice, reason, by, at, actions, review }, heading) => [
  chosen(choice, heading),
  quoted(translated(reason)),
  actions && h("ul.why", actions.map((action) => h("li", worded(action.what), " ",
    h("span.hint", worded(action.owner), " · ", worded(action.time))))),
  review && h("p", _("Review: %(review)s", allTranslated({ review }))),
  h("p.hint", _("Recorded by %(by)s", { by }), " · ", time(at)),
];

export const addAddendum = form("addendum", (/** @type {{agenda: any[]}} */ { agenda }) => ({
  title: _("Add an addendum"),
  body: [
    field(_("Outcomes and lessons"), paragraph("text", "", { rows: 5, autofocus: true }),
      _("It is dated now and goes in the brief and the report. It alters nothing that was recorded, and cannot be changed.")),
    agenda.length > 1 && field(_("About"), select("question",
      [["", _("The whole meeting")], ...agenda.filter(({ decision }) => decision).map(({ number, title }) => [number, translated(title)])])),
  ],
  submit: _("Add the addendum"),
  async run(/** @type {Record<string, string>} */ { text, question }) {
    await call("POST", "/addenda", { text, question: Number(question) || null });
    return _("The addendum was added.");
  },
}));

export function addendaCard() {
  const rows = h("ul.entries");
  const element = card(_("Addenda"), rows);
  const show = list(rows, (/** @type {any} */ { at, by, text, question }) => {
    const about = now.state.agenda.find((/** @type {any} */ { number }) => number === question);
    return h("li", h("p.hint", time(at), " · ", named(by), about && [" · ", worded(about.title)]), quoted(text));
  });
  const place = h(".of-kind", element);
  element.hidden = true;
  void new Remote({
    path: () => "/addenda",
    version: (/** @type {any} */ { agenda, next, revision }) => next.action === "report" && agenda.some((/** @type {any} */ each) => each.decision) && revision,
    places: [place],
    show(/** @type {unknown[]} */ addenda) {
      show(addenda);
      element.hidden = !addenda.length;
    },
  });
  return place;
}
