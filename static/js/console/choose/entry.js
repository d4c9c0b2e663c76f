// @ts-check
// What an expert's phone would ask about a choice, for a moderator to read out and fill in.
import { answerForm } from "../../shared/answer-form.js";
import { h } from "../../shared/dom.js";
import { Opinion } from "../../shared/opinion.js";
import { pairsControl } from "../../shared/pairs-control.js";
import { translated } from "../../shared/wording.js";
import { _, ngettext } from "../../shared/words.js";
import { lines, orderOf, withFigure } from "../answer-words.js";
import { rider } from "../dialog.js";
import { check, field, paragraph, select } from "../parts.js";
import { words } from "./words.js";

/** @typedef {[string, string, number]} Preference */

const READ_OUT = 5;
/** @type {Record<string, {text: string, answer?: object, needs?: "advice" | "opinion"}>} */
const WAYS = {
  accept: { text: _("Accepts the advice"), answer: { follow: 1 }, needs: "advice" },
  part: { text: _("Goes half way"), answer: { follow: 0.5 }, needs: "advice" },
  further: { text: _("Goes further, to cover for colleagues"), answer: { follow: 1.5 }, needs: "advice" },
  hold: { text: _("Keeps their answer"), answer: { hold: true }, needs: "opinion" },
  own: { text: _("Gives a ranking, or compares pairs") },
  abstain: { text: _("Abstains"), answer: { abstain: true } },
};

/** @param {Preference[]} advice @param {Opinion} held */
function adviceToReadOut(advice, held) {
  const size = (/** @type {Preference} */ [a, b, p]) => Math.abs(p - held.of(a, b));
  const largest = [...advice].sort((one, other) => size(other) - size(one)).slice(0, READ_OUT);
  return h(".notice.stack.tight", h("h3", _("Their advice, to read out")),
    lines(largest.map(([a, b, p]) => _("From “%(old)s” to “%(new)s”", { old: withFigure(a, b, held.of(a, b)), new: withFigure(a, b, p) }))),
    advice.length > READ_OUT && h("p.hint", ngettext("These are the largest of %(count)s change.", "These are the largest of %(count)s changes.", advice.length)));
}

/** @param {any} about @param {Record<string, string>} typed @returns {import("../enter-answer.js").Entry} */
export function entry({ seat, round, alternatives, descriptions }, typed) {
  const held = seat.preferences && new Opinion({ alternatives }, seat.preferences);
  const has = { advice: round.kind === "revision" && seat.advice.length > 0, opinion: held };
  const disputed = held ? round.focus : [];
  const [draft, sides] = [rider("draft", typed), rider("sides", typed)];
  const own = answerForm({
    alternatives,
    descriptions,
    // Someone on the radio may not have heard of what was added during the round.
    seen: alternatives.filter((/** @type {string} */ option) => !round.added.includes(option)),
    criteria: round.criteria,
    scale: round.scale,
    draft: draft.kept(),
    amend: held && { first: disputed },
    onChange: draft.keep,
  });
  const ways = h("fieldset", h("legend", disputed.length ? _("And otherwise?") : _("What do they say?")),
    Object.entries(WAYS).filter(([, { needs }]) => !needs || has[needs]).map(([value, { text }]) =>
      check("way", value === "own" && round.criteria.length ? _("Rates the options on the criteria") : text, { type: "radio", value, required: true, checked: !held && value === "own" })));
  const dispute = disputed.length > 0 && h(".stack.tight", h("h3", _("The dispute, to read out")), pairsControl({
    pairs: disputed,
    values: sides.kept(),
    hint: (/** @type {string} */ a, /** @type {string} */ b) => typeof held.of(a, b) === "number" && _("So far: %(words)s", { words: withFigure(a, b, held.of(a, b)) }),
    onChange(/** @type {Preference[]} */ pairs) {
      if (!has.advice && !ways.querySelector(":checked")) ways.querySelector("[value=hold]").click();
      sides.keep(pairs);
    },
  }));
  const stances = [["", _("For their first choice")], ...["for", "against"].flatMap((stance) => alternatives.map((/** @type {string} */ option) =>
    [JSON.stringify({ [stance]: option }), words.stance(stance, translated(option))]))];
  const about = field(_("The reason is"), select("about", stances));
  const amends = (/** @type {string} */ way) => !way || WAYS[way].needs === "advice" || way === "hold";
  return {
    body: [
      held && h("details.lesser", h("summary", _("Their view so far")), orderOf(seat.preferences, alternatives)),
      dispute,
      has.advice && adviceToReadOut(seat.advice, held),
      ways, own.element, draft.input, sides.input,
      field(_("Their reason (optional)"), paragraph("reason", "", { required: false, rows: 2 })),
      about,
    ],
    review({ way, reason }) {
      own.element.hidden = way !== "own";
      about.hidden = !reason.trim();
      if (dispute) dispute.hidden = !amends(way);
    },
    answer(values) {
      const { way, reason } = values;
      const pairs = amends(way) && sides.kept();
      return {
        ...(WAYS[way].answer ?? own.answer()),
        ...(pairs?.length && { pairs }),
        ...(reason.trim() && values.about && { about: JSON.parse(values.about) }),
        reason,
      };
    },
  };
}
