// @ts-check
// What one seat must not miss. Each stays at the head of the page, through reloads, until it is acknowledged.
import { byQuestion } from "../shared/by-question.js";
import { dateAndTime } from "../shared/clock.js";
import { h } from "../shared/dom.js";
import { allTranslated } from "../shared/wording.js";
import { _ } from "../shared/words.js";
import { button, typed } from "./pieces.js";
import { response } from "./remarks.js";
import { fate } from "./suggesting.js";

/** @typedef {{keys: string[], tone: string, title: string, body: unknown}} Item */

/** @param {import("./suggesting.js").Suggested} suggestion */
const fateKey = ({ id, question, text, status }) => JSON.stringify([question, id ?? text, status]);

export class News {
  /** @param {any} seat */
  constructor(seat) {
    this.seat = seat;
    this.read = seat.slot("read");
  }

  /** @returns {Item[]} */
  get items() {
    const { seat } = this;
    const { objections, suggestions, agenda, question, step } = /** @type {Record<string, any[]> & {question: any, step: string}} */ (seat.state);
    const read = new Set(this.read.get());
    const settled = suggestions.filter((each) => each.status !== "waiting" && !read.has(fateKey(each)));
    // The lobby lists this question's already.
    const fates = settled.filter((each) => step !== "lobby" || each.question !== question.number);
    const left = agenda.filter(({ number }) => number !== question.number)
      .map((each) => ({ ...each, draft: seat.slot(byQuestion("draft", { question: each })).get() }))
      .filter(({ kind, draft }) => draft && seat.kinds[kind].begun(draft));
    return [
      ...[seat.state.handed_over].filter(Boolean).map((moment) => ({
        keys: [`handed over ${moment}`],
        tone: "warn",
        title: _("A moderator let another browser or address into your seat"),
        body: h("p", _("That was on %(moment)s. Whoever has it can read your anonymous answers. If you did not ask for that, say so.", { moment: dateAndTime(moment) })),
      })),
      ...objections.filter((each) => each.response).map((each) => ({
        keys: [JSON.stringify([each.id ?? each.text, each.response])],
        tone: "danger",
        title: _("The moderator has responded to your objection"),
        body: h("ul.quotes", response(each)),
      })),
      ...(seat.suggestion.refusals.get() ?? []).map((/** @type {Record<string, string>} */ { id, text, detail }) => ({
        keys: [id], tone: "warn", title: detail, body: h("ul.quotes", h("li", typed(text))),
      })),
      ...left.map(({ number, title, draft }) => ({
        keys: [`draft ${number}`],
        tone: "warn",
        title: _("The meeting has moved on from “%(title)s”. What you had filled in and not sent was not counted.", allTranslated({ title })),
        body: draft.reason && h("ul.quotes", h("li", typed(draft.reason))),
      })),
      { keys: fates.map(fateKey), tone: "", title: _("Your suggestions"), body: h("ul.points", fates.map((each) => fate(seat.state, each))) },
    ].filter(({ keys }) => keys.some((/** @type {string} */ key) => !read.has(key)));
  }

  /** @param {string[]} keys */
  #acknowledge(keys) {
    this.read.set([...new Set([...(this.read.get() ?? []), ...keys])]);
  }

  notices() {
    if (this.seat.state.step === "lobby" && !document.hidden && this.seat.suggestion.own.length) this.#acknowledge(this.seat.suggestion.own.map(fateKey));
    return this.items.map(({ keys, tone, title, body }) => {
      const done = () => {
        this.#acknowledge(keys);
        this.seat.draw();
        this.seat.element.querySelector("h1").focus({ preventScroll: true });
      };
      return h(".notice.for-you.stack.tight", { class: tone, role: "alert", tabindex: "-1" }, h("p", h("b", title)), body, button(".small", _("Got it"), done, keys.join()));
    });
  }
}
