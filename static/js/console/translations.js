// @ts-check
// Giving the moderator's own texts in a further language: each beside a field for it.
import { fill, h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { form } from "./dialog.js";
import { explain } from "./feedback.js";
import { call, page, read } from "./meeting.js";
import { button, field, newTab, offer, paragraph, select } from "./parts.js";

/** @typedef {{text: string, sort: string, question: number | null}} Text */
/** @typedef {{texts: Text[], translations: Record<string, Record<string, string>>}} Listing */

const OWN = document.documentElement.lang;
// About what a field holds in one row.
const LETTERS_IN_A_ROW = 40;
const MOST_ROWS = 8;

/** @returns {Record<string, string>} */
const sorts = () => ({
  briefing: _("Briefing"),
  group: _("Group"),
  title: _("Question"),
  section: _("Section"),
  option: _("Option"),
  withdrawn: _("Withdrawn"),
  description: _("Description"),
  label: _("Criterion, or label on the scale"),
  choice: _("Decision"),
  reason: _("Reason"),
  what: _("Action"),
  owner: _("Owner"),
  time: _("By when"),
  review: _("When to review"),
  update: _("Update"),
});

/**
 * The languages that the meeting has texts in.
 * @param {{languages: string[]}} state
 */
export const inUse = ({ languages }) => languages.filter((code) => code in page.languages);

/**
 * A field is named by its language and its original, so that a draft can never land beside another text.
 * @param {string} code
 * @param {Listing} listing
 * @param {Record<string, string>} typed
 */
function fields(code, { texts, translations }, typed) {
  const [given, called] = [new Map(Object.entries(translations[code] ?? {})), sorts()];
  return h(".stack.tight", { "data-language": code }, texts.map(({ text, sort }) => {
    const name = `${code} ${JSON.stringify(text)}`;
    const rows = Math.min(MOST_ROWS, Math.ceil(text.length / LETTERS_IN_A_ROW));
    const control = paragraph(name, given.get(text) ?? "", { rows, lang: code, required: false, "data-original": text });
    control.value = typed[name] ?? control.value;
    return h(`label.translation${sort === "title" ? ".opens" : ""}`,
      h("span", h("span.hint", called[sort]), " ", h("span.typed", { dir: "auto" }, text)), control);
  }));
}

/** @param {Element} within */
const areas = (within) => [...within.querySelectorAll("textarea")];

/** @param {HTMLTextAreaElement} area */
const isEdited = (area) => area.value !== area.defaultValue;

const translate = form("translations", (/** @type {{languages: string[]}} */ state, /** @type {null} */ _about, /** @type {Record<string, string>} */ typed) => {
  const codes = Object.keys(page.languages);
  const language = select("language", Object.entries(page.languages), inUse(state)[0] ?? codes.find((code) => code !== OWN));
  language.translate = false;
  // The draft stays in the form until its fields have come, which they may never do.
  const draft = Object.entries(typed).filter(([name]) => name !== language.name).map(([name, value]) => h("input", { type: "hidden", name, value, "data-kept": true }));
  const [all, projector] = [h("div", h("progress", { "aria-label": _("Translations") }), draft), newTab(_("Open the projector in both languages"), "")];
  const lists = () => /** @type {HTMLElement[]} */ ([...all.querySelectorAll("[data-language]")]);
  function review() {
    for (const list of lists()) list.hidden = list.dataset.language !== language.value;
    for (const area of areas(all)) area.toggleAttribute("data-kept", isEdited(area));
    Object.assign(projector, { href: `/screen/${page.id}?second=${language.value}`, hidden: language.value === OWN });
  }
  const loaded = read("/translations").then((listing) => {
    fill(all, codes.map((code) => fields(code, listing, typed)));
    review();
  });
  loaded.catch((error) => fill(all, h("p.notice.danger", explain(error)), draft));
  return {
    title: _("Translations"),
    wide: true,
    body: [
      h("p.hint", _("Whoever reads in that language sees your translation in place of the original. A text that you leave blank, or reword later, is shown as written.")),
      field(_("Language"), language),
      all,
      h("p", projector),
    ],
    review,
    submit: _("Save"),
    async run() {
      await loaded;
      for (const list of lists().filter((each) => areas(each).some(isEdited))) {
        const texts = Object.fromEntries(areas(list).filter(isEdited).map((area) => [area.dataset.original, area.value]));
        // oxlint-disable-next-line no-await-in-loop -- A refusal stops the rest.
        await call("PATCH", "/translations", { language: list.dataset.language, texts }).catch((error) => {
          // This language went through at an earlier try, and the others may not have.
          if (!error.reply?.done) throw error;
        });
      }
      return _("The translations were saved.");
    },
  };
});

export const translationsOffer = () => offer(_("Other languages"),
  _("Give the question, its options and your updates in the languages that your experts read."),
  button(_("Translate"), () => translate(), ".small"));
