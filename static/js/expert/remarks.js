// A safety objection, and dissent from the decision. Each says truthfully whether it has arrived.
import { ApiError } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { Parcel } from "./parcel.js";
import { textLength } from "./pieces.js";
import { say, sheet } from "./sheet.js";

class Remark {
  /** `words` has the title, intro, label, button, and a message for each status of the parcel. */
  constructor(seat, name, words, deliver, ...fields) {
    Object.assign(this, { seat, words, draft: seat.slot(`${name}-draft`) });
    this.text = h("textarea", { rows: 4, maxlength: textLength(), dir: "auto", oninput: () => this.#typed() });
    this.outcome = h("p.notice", { role: "status" });
    this.parcel = new Parcel(seat.slot(name), deliver, () => this.#report());
    const send = h("button.primary.wide", words.button);
    const form = h("form.stack", { onsubmit: (event) => this.#submit(event) }, h("label.field", words.label, this.text), fields, this.outcome, send);
    this.dialog = sheet(words.title, h("p", words.intro), form);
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
    this.dialog.showModal();
    this.text.focus();
  }

  value() {
    return { text: this.text.value.trim() };
  }

  #typed() {
    this.draft.set(this.text.value);
    // "Delivered" was about the words before these.
    if (!this.parcel.unsent) say(this.outcome);
  }

  #submit(event) {
    event.preventDefault();
    const value = this.value();
    if (value.text) this.parcel.send(value);
    else if (!this.outcome.matches(".good")) say(this.outcome, ["danger", this.words.empty]);
    if (value.text) this.sent = this.text.value;
  }

  #report() {
    const { status } = this.parcel;
    if (status === "delivered" && (this.sent ?? this.draft.get()) === this.draft.get()) {
      this.draft.set(null);
      this.text.value = "";
    }
    say(this.outcome, this.message);
    if (status === "sending") this.outcome.nextElementSibling.scrollIntoView({ block: "nearest" });
    this.unseen = this.constructor.confirms && !this.dialog.open;
    this.seat.draw();
  }
}

export class Objection extends Remark {
  // Nothing else on the page shows that it has arrived.
  static confirms = true;

  constructor(seat) {
    const option = h("select");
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
    const deliver = ({ text, about }) => {
      const { renamed, alternatives, step } = seat.state;
      if (step === "door") throw new ApiError(_("It will be sent once you are let in."), 503);
      // An option that has gone since must not cost the objection.
      const option = [about, renamed?.[about]].find((name) => alternatives.includes(name));
      return seat.call("POST", "/objections", { text, option });
    };
    super(seat, "objection", words, deliver, h("label.field", _("About"), option));
    this.option = option;
  }

  open() {
    fill(this.option, h("option", { value: "" }, _("The situation as a whole")), this.seat.state.alternatives.map((name) => h("option", { value: name }, name)));
    super.open();
  }

  value() {
    return { ...super.value(), about: this.option.value };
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
    super(seat, "dissent", words, async (body) => {
      await seat.call("PUT", "/dissent", body);
      await seat.live.refresh();
      this.dialog.close();
    });
  }

  open() {
    super.open(this.seat.state.dissent ?? "");
  }
}
