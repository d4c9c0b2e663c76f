// A safety objection, and dissent from the decision. Each says truthfully whether it has arrived.
import { ApiError } from "../shared/api.js";
import { byQuestion } from "../shared/by-question.js";
import { fill, h } from "../shared/dom.js";
import { translated } from "../shared/wording.js";
import { _ } from "../shared/words.js";
import { anonymous, numbered, several } from "./agenda.js";
import { Parcel } from "./parcel.js";
import { button, textLength, timeOf, typed } from "./pieces.js";
import { refused } from "./retry.js";
import { say, sheet } from "./sheet.js";
import { randomId } from "./storage.js";

/** Words for the moderator about one `question`: the one that was current when the dialog opened. */
export class Remark {
  /** `words` has the button, and a message for each status of the parcel. `wording()` gives the title, intro and label for the question. */
  constructor(seat, { draft, unsent }, words, { fields = null, buttons = null, length = Number(textLength()), rows = 4 }) {
    this.seat = seat;
    this.question = seat.state.question.number;
    Object.assign(this, { words, draft });
    this.text = h("textarea", { rows, maxlength: length, dir: "auto", oninput: () => this.#typed() });
    this.topic = h("p.question", { dir: "auto" });
    [this.intro, this.label] = [h("p"), h("span")];
    this.history = h(".waiting.stack.tight");
    this.outcome = h("p.notice", { role: "status" });
    this.waiting = h("section.waiting.stack.tight");
    this.parcel = new Parcel(unsent, (value) => this.#deliver(value), () => this.#report());
    const send = h("button.primary.wide", words.button);
    const form = h("form.stack", { onsubmit: (event) => this.#submit(event) }, h("label.field", this.label, this.text), fields, this.outcome, send, buttons);
    this.dialog = sheet(this.wording().title, this.topic, this.intro, form, this.waiting, this.history);
    this.dialog.addEventListener("close", () => seat.draw());
  }

  get message() {
    const { status, detail } = this.parcel;
    const tone = { sending: "", delivered: "good" }[status] ?? "danger";
    return [tone, [this.words[status], detail].filter(Boolean).join(" ")];
  }

  /** What to say outside the dialog: that it has not arrived, or that it did while that was shut. */
  get notice() {
    return (this.unseen || this.parcel.unsent || this.parcel.status === "refused") && this.message;
  }

  /** What became of those that were sent before. */
  earlier() {
    return null;
  }

  redraw() {
    if (this.dialog.open) fill(this.history, this.earlier());
  }

  open(text = "", question = this.seat.state.question.number) {
    this.question = question;
    const { title, intro, label } = this.wording(anonymous(this.seat.state, question));
    this.dialog.querySelector("h2").textContent = title;
    this.intro.textContent = intro;
    this.label.textContent = label;
    this.topic.hidden = !several(this.seat.state);
    this.topic.textContent = translated(numbered(this.seat.state, question)?.title ?? "");
    this.text.value = this.draft.get() ?? text;
    this.unseen = false;
    // "Delivered" was about earlier words.
    if (this.parcel.status === "delivered") say(this.outcome);
    this.dialog.showModal();
    this.redraw();
    this.text.focus();
  }

  #write(text) {
    this.text.value = text;
    this.draft.set(text || null);
  }

  #typed() {
    this.draft.set(this.text.value);
    if (!this.parcel.unsent) say(this.outcome);
  }

  #submit(event) {
    event.preventDefault();
    const text = this.text.value.trim();
    // The second tap of a double tap finds it empty, and must not hide what became of the first.
    if (!text) return this.outcome.textContent || say(this.outcome, ["danger", this.words.empty]);
    this.#write("");
    this.send(text);
  }

  /** Words that are refused go back into the form, so that they are not lost. */
  keep({ text }, _refusal) {
    this.#write([...new Set([this.draft.get(), text])].filter(Boolean).join("\n\n"));
  }

  async #deliver(value) {
    try {
      await this.deliver(value);
    } catch (error) {
      if (refused(error)) this.keep(value, error);
      throw error;
    }
  }

  #report() {
    const { status, queue } = this.parcel;
    say(this.outcome, this.message);
    const quote = ({ text, about }) => h("li", typed(text), about ? h("p.hint", _("About %(name)s", { name: translated(about) })) : null);
    const quotes = queue.filter(({ text }) => text).map(quote);
    if (status === "sending") this.outcome.nextElementSibling.scrollIntoView({ block: "nearest" });
    else fill(this.waiting, quotes.length > 0 && [h("h3", _("Waiting to be sent")), h("ul.quotes", quotes)]);
    this.unseen = this.constructor.confirms && !this.dialog.open;
    this.seat.draw();
  }
}

