// Opening, extending and voiding a round.
import { fill, h } from "../shared/dom.js";
import { _, ngettext } from "../shared/words.js";
import { form, openDialog } from "./dialog.js";
import { kindOf } from "./kinds.js";
import { call, now, nth } from "./meeting.js";
import { check, field, line, paragraph, select } from "./parts.js";
import { region, shownWhen } from "./patch.js";

const LENGTHS = [
  ...[1, 2, 3, 5, 10, 15, 30].map((count) => [count * 60, ngettext("%(count)s minute", "%(count)s minutes", count)]),
  ...[1, 4, 24, 72].map((count) => [count * 3600, ngettext("%(count)s hour", "%(count)s hours", count)]),
];

const UNTIL = "until";

/** A moment as a `datetime-local` holds it, which is in the reader's zone. */
const local = (at) => new Date(at - at.getTimezoneOffset() * 60000).toISOString().slice(0, 16);

const closingField = (deadline) => field(_("Closing time"), line("closes_at", deadline ? local(new Date(deadline)) : "", { type: "datetime-local" }),
  _("In your time zone, %(zone)s. Everyone sees it in their own.", { zone: Intl.DateTimeFormat().resolvedOptions().timeZone }));

/** How the next round is to run. The timer and the closing rule carry over to the one after. */
export class RoundOptions {
  constructor() {
    const timer = select("seconds", [["", _("No timer")], ...LENGTHS, [UNTIL, _("Until a date and time")]]);
    this.until = Object.assign(closingField(), { hidden: true });
    this.chosen = h("span.hint");
    this.form = h("form.stack.tight", { oninput: () => this.#summarise(), onsubmit: (event) => event.preventDefault() },
      field(_("Timer"), timer),
      this.until,
      check("complete", _("Close once everyone has answered")),
      shownWhen(({ result, next }) => result && next.kind !== "fresh",
        check("fresh", region("span", (state) => kindOf(state).words.fresh, (text) => text))));
    this.element = h("details.round-options", h("summary", _("Timer and other choices"), this.chosen), this.form);
  }

  #summarise() {
    const { seconds, complete, fresh } = this.form.elements;
    this.until.hidden = seconds.value !== UNTIL;
    const chosen = [
      seconds.value && seconds.selectedOptions[0].text,
      complete.checked && _("closes once everyone has answered"),
      fresh.checked && _("fresh look"),
    ];
    fill(this.chosen, chosen.filter(Boolean).map((text) => ` · ${text}`));
  }

  async open() {
    const { seconds, closes_at: closing, complete, fresh } = this.form.elements;
    const until = seconds.value === UNTIL;
    if (until && !closing.value) {
      this.element.open = true;
      return void closing.reportValidity();
    }
    await call("POST", "/rounds", {
      ...(until ? { closes_at: new Date(closing.value) } : { seconds: Number(seconds.value) || null }),
      close_when_complete: complete.checked,
      fresh_look: fresh.checked || Boolean(kindOf(now.state).spent?.(now.state)),
    });
    closing.value = "";
    fresh.checked = this.element.open = false;
    this.#summarise();
  }
}

export const extendRound = (round, seconds) => call("POST", `/rounds/${round}/extend`, { seconds });

export function addTime({ number: round, deadline }) {
  openDialog({
    title: deadline ? _("Add time to round %(round)s", { round: nth(round) }) : _("Start a timer for round %(round)s", { round: nth(round) }),
    body: field(_("How long?"), select("seconds", LENGTHS, 300), _("Everyone’s countdown changes at once. The round closes by itself when it runs out.")),
    submit: deadline ? _("Add the time") : _("Start the timer"),
    run: ({ seconds }) => extendRound(round, Number(seconds)),
  });
}

export function changeClosing({ number: round, deadline }) {
  openDialog({
    title: _("When does round %(round)s close?", { round: nth(round) }),
    body: closingField(deadline),
    submit: _("Set the closing time"),
    run: ({ closes_at: closing }) => call("POST", `/rounds/${round}/extend`, { closes_at: new Date(closing) }),
  });
}

export const voidRound = form("void", (state, round) => ({
  title: _("Void round %(round)s?", { round: nth(round) }),
  body: [
    h("p", _("The meeting goes back at once to where it stood before this round, and you can run it again. Its answers stay in the record, but no longer count. This cannot be undone.")),
    field(_("Reason"), paragraph("reason", "", { autofocus: true }), _("Everyone in the meeting can read it.")),
  ],
  submit: _("Void the round"),
  danger: true,
  async run({ reason }) {
    await call("POST", `/rounds/${round}/void`, { reason });
    location.hash = "meeting";
  },
}));
