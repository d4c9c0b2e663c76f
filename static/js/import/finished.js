// After an import: what to do next, and the new seats' links, which are shown only this once.
import { button } from "../console/parts.js";
import { copyButton } from "../home/copying.js";
import { fill, h, named } from "../shared/dom.js";
import { asColumns, mailing, saveCsv } from "../shared/link-sheet.js";
import { _, ngettext } from "../shared/words.js";
import { heading } from "./questions.js";

const LISTED = 50;

/** On paper: a slip for each person, to cut out. */
function printAsSlips(links, title) {
  const slips = h(".slips");
  document.body.append(slips);
  addEventListener("beforeprint", () => fill(slips, links.map(({ name, link }) =>
    h("div", h("b", named(name)), h("p", named(title)), h("code", link), h("p", _("This link is yours alone. Do not pass it on."))))));
}

function personalLinks(given, { title, mailed, unreachable }) {
  const links = [...given].sort((a, b) => a.mailed - b.mailed);
  printAsSlips(links, title);
  return h("section.card.stack",
    h("h2", ngettext("%(count)s personal link", "%(count)s personal links", links.length)),
    h("p", _("They are shown only now, so copy or save them. Each leads to that person’s own seat. Someone who joins with the code instead can ask for their seat by name, and you confirm it.")),
    unreachable && h(".notice.warn",
      h("p", _("These links work only on this computer. To let phones in, make new ones from the roster after starting the server with:")),
      h("code", "--host 0.0.0.0")),
    mailed && mailing(links),
    h(".row",
      button(_("Save as CSV"), () => saveCsv(links)),
      copyButton(_("Copy all"), () => asColumns(links)),
      button(_("Print"), () => print())),
    h("ul.plain-list.personal", links.slice(0, LISTED).map(({ name, link }) =>
      h("li", h("div", h("b", named(name)), h("code", link)), copyButton(_("Copy"), () => link, ".small", name)))),
    links.length > LISTED && h("p.hint", _("These are the first %(listed)s. Save, copy or print to get them all.", { listed: LISTED })));
}

export function finished(kind, { id, effects, links }, about) {
  const done = {
    opinions: () => ngettext("%(count)s answer is in round %(round)s. Close the round to see the result.", "%(count)s answers are in round %(round)s. Close the round to see the result.", effects.answers, { round: effects.round }),
    roster: () => ngettext("%(count)s person has been given a seat.", "%(count)s people have been given seats.", links.length),
    trust: () => ngettext("%(count)s statement of trust is stored.", "%(count)s statements of trust are stored.", effects.statements),
    options: () => ngettext("%(count)s option was added.", "%(count)s options were added.", effects.options_added.length),
  }[kind];
  return [
    h("section.card.stack",
      heading(_("Imported")),
      h("p.notice.good", done()),
      effects.amended.length > 0 && h("p", ngettext("%(count)s seat gained an email address or a group.", "%(count)s seats gained an email address or a group.", effects.amended.length)),
      kind === "trust" && h("p", _("Trust shapes clusters and weights when the first round closes. After that, choose to cluster afresh in the meeting.")),
      h(".row",
        h("a.button.primary", { href: `/meetings/${id}` }, _("Go to the meeting")),
        h("a.button", { href: `/meetings/${id}/import` }, _("Import something else")))),
    links.length > 0 && personalLinks(links, about),
  ];
}
