// A safety objection, and dissent from the decision. Each says truthfully whether it has arrived.
import { ApiError } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { Parcel } from "./parcel.js";
import { button, textLength, typed } from "./pieces.js";
import { refused } from "./retry.js";
import { say, sheet } from "./sheet.js";
import { randomId } from "./storage.js";

class Remark {
  /** `words` has the title, intro, label, button, and a message for each status of the parcel. */
  constructor(seat, { draft, unsent }, words, { fields, buttons }) {
    Object.assign(this, { seat, words, draft });
    this.text = h("textarea", { rows: 4, maxlength: textLength(), dir: "auto", oninput: () => this.#typed() });
    this.outcome = h("p.notice", { role: "status" });
    this.waiting = h("section.waiting.stack.tight");
    this.parcel = new Parcel(unsent, (value) => this.#deliver(value), () => this.#report());
    const send = h("button.primary.wide", words.button);
    const form = h("form.stack", { onsubmit: (event) => this.#submit(event) }, h("label.field", words.label, this.text), fields, this.outcome, send, buttons);
    this.dialog = sheet(words.title, h("p", words.intro), form, this.waiting);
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

  open(text = "") {
    this.text.value = this.draft.get() ?? text;
    this.unseen = false;
    // "Delivered" was about earlier words.
    if (this.parcel.status === "delivered") say(this.outcome);
    this.dialog.showModal();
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
  async #deliver(value) {
    try {
      await this.deliver(value);
    } catch (error) {
      if (refused(error)) this.#write([...new Set([this.draft.get(), value.text])].filter(Boolean).join("\n\n"));
      throw error;
    }
  }

  #report() {
    const { status, queue } = this.parcel;
    say(this.outcome, this.message);
    const quote = ({ text, about }) => h("li", typed(text), about ? h("p.hint", _("About %(name)s", { name: about })) : null);
    const quotes = queue.filter(({ text }) => text).map(quote);
    if (status === "sending") this.outcome.nextElementSibling.scrollIntoView({ block: "nearest" });
    else fill(this.waiting, quotes.length > 0 && [h("h3", _("Waiting to be sent")), h("ul.quotes", quotes)]);
    this.unseen = this.constructor.confirms && !this.dialog.open;
    this.seat.draw();
  }
}

export class Objection extends Remark {
  // Nothing else on the page shows that it has arrived.
  static confirms = true;

  constructor(seat) {
    const about = seat.questionSlot("objection-about");
    const option = h("select", { onchange: () => about.set(option.value) });
    const words = {
      title: _("Safety objection"),
      intro: _("For a danger that the moderator must know of. It goes to them at once, with your name, and into the report. No weighting can hide it, and it never lowers your standing."),
      label: _("What is the danger?"),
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

  open() {
    const { alternatives, renamed } = this.seat.state;
    const kept = this.about.get() ?? "";
    const chosen = new Map(Object.entries(renamed ?? {})).get(kept) ?? kept;
    const choice = (name) => h("option", { value: name, selected: name === chosen }, name || _("The situation as a whole"));
    fill(this.option, [...new Set(["", ...alternatives, chosen])].map(choice));
    super.open();
  }

  send(text) {
    this.parcel.add({ id: randomId(), text, about: this.option.value });
    this.option.value = "";
    this.about.set(null);
  }

  deliver({ id, text, about }) {
    if (this.seat.state.step === "door") throw new ApiError(_("It will be sent once you are let in."), 503);
    return this.seat.call("POST", "/objections", { id, text, option: about });
  }
}

export class Dissent extends Remark {
  constructor(seat) {
    const words = {
      title: _("Record your dissent"),
      intro: _("It does not change the decision, but stays beside it in the record and the reports. Moderators see your name; others see a pseudonym, unless the moderator asks for names."),
      label: _("Why do you disagree?"),
      button: _("Record my dissent"),
      empty: _("Say why you disagree."),
      sending: _("Sending…"),
      delivered: _("Your dissent is on record."),
      waiting: _("Your dissent is not on record yet. This page keeps trying."),
      refused: _("Your dissent was not recorded."),
    };
    const withdraw = button(".wide", _("Withdraw my dissent"), () => this.send(""));
    super(seat, { draft: seat.questionSlot("dissent-draft"), unsent: seat.questionSlot("dissent") }, words, { buttons: withdraw });
    this.withdraw = withdraw;
    this.recording = words;
    this.withdrawing = {
      ...words,
      delivered: _("Your dissent is withdrawn."),
      waiting: _("Your dissent is not withdrawn yet. This page keeps trying."),
      refused: _("Your dissent was not withdrawn."),
    };
  }

  open() {
    const text = this.parcel.unsent?.text || this.seat.state.dissent;
    this.withdraw.hidden = !text;
    super.open(text ?? "");
  }

  /** No text withdraws it. */
  send(text) {
    if (!text) this.draft.set(null);
    this.parcel.send({ text });
  }

  async deliver({ text }) {
    this.words = text ? this.recording : this.withdrawing;
    await (text ? this.seat.call("PUT", "/dissent", { text }) : this.seat.call("DELETE", "/dissent"));
    await this.seat.live.refresh();
    this.dialog.close();
  }
}
