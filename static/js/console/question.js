// @ts-check
// Adding a question to the agenda, and rewriting one that has not begun.
import { questionForm } from "../shared/question-form.js";
import { _ } from "../shared/words.js";
import { form, rider } from "./dialog.js";
import { call, page, read } from "./meeting.js";

/** @param {Record<string, string>} typed @param {object} [draft] */
function asking(typed, draft) {
  const kept = rider("question", typed);
  const asked = questionForm({ kinds: page.kinds, draft, typed: kept.kept() });
  asked.element.addEventListener("input", () => kept.keep(asked.typed()));
  asked.element.querySelector("input").setAttribute("autofocus", "");
  return { body: [asked.element, kept.input], question: asked.read };
}

export const addQuestion = form("new-question", (/** @type {unknown} */ _state, /** @type {unknown} */ _about, /** @type {any} */ typed) => {
  const { body, question } = asking(typed);
  return {
    title: _("Add a question"),
    body,
    submit: _("Add the question"),
    async run() {
      await call("POST", "/questions", await question());
      return _("The question is on the agenda.");
    },
  };
});

const rewrite = form("rewrite-question", (/** @type {unknown} */ _state, /** @type {any} */ { number, draft }, /** @type {any} */ typed) => {
  const { body, question } = asking(typed, draft);
  return { title: _("Edit the question"), body, submit: _("Save"), run: async () => call("PUT", `/questions/${number}`, await question()) };
});

/** @param {number} number */
export const rewriteQuestion = async (number) =>
  rewrite((await read("/questions")).find((/** @type {{number: number}} */ each) => each.number === number));
