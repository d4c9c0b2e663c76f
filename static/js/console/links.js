// Links that are shown once, since the server keeps only their digests.
import { h } from "../shared/dom.js";
import { asColumns } from "../shared/link-sheet.js";
import { _, ngettext } from "../shared/words.js";
import { unreachable } from "./address.js";
import { openDialog } from "./dialog.js";
import { copy } from "./feedback.js";
import { page } from "./meeting.js";
import { button, check } from "./parts.js";
import { seatName, tagged } from "./seat-words.js";

const LISTED = 50;

export const byMail = (text) => page.mail && check("mail", text, { checked: true });

export function showLinks(title, advice, links, { mailed = false } = {}) {
  const unsent = links.filter((entry) => !entry.mailed).length;
  const entry = ({ name, tag, link }) => h("li.stack.tight",
    name && h("strong", seatName({ name, tag })),
    h(".row.link", h("code", link), button(_("Copy link"), () => copy(link), ".small", tagged({ name, tag }))));
  openDialog({
    title,
    body: [
      h("p", advice, " ", _("Links are shown only once, so copy what you need now.")),
      unreachable(),
      mailed && (unsent
        ? h("p.notice.warn", ngettext("%(count)s link was not emailed. Pass it on yourself.", "%(count)s links were not emailed. Pass them on yourself.", unsent))
        : h("p.notice.good", _("Sent by email."))),
      links.length > 1 && h(".row", button(_("Copy all, with names"), () => copy(asColumns(links), _("Copied. Paste them into a spreadsheet or a message.")), ".primary")),
      h("ul.entries", links.toSorted((a, b) => a.mailed - b.mailed).slice(0, LISTED).map(entry)),
      links.length > LISTED && h("p.hint", _("These are the first %(listed)s. Copy all to get the rest.", { listed: LISTED })),
    ],
  });
}
