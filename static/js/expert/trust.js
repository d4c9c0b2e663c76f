// Naming a few trusted colleagues, from a room of any size. Each tick saves itself.
import { ApiError } from "../shared/api.js";
import { fill, h, named } from "../shared/dom.js";
import { _, ngettext } from "../shared/words.js";
import { Parcel } from "./parcel.js";
import { Retrier } from "./retry.js";
import { say, sheet } from "./sheet.js";
import { randomId } from "./storage.js";

const TICKED = 0.8;
const TYPING_PAUSE = 250;

const levels = () => [
  [1, _("Trust fully")],
  [TICKED, _("Trust a lot")],
  [0.6, _("Trust somewhat")],
  [0.3, _("Trust little")],
  [0.1, _("Do not trust")],
];

export class Trust {
  constructor(seat) {
    this.seat = seat;
    // Only the changes wait here, so that they never undo what another device has saved.
    this.parcel = new Parcel(seat.slot("trust"), (changes) => this.#deliver(changes), () => this.#report());
    this.outcome = h("p.notice", { role: "status" });
    this.list = h("ul.people");
    this.found = h("p.hint", { role: "status" });
    this.finding = new Retrier(() => this.#find(), (error) => (this.found.textContent = error.message));
    this.search = h("input", {
      type: "search",
      dir: "auto",
      autocomplete: "off",
      oninput: () => {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.finding.run(), TYPING_PAUSE);
      },
    });
    this.dialog = sheet(
      _("Whom do you trust?"),
      h("p", _("Tick a few colleagues whose judgement you trust on this question. They are not told.")),
      h("p.hint", _("Until the first round closes, trust adds to their weight. Later it lets you cover for them if they hold against advice.")),
      h("label.field", _("Search by name"), this.search),
      this.list,
      this.found,
      h(".sheet-foot.stack.tight", this.outcome, h("button.primary.wide", { type: "button", onclick: () => this.dialog.close() }, _("Done"))),
    );
  }

  /** Seats and values, with the changes that are not saved yet. */
  get stated() {
    return this.#with(this.parcel.unsent);
  }

  #with(changes) {
    const all = { ...this.seat.state.trust, ...changes };
    return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== null));
  }

  get notice() {
    const { status, detail } = this.parcel;
    if (status === "refused") return ["warn", `${_("Whom you trust was not saved.")} ${detail}`];
    return status === "waiting" && ["warn", _("Whom you trust is not saved yet. This page keeps trying.")];
  }

  open() {
    this.search.value = "";
    this.found.textContent = _("Looking…");
    this.dialog.showModal();
    this.finding.run();
  }

  async #deliver(changes) {
    const { live } = this.seat;
    if (this.parcel.retrier.failures || !live.current) await this.seat.freshState();
    // The changes are kept until the state has them, or the next would be sent without these.
    if (!(await live.trust(randomId(), this.#with(changes)))) throw new ApiError("", 0);
  }

  #report() {
    const words = { sending: ["", _("Saving…")], delivered: ["good", _("Saved.")] };
    say(this.outcome, this.notice || words[this.parcel.status]);
    this.seat.draw();
  }

  async #find() {
    if (!this.dialog.open) return;
    const search = this.search.value.trim();
    const { found, more, rated } = await this.seat.call("GET", "/colleagues", undefined, { search });
    const people = new Map([...(search ? [] : rated), ...found].map((person) => [person.id, person]));
    fill(this.list, [...people.values()].map((person) => this.#row(person)));
    this.found.textContent = more ? _("There are more. Type part of a name to find them.")
      : people.size ? ngettext("%(count)s colleague found.", "%(count)s colleagues found.", people.size)
      : search ? _("Nobody here has that name. Check the spelling, or look again once they have joined.")
      : _("Nobody else has joined yet. Look again in a moment.");
  }

  #row({ id, name, tag }) {
    const value = this.stated[id];
    const gap = ([level]) => Math.abs(level - (value ?? TICKED));
    const [[nearest]] = levels().sort((a, b) => gap(a) - gap(b));
    const change = () => {
      level.hidden = !tick.checked;
      this.parcel.send({ ...this.parcel.unsent, [id]: tick.checked ? Number(level.value) : null });
    };
    const tick = h("input", { type: "checkbox", checked: value !== undefined, onchange: change });
    const level = h(
      "select",
      { hidden: value === undefined, "aria-label": _("How far you trust %(name)s", { name }), onchange: change },
      levels().map(([number, label]) => h("option", { value: number, selected: number === nearest }, label)),
    );
    return h("li", h("label.check", tick, h("span", named(name), tag && h("span.hint", ` (${tag})`))), level);
  }
}
