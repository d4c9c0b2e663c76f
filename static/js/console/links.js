// Links that are shown once, since the server keeps only their digests.
import { h } from "../shared/dom.js";
import { asColumns, mailing, saveCsv } from "../shared/link-sheet.js";
import { _ } from "../shared/words.js";
import { unreachable } from "./address.js";
import { openDialog } from "./dialog.js";
import { copy } from "./feedback.js";
import { page } from "./meeting.js";
import { button, check } from "./parts.js";
import { seatName, tagged } from "./seat-words.js";

const LISTED = 50;

export const byMail = (text) => page.mail && check("mail", text, { checked: true });

export function showLinks(title, advice, links, { mailed = false } = {}) {
  const entry = ({ name, tag, link }) => h("li.stack.tight",
    name && h("strong", seatName({ name, tag })),
    h(".row.link", h("code", link), button(_("Copy link"), () => copy(link), ".small", tagged({ name, tag }))));
  openDialog({
    title,
    body: [
      h("p", advice, " ", _("Links are shown only once, so copy what you need now.")),
      unreachable(),
      mailed && mailing(links),
      links.length > 1 && h(".row",
        button(_("Copy all, with names"), () => copy(asColumns(links), _("Copied. Paste them into a spreadsheet or a message.")), ".primary"),
        button(_("Save for a mail merge"), () => saveCsv(links))),
      h("ul.entries", [...links].sort((a, b) => a.mailed - b.mailed).slice(0, LISTED).map(entry)),
      links.length > LISTED && h("p.hint", _("These are the first %(listed)s. Copy or save all to get the rest.", { listed: LISTED })),
    ],
  });
}
