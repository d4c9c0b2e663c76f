// What was understood of a file, and all that importing it would do.
import { check, field, line } from "../console/parts.js";
import { onSubmit } from "../home/forms.js";
import { table } from "../shared/chart.js";
import { h, named } from "../shared/dom.js";
import { _, listed, ngettext } from "../shared/words.js";
import { mapping } from "./mapping.js";
import { heading, seatStrangers } from "./questions.js";
import { readBack } from "./read-back.js";

const NAMED = 8;

const more = (count) => ngettext("%(count)s more", "%(count)s more", count);
const chips = (names) => h("p.row.hint", names.map((name) => h("span.chip", named(name))));

/** A sentence about some people or options, each of whom is named. */
function about(names, words, style = "") {
  if (!names.length) return null;
  const rest = names.slice(NAMED);
  return h(`li.stack.tight${style}`,
    h("p", words(names.length)),
    chips(names.slice(0, NAMED)),
    rest.length > 0 && h("details", h("summary", more(rest.length)),
      h("p.hint", { dir: "auto" }, listed(rest, Infinity))));
}

function consequences(effects) {
  const warn = ".notice.warn";
  return h("ul.plain-list.stack.tight",
    effects.opens_round && h("li", _("Round %(round)s opens.", effects)),
    effects.answers > 0 && h("li", ngettext("%(count)s answer goes into round %(round)s, marked as entered by a moderator.", "%(count)s answers go into round %(round)s, marked as entered by a moderator.", effects.answers, { round: effects.round })),
    effects.statements > 0 && h("li", ngettext("%(count)s statement of trust is stored.", "%(count)s statements of trust are stored.", effects.statements)),
    effects.matched > 0 && h("li", ngettext("%(count)s person has a seat already.", "%(count)s people have a seat already.", effects.matched)),
    about(effects.invited, (count) => ngettext("%(count)s person gets a new seat and a personal link:", "%(count)s people get a new seat and a personal link:", count)),
    about(effects.amended, (count) => ngettext("%(count)s person who has a seat gains an email address or a group:", "%(count)s people who have a seat gain an email address or a group:", count)),
    about(effects.options_added, (count) => ngettext("%(count)s option is added:", "%(count)s options are added:", count)),
    about(effects.namesakes, (count) => ngettext("%(count)s new seat has the name of another, with a different email address:", "%(count)s new seats have the names of others, with different email addresses:", count), warn),
    about(effects.replaced, (count) => ngettext("%(count)s person has answered in this round, and the file replaces that answer:", "%(count)s people have answered in this round, and the file replaces their answers:", count), warn),
    about(effects.removed, (count) => ngettext("%(count)s person is left out, having been removed from the meeting:", "%(count)s people are left out, having been removed from the meeting:", count), warn),
    about(effects.strangers, (count) => ngettext("%(count)s name matches no seat, so trust from or in them is left out:", "%(count)s names match no seat, so trust from or in them is left out:", count), warn),
    about(effects.silent, (count) => ngettext("%(count)s person is left out, having compared none of the options that are kept:", "%(count)s people are left out, having compared none of the options that are kept:", count), warn),
    about(effects.options_left_out, (count) => ngettext("%(count)s option of the file is left out:", "%(count)s options of the file are left out:", count), warn),
    about(effects.options_missing, (count) => ngettext("%(count)s option of the meeting is not in the file, and stays on offer:", "%(count)s options of the meeting are not in the file, and stay on offer:", count), warn));
}

/** `page` is the source form's data: its meeting, if there is one yet, and whether mail is set up. */
export function review(upload, { read, effects }, page) {
  const { kind, choices, entered } = upload;
  const changes = effects.answers || effects.statements || effects.invited.length || effects.amended.length || effects.options_added.length;
  const strangers = kind === "trust" && (effects.strangers.length > 0 || effects.invited.length > 0);
  const said = readBack(kind, read);
  // What was typed or ticked outlasts another reading of the file.
  const oninput = ({ target }) => (entered[target.name] = target.type === "checkbox" ? target.checked : target.value);
  const form = h("form.card.stack.confirm", { oninput },
    h("h2", _("What will happen")),
    consequences(effects),
    strangers && seatStrangers(upload, choices.invite ?? effects.invited.length > 0),
    "mail" in page && effects.addressed > 0 && check("mail",
      ngettext("Email %(count)s personal link now", "Email %(count)s personal links now", effects.addressed),
      // Those who answered a survey may not be expecting a meeting yet.
      { checked: entered.mail ?? kind === "roster" }),
    !page.meeting && [
      field(_("The meeting’s question"), line("title", entered.title ?? (read.title || _("Survey")))),
      check("drill", _("This is a drill"), { checked: entered.drill }),
    ],
    h("p.notice.danger", { role: "alert" }),
    changes
      ? h("p", h("button.primary", page.meeting ? _("Import") : _("Create the meeting")))
      : h("p.notice", _("There is nothing new to import.")));
  onSubmit(form, ({ mail, title, drill }) => upload.apply({
    ...(mail && { mail: mail.checked }),
    ...(title && { title: title.value, drill: drill.checked }),
  }));
  return [
    h("section.card.stack",
      heading(_("Check what was understood")),
      said && h("p.notice.read-back", { dir: "auto", role: "status" }, said),
      kind === "options" && h(".sample", table([_("Option"), _("Description")], read.sample)),
      mapping(upload, read.table, read.questions),
      read.notes.length > 0 && h("ul.notes.hint", read.notes.map((note) => h("li", { dir: "auto" }, note)))),
    form,
  ];
}
