// @ts-check
// Suggesting an option. It waits for signal as an answer does, and its author learns what became of it.
import { h } from "../shared/dom.js";
import { setOff } from "../shared/labels.js";
import { translated } from "../shared/wording.js";
import { _ } from "../shared/words.js";
import { numbered } from "./agenda.js";
import { Remark } from "./remarks.js";
import { randomId } from "./storage.js";

// As long as an option, or an item, may be.
/** @type {Record<string, number>} */
const LENGTHS = { choose: 200, rate: 500 };

/** @typedef {{id: string, question: number, text: string, option: string, status: string}} Suggested */

/** @type {(state: any, suggestion: Suggested) => HTMLElement} */
export function fate(state, { question, text, option: original, status }) {
  const option = translated(original);
  const accepted = numbered(state, question)?.kind === "rate"
    ? [_("“%(text)s” is now an item.", { text }), _("“%(text)s” is now an item, worded “%(option)s”.", { text, option })]
    : [_("“%(text)s” is now an option.", { text }), _("“%(text)s” is now an option, worded “%(option)s”.", { text, option })];
  const words = {
    waiting: _("“%(text)s” is with the moderator.", { text }),
    accepted: accepted[option === text ? 0 : 1],
    merged: _("“%(text)s” was merged into “%(option)s”.", { text, option }),
    declined: _("“%(text)s” was declined.", { text }),
    lapsed: _("“%(text)s” was not taken up before its question ended.", { text }),
  }[original === text ? "accepted" : status];
  return h("li", setOff(String(words), [text, original]));
}

export class Suggestion extends Remark {
  /** @param {any} seat */
  constructor(seat) {
    const words = {
      button: _("Send my suggestion"),
      empty: _("Say what you suggest."),
      sending: _("Sending…"),
      delivered: _("Sent. You can suggest another."),
      waiting: _("Your suggestion has not arrived yet. This page keeps trying."),
      refused: _("Your suggestion was not taken."),
    };
    const draft = seat.slot(() => `suggestion-draft:${this.question}`);
    super(seat, { draft, unsent: seat.slot("suggestion") }, words, { rows: 2 });
    /** Those that the server refused, until their author has been told. */
    this.refusals = seat.slot("suggestions-refused");
  }

  open() {
    this.text.setAttribute("maxlength", String(LENGTHS[this.seat.state.question.kind]));
    super.open();
  }

  wording(unnamed = false) {
    return {
      title: this.seat.kind.itemwise ? _("Suggest an item") : _("Suggest an option"),
      intro: unnamed ? _("Only the moderator sees it, without your name, unless it is taken up.") : _("Only the moderator sees it, with your name, unless it is taken up."),
      label: this.seat.kind.itemwise ? _("Your item, as it should be rated") : _("Your option, in a few words"),
    };
  }

  get notice() {
    return this.parcel.unsent && this.message;
  }

  /** @returns {Suggested[]} */
  get own() {
    return this.seat.state.suggestions.filter((/** @type {Suggested} */ { question }) => question === this.seat.state.question.number);
  }

  earlier() {
    return this.own.length > 0 && h("ul.points", this.own.map((each) => fate(this.seat.state, each)));
  }

  /** @param {string} text */
  send(text) {
    this.parcel.add({ id: randomId(), text, question: this.question });
  }

  /** @param {{id: string, text: string, question: number}} suggestion */
  deliver(suggestion) {
    return this.seat.call("POST", "/suggestions", suggestion);
  }

  /** Not back into the form, which may by now be another question's. @type {(value: any, error: Error) => void} */
  keep({ id, text }, { message }) {
    this.refusals.set([...(this.refusals.get() ?? []), { id, text, detail: message }]);
  }
}
