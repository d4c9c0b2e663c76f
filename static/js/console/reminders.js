// @ts-check
// Reminding those whom a round waits for: now, or on a schedule before its closing time.
import { h } from "../shared/dom.js";
import { _, ngettext, timeText } from "../shared/words.js";
import { openDialog } from "./dialog.js";
import { mailRegion } from "./mail.js";
import { call, isOver, now } from "./meeting.js";
import { button, check, offer } from "./parts.js";

/** @typedef {import("./mail.js").MailState} MailState */

const HOURS_OFFERED = [168, 72, 24, 4];

/** @param {number} hours */
const beforeClosing = (hours) => (hours % 24
  ? ngettext("%(count)s hour before it closes", "%(count)s hours before it closes", hours)
  : ngettext("%(count)s day before it closes", "%(count)s days before it closes", hours / 24));

/** @param {MailState} mail */
function remind({ to_remind: count }) {
  const unreachable = now.state.counts.missing - count;
  openDialog({
    title: _("Remind those missing"),
    body: [
      h("p", ngettext("%(count)s person who has not answered gets an email with a link. Their earlier links keep working.",
        "%(count)s people who have not answered each get an email with a link. Their earlier links keep working.", count)),
      unreachable > 0 && h("p.hint", ngettext("%(count)s more has no email address, or has left.", "%(count)s more have no email address, or have left.", unreachable)),
    ],
    submit: _("Send the reminder"),
    async run() {
      const { queued } = await call("POST", "/reminders");
      return ngettext("A reminder is queued for %(count)s person.", "A reminder is queued for %(count)s people.", queued);
    },
  });
}

/** @param {MailState} mail */
function schedule({ on_opening: onOpening, hours_before: chosen, long_hours: long }) {
  const offered = [...new Set([...HOURS_OFFERED, ...chosen])].sort((a, b) => b - a);
  openDialog({
    title: _("Schedule reminders"),
    body: h("fieldset",
      h("legend", _("In a round of over %(hours)s hours, email those who have not answered:", { hours: long })),
      check("opening", _("When it opens"), { checked: onOpening }),
      offered.map((hours) => check(String(hours), beforeClosing(hours), { checked: chosen.includes(hours) }))),
    submit: _("Save the schedule"),
    async run(ticked) {
      await call("PUT", "/reminders", { on_opening: "opening" in ticked, hours_before: offered.filter((hours) => hours in ticked) });
      return _("The schedule is saved.");
    },
  });
}

/** @param {MailState} mail */
function whatComes({ next_reminder: next, on_opening: onOpening, hours_before: hours, long_hours: long }) {
  if (next) {
    const when = timeText(next);
    return _("Those still missing on %(when)s will be reminded.", { when });
  }
  if (now.state.round?.status === "open") return _("No reminder is scheduled for this round.");
  return onOpening || hours.length
    ? _("People are emailed automatically in a round of over %(hours)s hours.", { hours: long })
    : _("Nobody is emailed automatically.");
}

/** @param {MailState} mail */
export const reminderOffer = (mail) => !isOver(now.state) && offer(_("Reminders"), whatComes(mail),
  mail.to_remind > 0 && button(_("Remind those missing"), () => remind(mail), ".small"),
  button(_("Schedule reminders"), () => schedule(mail), ".small"));

/** The same, by itself, for anywhere inside `place`. @param {HTMLElement} place */
export const reminders = (place) => mailRegion("div", place, reminderOffer);
