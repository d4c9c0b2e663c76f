// @ts-check
// Adding a question to the agenda, and rewriting one that has not begun.
import { _ } from "../shared/words.js";
import { form } from "./dialog.js";
import { call, read } from "./meeting.js";
import { field, line, paragraph } from "./parts.js";

/** @param {{title?: string, alternatives?: string[]}} draft */
const fields = ({ title, alternatives = [] }) => [
  field(_("Question"), line("title", title, { autofocus: true })),
  field(_("Options"), paragraph("options", alternatives.join("\n"), { required: false }), _("One on each line. With none, the room suggests them.")),
];

/** @param {Record<string, string>} values */
const typed = ({ title, options }) => ({ title, alternatives: options.split("\n").filter((name) => name.trim()) });

export const addQuestion = form("new-question", () => ({
  title: _("Add a question"),
  body: fields({}),
  submit: _("Add the question"),
  async run(/** @type {Record<string, string>} */ values) {
    await call("POST", "/questions", typed(values));
    return _("The question is on the agenda.");
  },
}));

const rewrite = form("rewrite-question", (/** @type {unknown} */ _state, /** @type {any} */ { number, draft }) => ({
  title: _("Edit the question"),
  body: fields(draft),
  submit: _("Save"),
  run: (/** @type {Record<string, string>} */ values) => call("PUT", `/questions/${number}`, { ...draft, ...typed(values) }),
}));

/** @param {number} number */
export const rewriteQuestion = async (number) =>
  rewrite((await read("/questions")).find((/** @type {{number: number}} */ each) => each.number === number));
