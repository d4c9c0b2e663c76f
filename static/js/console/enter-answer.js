// An answer that came by radio or on paper. The moderator is shown what that expert's phone would ask.
import { answerForm, Incomplete } from "../shared/answer-form.js";
import { ApiError } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { Opinion } from "../shared/opinion.js";
import { optionChanges } from "../shared/option-changes.js";
import { _, ngettext } from "../shared/words.js";
import { answerInWords, lines, orderOf, withFigure } from "./answer-words.js";
import { form } from "./dialog.js";
import { call, now, read } from "./meeting.js";
import { check, field, paragraph } from "./parts.js";
import { redraw } from "./patch.js";

const READ_OUT = 5;
const OWN = "own";
const WAYS = {
  accept: { text: _("Accepts the advice"), answer: { follow: 1 }, needs: "advice" },
  part: { text: _("Goes half way"), answer: { follow: 0.5 }, needs: "advice" },
  further: { text: _("Goes further, to cover for colleagues"), answer: { follow: 1.5 }, needs: "advice" },
  hold: { text: _("Keeps their answer"), answer: { hold: true }, needs: "preferences" },
  [OWN]: { text: _("Gives a ranking, or compares pairs") },
  abstain: { text: _("Abstains"), answer: { abstain: true } },
};

function adviceToReadOut({ advice, preferences }, alternatives) {
  const held = new Opinion({ alternatives }, preferences);
  const size = ([a, b, p]) => Math.abs(p - held.of(a, b));
  const largest = advice.toSorted((one, other) => size(other) - size(one)).slice(0, READ_OUT);
  return h(".notice.stack.tight", h("h3", _("Their advice, to read out")),
    lines(largest.map(([a, b, p]) => _("From “%(old)s” to “%(new)s”", { old: withFigure(a, b, held.of(a, b)), new: withFigure(a, b, p) }))),
    advice.length > READ_OUT && h("p.hint", ngettext("These are the largest of %(count)s change.", "These are the largest of %(count)s changes.", advice.length)));
}

const changesNote = (changes) => changes.length > 0 && [
  h("h3", _("The options have changed")),
  lines(changes),
  h("p", _("This form has them as they were, and an added one stays unjudged. To use it, cancel and open the form again.")),
];

// It keeps to the options that it was opened with, also after a reload: the answer is about those.
const answerDialog = form("answer", (_state, { seat, round, alternatives, descriptions }, typed) => {
  const name = seat.tag ? `${seat.name} (${seat.tag})` : seat.name;
  const changed = h(".notice.warn.stack.tight", { role: "status" });
  let told;
  const has = { advice: round.kind === "revision" && seat.advice.length > 0, preferences: seat.preferences };
  const ways = Object.entries(WAYS).filter(([, { needs }]) => !needs || has[needs]);
  // The ranking is no form control, so it rides in one, to be kept with the rest of what is typed.
  const draft = h("input", { type: "hidden", name: "draft" });
  const own = answerForm({
    alternatives,
    descriptions,
    // Someone on the radio may not have heard of what was added during the round.
    seen: alternatives.filter((option) => !round.added.includes(option)),
    draft: typed.draft ? JSON.parse(typed.draft) : { mode: round.focus.length && seat.preferences ? "pairs" : "ranking" },
    amend: seat.preferences && { first: round.focus },
    onChange(values) {
      draft.value = JSON.stringify(values);
      draft.dispatchEvent(new Event("input", { bubbles: true }));
    },
  });
  function answerOf(way) {
    try {
      return WAYS[way].answer ?? own.answer();
    } catch (error) {
      throw error instanceof Incomplete ? new ApiError(error.message, 422) : error;
    }
  }
  return {
    title: _("Answer for %(name)s, round %(number)s", { name, number: round.number }),
    body: [
      h("p", _("For an answer that came by radio or on paper. The record marks it as entered by you.")),
      seat.answer && h(".notice.warn", h("p", _("It replaces the answer that they have given:")), answerInWords(seat.answer)),
      seat.preferences && h("details.lesser", h("summary", _("Their view so far")), orderOf(seat.preferences, alternatives)),
      has.advice && adviceToReadOut(seat, alternatives),
      h("fieldset", h("legend", _("What do they say?")), ways.map(([value, { text }]) =>
        check("way", text, { type: "radio", value, required: true, checked: value === OWN && (!seat.preferences || round.kind === "focus") }))),
      own.element,
      draft,
      field(_("Their reason (optional)"), paragraph("reason", "", { required: false, rows: 2 })),
      changed,
    ],
    review({ way }, state) {
      own.element.hidden = way !== OWN;
      const changes = optionChanges({ alternatives, descriptions }, state);
      if (told !== changes.join()) redraw(changed, changesNote(changes));
      told = changes.join();
    },
    submit: _("Save their answer"),
    async run({ way, reason }) {
      await call("PUT", `/seats/${seat.id}/rounds/${round.number}/answer`, { ...answerOf(way), reason });
      return _("The answer of %(name)s is saved.", { name });
    },
  };
});

export async function enterAnswer(id) {
  const { round, alternatives, descriptions } = now.state;
  answerDialog({ seat: await read(`/seats/${id}`), round, alternatives, descriptions });
}
