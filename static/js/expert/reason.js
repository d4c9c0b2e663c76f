// @ts-check
// A reason, and the option that it is for or against. The room reads it only there.
import { h } from "../shared/dom.js";
import { optionName, setOff, shortLabels } from "../shared/labels.js";
import { kept, patch } from "../shared/patch.js";
import { allTranslated } from "../shared/wording.js";
import { _ } from "../shared/words.js";
import { folded, textLength } from "./pieces.js";

// Past this many options, those that are unlikely to be meant are folded away.
const SHOWN = 4;

/** @typedef {{for?: string, against?: string}} About */

/** @type {(stance: string, option: string) => string} */
export const stanceWords = (stance, option) => (stance === "for" ? _("For %(option)s", allTranslated({ option })) : _("Against %(option)s", allTranslated({ option })));

/**
 * Gives its `element`, `given()` for the answer's fields, and `refresh()` for when the answer changes.
 * @param {any} seat
 * @param {{required: boolean, sent?: {reason?: string, about?: About}, firstChoice: () => string | undefined}} options
 */
export function reasonField(seat, { required, sent, firstChoice }) {
  const text = h("textarea", {
    id: "reason",
    rows: required ? 4 : 2,
    maxlength: textLength(),
    dir: "auto",
    "data-key": "reason",
    oninput: () => seat.saveDraft({ reason: text.value }),
  }, seat.draft.reason ?? sent?.reason ?? "");
  const unnamed = seat.state.anonymous && h("span.hint", _("Moderators and other experts may read it, without your name."));
  const placing = h("fieldset.placing");

  /** @returns {About} */
  function about() {
    const first = firstChoice();
    return seat.draft.about ?? sent?.about ?? (first ? { for: first } : {});
  }

  function refresh() {
    placing.hidden = !text.value.trim();
    if (placing.hidden) return;
    const { alternatives, round } = seat.state;
    const label = shortLabels(seat.state);
    const [[stance, option] = []] = Object.entries(about());
    const choice = (/** @type {string} */ name, /** @type {string} */ side, /** @type {string} */ word) => h(
      "label.choice",
      h("input", { type: "radio", name: "about", value: JSON.stringify({ [side]: name }), "aria-label": stanceWords(side, name), onchange: () => (seat.saveDraft({ about: { [side]: name } }), refresh()) }),
      h("span", word),
    );
    const row = (/** @type {string} */ name) => h(".stance", optionName(name, label(name)), choice(name, "for", _("For")), choice(name, "against", _("Against")));
    const likely = [firstChoice(), ...(round.focus[0] ?? [])];
    const near = alternatives.filter((/** @type {string} */ name) => alternatives.length <= SHOWN || likely.includes(name));
    const others = alternatives.filter((/** @type {string} */ name) => !near.includes(name));
    const words = option
      ? setOff(_("The room reads it, without your name, under: %(heading)s", { heading: stanceWords(String(stance), option) }), [option], label)
      : _("Is it for or against an option? Otherwise only the moderator reads it.");
    patch(placing, h("legend.hint", words), kept([near, others], () =>
      h(".stack.tight", near.map(row), others.length > 0 && folded("stances", _("Another option"), others.map(row)))));
    for (const input of placing.querySelectorAll("input")) input.checked = input.value === JSON.stringify(about());
  }

  refresh();
  return {
    element: h(".stack.tight", h(".field", h("label", { for: "reason" }, required ? _("Your reason") : _("Your reason (optional)")), unnamed, text), placing),
    given: () => (text.value.trim() ? { reason: text.value.trim(), about: about() } : null),
    refresh,
  };
}
