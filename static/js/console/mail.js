// @ts-check
// What became of the mail to experts: for the whole meeting, and for one seat.
import { h } from "../shared/dom.js";
import { _, ngettext, number } from "../shared/words.js";
import { acting } from "./feedback.js";
import { call, page } from "./meeting.js";
import { badge, button, time } from "./parts.js";
import { redraw } from "./patch.js";
import { Remote } from "./remote.js";

/**
 * @typedef {{purpose: "invitation" | "link" | "opening" | "reminder", status: string, at: string, problem: string}} SeatMail
 * @typedef {{per_minute: number, addressed: number, queued: number, sent: number, failed: number, delay: string,
 *   to_remind: number, on_opening: boolean, hours_before: number[], long_hours: number, next_reminder: string | null}} MailState
 */

/** @type {HTMLElement[]} */
const places = [];
/** @type {((mail: MailState) => void)[]} */
const followers = [];
const remote = new Remote({
  path: () => "/mail",
  version: (/** @type {any} */ state) => page.mail && [state.revision],
  places,
  show(/** @type {MailState} */ mail) {
    for (const follow of followers) follow(mail);
  },
});

/**
 * An element that follows the meeting's mail while `place` is on show. With nobody to mail, it is hidden.
 * @param {string} selector
 * @param {HTMLElement} place
 * @param {(mail: MailState) => unknown} render
 */
export function mailRegion(selector, place, render) {
  const element = redraw(h(selector));
  followers.push((mail) => redraw(element, mail.addressed > 0 && render(mail)));
  places.push(place);
  if (page.mail) remote.reload();
  return element;
}

/** @param {MailState} mail */
export const delivery = ({ sent, queued, failed, delay, per_minute: rate }) => [
  sent + queued + failed > 0 &&
    h("p", _("%(sent)s sent · %(queued)s waiting · %(failed)s failed", { sent: number(sent), queued: number(queued), failed: number(failed) })),
  delay !== "" && h(".notice.warn", h("p", _("Some mail is delayed, and will be tried again.")), h("p.hint.typed", delay)),
  delay === "" && queued > rate &&
    h("p.hint", ngettext("Up to %(count)s mail goes out a minute, also if you close this page.", "Up to %(count)s mails go out a minute, also if you close this page.", rate)),
  failed > 0 && h(".row",
    h("a.button.small", { href: "#people/mail_failed" }, _("See who was not reached")),
    button(_("Try those again"), acting(() => call("POST", "/mail/retry"), _("They are queued again.")), ".small")),
];

/** @param {SeatMail} mail */
export function mailBadge({ status, problem }) {
  if (status === "sent") return badge(_("Emailed"));
  if (status === "failed") return badge(_("Email failed"), "danger");
  return problem ? badge(_("Email delayed"), "warn") : badge(_("Email waiting"));
}

/** @param {SeatMail} mail */
export function mailInFull(mail) {
  const about = { invitation: _("Invitation"), link: _("New link"), opening: _("Opening of a round"), reminder: _("Reminder") };
  return [h("p", about[mail.purpose], " · ", time(mail.at)), mailBadge(mail), mail.problem !== "" && h("p.hint.typed", mail.problem)];
}
