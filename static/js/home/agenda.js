// @ts-check
// The questions of a new meeting. While there is only one, nothing speaks of an agenda.
import { announce, fill, h } from "../shared/dom.js";
import { freshId } from "../shared/fields.js";
import { carry } from "../shared/language.js";
import { questionForm } from "../shared/question-form.js";
import { _ } from "../shared/words.js";

/** @typedef {Parameters<typeof questionForm>[0]} Given */

/**
 * @param {HTMLElement} place
 * @param {HTMLElement} more The button that adds a question.
 * @param {{kinds: Given["kinds"], questions: Given["draft"][], most: number}} start
 */
export function agenda(place, more, { kinds, questions, most }) {
  /** @param {Omit<Given, "kinds">} given */
  function entry(given) {
    const [form, heading] = [questionForm({ kinds, ...given }), h("h2", { id: freshId() })];
    /** @type {(text: string, onclick: () => void) => HTMLButtonElement} */
    const button = (text, onclick) => h("button.quiet.small", { type: "button", onclick, "aria-describedby": heading.id }, text);
    const [up, down] = [button(_("Move up"), () => move(form, -1)), button(_("Move down"), () => move(form, 1))];
    const header = h(".heading", heading, h(".row", up, down, button(_("Remove"), () => remove(form))));
    return { form, heading, up, down, header, section: h("section.stack.tight", header, form.element) };
  }

  /** @type {Given["typed"][] | undefined} */
  const carried = carry("agenda", () => entries.map(({ form }) => form.typed()));
  const entries = carried?.map((typed) => entry({ typed })) ?? (questions.length ? questions : [{}]).map((draft) => entry({ draft }));
  const placeOf = (/** @type {ReturnType<typeof questionForm>} */ form) => entries.findIndex((each) => each.form === form);

  function draw() {
    entries.forEach(({ heading, header, up, down }, at) => {
      fill(heading, _("Question %(number)s", { number: at + 1 }));
      header.hidden = entries.length === 1;
      up.hidden = at === 0;
      down.hidden = at === entries.length - 1;
    });
    fill(place, entries.map(({ section }) => section));
    more.hidden = entries.length >= most;
  }

  /**
   * @param {ReturnType<typeof questionForm>} form
   * @param {number} by
   */
  function move(form, by) {
    const at = placeOf(form);
    const [moved] = entries.splice(at, 1);
    entries.splice(at + by, 0, moved);
    draw();
    (by < 0 ? [moved.up, moved.down] : [moved.down, moved.up]).find((button) => !button.hidden)?.focus();
    announce(_("It is now question %(number)s.", { number: at + by + 1 }));
  }

  /** @param {ReturnType<typeof questionForm>} form */
  function remove(form) {
    const at = placeOf(form);
    const [removed] = entries.splice(at, 1);
    draw();
    const undo = h("button.small", {
      type: "button",
      onclick() {
        entries.splice(at, 0, removed);
        draw();
        form.focus();
      },
    }, _("Put it back"));
    place.insertBefore(h("p.notice.row", _("The question is removed."), undo), place.children[at] ?? null);
    undo.focus();
  }

  more.addEventListener("click", () => {
    entries.push(entry({}));
    draw();
    entries.at(-1)?.form.focus();
  });
  draw();

  return {
    first: () => entries[0].form,
    /** One at a time, so that the first refusal is the one in view. */
    async read() {
      const read = [];
      for (const { form } of entries) read.push(await form.read());
      return read;
    },
  };
}
