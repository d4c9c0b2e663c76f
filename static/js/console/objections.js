// Safety objections. An unread one stands above every view, whoever raised it.
import { h, named } from "../shared/dom.js";
import { _, ngettext } from "../shared/words.js";
import { acting, warn } from "./feedback.js";
import { call, watch } from "./meeting.js";
import { badge, button, card, quoted, time } from "./parts.js";
import { list, region, shownWhen } from "./patch.js";

const ON_TOP = 2;

const unread = (state) => state.objections.filter(({ noted }) => !noted);

const about = ({ name, option }) => (option
  ? _("Safety objection from %(name)s, about %(option)s", { name, option })
  : _("Safety objection from %(name)s", { name }));

function entry(objection) {
  const note = acting(() => call("POST", `/objections/${objection.id}/note`),
    _("Marked as read. It stays under Reasons, and in the report."));
  return h("li.offer",
    h("div", h("p", h("strong", named(about(objection))), " ", h("span.hint", time(objection.at))), quoted(objection.text)),
    objection.noted ? badge(_("Read")) : button(_("Mark as read"), note, ".small", about(objection)));
}

export function newObjections() {
  const [rows, alert] = [h("ul.entries"), h("p.unseen", { role: "alert" })];
  const show = list(rows, entry);
  const more = (count) => h("a", { href: "#reasons" },
    ngettext("%(count)s more unread objection", "%(count)s more unread objections", count));
  const element = shownWhen((state) => unread(state).length,
    h("section.notice.danger.objections.stack.tight", { "aria-label": _("Unread safety objections"), tabindex: -1 },
      rows, region("p", (state) => Math.max(0, unread(state).length - ON_TOP), more)));
  watch(unread, (objections, before) => {
    show(objections.slice(0, ON_TOP));
    const arrived = before && objections.find(({ id }) => before.every((known) => known.id < id));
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
  watch((state) => state.objections, list(rows, entry));
  return shownWhen((state) => state.objections.length, card(_("Safety objections"), rows));
}