/** An objection that has arrived, with any response. */
export const response = ({ text, response: reply }) => h(
  "li",
  h("p.hint.typed", { dir: "auto" }, text),
  reply ? [typed(reply.text), h("p.hint", _("%(by)s, at %(time)s", { by: reply.by, time: timeOf(reply.at) }))] : h("p", _("No response yet.")),
);

export class Objection extends Remark {
  // Nothing else on the page shows that it has arrived.
  static confirms = true;

  constructor(seat) {
    const about = seat.slot(() => byQuestion("objection-about", { question: { number: this.question } }));
    const option = h("select", { onchange: () => about.set(option.value) });
    const words = {
      button: _("Send to the moderator"),
      empty: _("Say what the danger is."),
      sending: _("Sending…"),
      delivered: _("Delivered. Your objection is on the moderator's screen."),
      waiting: _("Your safety objection has not been delivered. Tell the moderator now, by voice or radio. This page keeps trying."),
      refused: _("Your safety objection was not delivered. Tell the moderator now, by voice or radio."),
    };
    super(seat, { draft: seat.slot("objection-draft"), unsent: seat.slot("objection") }, words, { fields: h("label.field", _("About"), option) });
    Object.assign(this, { option, about });
  }

  wording(unnamed) {
    return {
      title: _("Safety objection"),
      intro: unnamed
        ? _("For a danger that the moderator must know of. It goes to them at once, without your name, and into the report. If they must find you, say who you are.")
        : _("For a danger that the moderator must know of. It goes to them at once, with your name, and into the report. No weighting can hide it, and it never lowers your standing."),
      label: _("What is the danger?"),
    };
  }

  open() {
    super.open();
    const { alternatives, renamed } = this.seat.state;
    const kept = this.about.get() ?? "";
    const chosen = new Map(Object.entries(renamed ?? {})).get(kept) ?? kept;
    const choice = (name) => h("option", { value: name, selected: name === chosen }, translated(name) || _("The situation as a whole"));
    fill(this.option, [...new Set(["", ...alternatives, chosen])].map(choice));
  }

  earlier() {
    const { objections } = this.seat.state;
    return objections.length > 0 && [h("h3", _("Your objections")), h("ul.quotes", objections.map(response))];
  }

  send(text) {
    this.parcel.add({ id: randomId(), text, about: this.option.value, question: this.question });
    this.option.value = "";
    this.about.set(null);
  }

  deliver({ id, text, about, question }) {
    if (this.seat.state.step === "door") throw new ApiError(_("It will be sent once you are let in."), 503);
    return this.seat.call("POST", "/objections", { id, text, option: about, question });
  }
}

export class Dissent extends Remark {
  constructor(seat, question) {
    const words = {
      button: _("Record my dissent"),
      empty: _("Say why you disagree."),
      sending: _("Sending…"),
      delivered: _("Your dissent is on record."),
      waiting: _("Your dissent is not on record yet. This page keeps trying."),
      refused: _("Your dissent was not recorded."),
    };
    const withdraw = button(".wide", _("Withdraw my dissent"), () => this.send(""));
    const slot = (name) => seat.slot(byQuestion(name, { question }));
    super(seat, { draft: slot("dissent-draft"), unsent: slot("dissent") }, words, { buttons: withdraw });
    this.question = question.number;
    this.withdraw = withdraw;
    this.recording = words;
    this.withdrawing = {
      ...words,
      delivered: _("Your dissent is withdrawn."),
      waiting: _("Your dissent is not withdrawn yet. This page keeps trying."),
      refused: _("Your dissent was not withdrawn."),
    };
  }

  wording(unnamed) {
    return {
      title: _("Record your dissent"),
      intro: unnamed
        ? _("It does not change the decision, but stays beside it in the record and the reports. Nobody sees your name.")
        : _("It does not change the decision, but stays beside it in the record and the reports. Moderators see your name; others see a pseudonym, unless the moderator asks for names."),
      label: _("Why do you disagree?"),
    };
  }

  open() {
    const text = this.parcel.unsent?.text || this.seat.state.dissents.find(({ question }) => question === this.question)?.text;
    this.withdraw.hidden = !text;
    super.open(text ?? "", this.question);
  }

  /** No text withdraws it. */
  send(text) {
    if (!text) this.draft.set(null);
    this.parcel.send({ text });
  }

  async deliver({ text }) {
    this.words = text ? this.recording : this.withdrawing;
    const { question } = this;
    await (text ? this.seat.call("PUT", "/dissent", { text, question }) : this.seat.call("DELETE", "/dissent", undefined, { question }));
    await this.seat.live.refresh();
    this.dialog.close();
  }
}
