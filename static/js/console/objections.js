// Safety objections. An unread one stands above every view, whoever raised it.
import { h, named } from "../shared/dom.js";
import { allTranslated, translated, worded } from "../shared/wording.js";
import { _, ngettext } from "../shared/words.js";
import { form } from "./dialog.js";
import { acting, warn } from "./feedback.js";
import { call, isFrozen, now, watch } from "./meeting.js";
import { badge, button, card, check, field, paragraph, quoted, time } from "./parts.js";
import { list, redraw, region, shownWhen } from "./patch.js";

const ON_TOP = 2;

const unread = (state) => state.objections.filter(({ noted }) => !noted);

function about({ seat, name, option }) {
  if (seat === null) return option ? _("Anonymous safety objection, about %(option)s", allTranslated({ option })) : _("Anonymous safety objection");
  return option ? _("Safety objection from %(name)s, about %(option)s", { name, option: translated(option) }) : _("Safety objection from %(name)s", { name });
}

const respond = form("response", (_state, objection) => ({
  title: about(objection),
  body: [
    h("ul.quotes", h("li", quoted(objection.text))),
    field(_("Your response"), paragraph("text", objection.response?.text, { autofocus: true }), _("Its author sees it, and the brief gives both word for word.")),
  ],
  submit: _("Send the response"),
  async run({ text }) {
    await call("PUT", `/objections/${objection.id}/response`, { text });
    return _("The response was sent.");
  },
}));

const responder = ({ id, seat, name, option, text, response }) => button(response ? _("Change the response") : _("Respond"),
  () => respond({ id, seat, name, option, text, response }), ".small", about({ seat, name, option }));

function entry(objection) {
  const { id, at, text, noted, response, question, frozen } = objection;
  const note = acting(() => call("POST", `/objections/${id}/note`), _("Marked as read. It stays under Reasons, and in the report."));
  const { agenda } = now.state;
  const raisedIn = agenda.length > 1 && agenda.find(({ number }) => number === question);
  return h("li.offer",
    h("div",
      h("p", h("strong", named(about(objection))), " ", h("span.hint", at && time(at), at && raisedIn && " · ", raisedIn && worded(raisedIn.title)), " ",
        noted && !response && badge(_("No response yet"), "warn")),
      quoted(text),
      response && h("ul.quotes", h("li", h("p.hint", _("Response from %(by)s", response)), quoted(response.text)))),
    h(".row", !frozen && responder(objection), !noted && button(_("Mark as read"), note, ".small", about(objection))));
}

const listed = (state) => state.objections.map((objection) => ({ ...objection, frozen: isFrozen(state) }));

/** For the decision's form, which it holds up until the moderator has responded, or said that they will not. */
export function unansweredCheck() {
  const element = h(".notice.danger.stack.tight", { "aria-live": "polite" });
  let seen;
  function review({ objections, question, unanswered_objections: count }) {
    const waiting = objections.filter((objection) => objection.question === question.number && !objection.response);
    const ids = JSON.stringify([count, waiting.map(({ id }) => id).sort()]);
    if (ids === seen) return;
    seen = ids;
    redraw(element, count > 0 && [
      h("h3", ngettext("%(count)s safety objection has no response", "%(count)s safety objections have no response", count)),
      h("ul.entries.outcomes", waiting.map((objection) => h("li.offer", quoted(objection.text), responder(objection)))),
      check(null, _("Decide without responding"), { required: true }),
    ]);
  }
  return { element, review };
}

export function newObjections() {
  const [rows, alert] = [h("ul.entries"), h("p.unseen", { role: "alert" })];
  const show = list(rows, entry);
  const more = (count) => h("a", { href: "#reasons" },
    ngettext("%(count)s more unread objection", "%(count)s more unread objections", count));
  const element = shownWhen((state) => unread(state).length,
    h("section.notice.danger.objections.stack.tight", { "aria-label": _("Unread safety objections"), tabindex: -1 },
      rows, region("p", (state) => Math.max(0, unread(state).length - ON_TOP), more)));
  watch((state) => unread({ objections: listed(state) }), (objections, before) => {
    show(objections.slice(0, ON_TOP));
    const arrived = before && objections.find(({ id }) => before.every((known) => known.id !== id));
    if (!arrived) return;
    const text = `${about(arrived)}: ${arrived.text}`;
    if (document.querySelector("dialog[open]")) warn(text);
    else if (element.getBoundingClientRect().top < 0) warn(about(arrived), () => element.focus());
    else alert.textContent = text;
  });
  return h("div", element, alert);
}

export function objectionsCard() {
  const rows = h("ul.entries");
  watch(listed, list(rows, entry));
  return shownWhen((state) => state.objections.length, card(_("Safety objections"), rows));
}
