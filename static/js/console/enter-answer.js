// An answer that came by radio or on paper. The moderator is shown what that expert's phone would ask.
import { Incomplete } from "../shared/answer-form.js";
import { ApiError } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { optionChanges } from "../shared/option-changes.js";
import { _ } from "../shared/words.js";
import { answerInWords, lines } from "./answer-words.js";
import { form } from "./dialog.js";
import { kindOf } from "./kinds.js";
import { call, now, read } from "./meeting.js";
import { redraw } from "./patch.js";
import { tagged } from "./seat-words.js";

/**
 * A kind's part of the form. `answer` may throw Incomplete. One that `amends` shows what was answered, and adds to it.
 * @typedef {{body: unknown, amends?: boolean, review?: (values: any) => void, answer: (values: any) => object}} Entry
 */

const changesNote = (changes) => changes.length > 0 && [
  h("h3", _("The options have changed")),
  lines(changes),
  h("p", _("This form has them as they were, and an added one stays unjudged. To use it, cancel and open the form again.")),
];

// It keeps to the options that it was opened with, also after a reload: the answer is about those.
const answerDialog = form("answer", (opened, about, typed) => {
  const { seat, round, alternatives, descriptions } = about;
  const name = tagged(seat);
  const changed = h(".notice.warn.stack.tight", { role: "status" });
  const entry = kindOf(opened).entry(about, typed);
  let told;
  function answerOf(values) {
    try {
      return entry.answer(values);
    } catch (error) {
      throw error instanceof Incomplete ? new ApiError(error.message, 422) : error;
    }
  }
  return {
    title: _("Answer for %(name)s, round %(number)s", { name, number: round.ordinal }),
    body: [
      h("p", _("For an answer that came by radio or on paper. The record marks it as entered by you.")),
      seat.answer && !entry.amends && h(".notice.warn", h("p", _("It replaces the answer that they have given:")), answerInWords(seat.answer)),
      entry.body,
      changed,
    ],
    review(values, state) {
      entry.review?.(values);
      const changes = optionChanges({ alternatives, descriptions }, state);
      if (told !== changes.join()) redraw(changed, changesNote(changes));
      told = changes.join();
    },
    submit: _("Save their answer"),
    async run(values) {
      await call("PUT", `/seats/${seat.id}/rounds/${round.number}/answer`, answerOf(values));
      return _("The answer of %(name)s is saved.", { name });
    },
  };
});

export async function enterAnswer(id) {
  const { round, alternatives, descriptions } = now.state;
  answerDialog({ seat: await read(`/seats/${id}`), round, alternatives, descriptions });
}
