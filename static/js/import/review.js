// What was understood of a file, and all that importing it would do.
import { answerInWords } from "../console/answer-words.js";
import { check, field, line } from "../console/parts.js";
import { onSubmit, sentence } from "../home/forms.js";
import { table } from "../shared/chart.js";
import { h, named } from "../shared/dom.js";
import { _, listed, ngettext, number } from "../shared/words.js";
import { heading, MEANINGS, seatStrangers } from "./questions.js";

const NAMED = 8;
const JUDGEMENTS = 6;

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
    about(effects.options_added, (count) => ngettext("%(count)s option is added:", "%(count)s options are added:", count)),
    about(effects.namesakes, (count) => ngettext("%(count)s new seat has the name of another, with a different email address:", "%(count)s new seats have the names of others, with different email addresses:", count), warn),
    about(effects.replaced, (count) => ngettext("%(count)s person has answered in this round, and the file replaces that answer:", "%(count)s people have answered in this round, and the file replaces their answers:", count), warn),
    about(effects.removed, (count) => ngettext("%(count)s person is left out, having been removed from the meeting:", "%(count)s people are left out, having been removed from the meeting:", count), warn),
    about(effects.strangers, (count) => ngettext("%(count)s name matches no seat, so trust from or in them is left out:", "%(count)s names match no seat, so trust from or in them is left out:", count), warn),
    about(effects.silent, (count) => ngettext("%(count)s person is left out, having compared none of the options that are kept:", "%(count)s people are left out, having compared none of the options that are kept:", count), warn),
    about(effects.options_left_out, (count) => ngettext("%(count)s option of the file is left out:", "%(count)s options of the file are left out:", count), warn),
    about(effects.options_missing, (count) => ngettext("%(count)s option of the meeting is not in the file, and stays on offer:", "%(count)s options of the meeting are not in the file, and stay on offer:", count), warn));
}

function shortAnswer(answer) {
  const form = ["pairs", "ratios"].find((name) => answer[name]?.length > JUDGEMENTS);
  if (!form) return h(".answer", answerInWords(answer));
  return h(".answer", answerInWords({ ...answer, [form]: answer[form].slice(0, JUDGEMENTS) }),
    h("p.hint", more(answer[form].length - JUDGEMENTS)));
}

function sample(kind, { sample, count }) {
  const columns = {
    opinions: [_("Expert"), _("Answer, as it was read")],
    roster: [_("Name"), _("Email")],
    trust: [_("From"), _("To"), _("Trust, from 0 to 1")],
    options: [_("Option"), _("Description")],
  }[kind];
  const rows = kind === "opinions" ? sample.map(([name, answer]) => [name, shortAnswer(answer)]) : sample;
  return h(".sample", table(columns, rows),
    count > rows.length && h("p.hint", _("These are the first %(shown)s of %(count)s.", { shown: rows.length, count: number(count) })));
}

function facts({ source, shape, question, values, scale, options }) {
  const rows = [
    [_("Layout"), shape && sentence([source, shape].filter(Boolean).join(", "))],
    [_("Question"), question && named(sentence(question.label))],
    [_("Numbers"), MEANINGS[values]],
    [_("Scale"), scale && values !== "preferences" && _("From %(worst)s (least) to %(best)s (most)", { worst: scale[0], best: scale[1] })],
    [_("Options"), options && chips(options)],
  ].filter(([, value]) => value);
  return rows.length > 0 && h("dl.terms", rows.map(([term, value]) => [h("dt", term), h("dd", value)]));
}

/** `page` is the source form's data: its meeting, if there is one yet, and whether mail is set up. */
export function review(upload, { read, effects }, page) {
  const { kind, file, choices } = upload;
  const changes = effects.answers || effects.statements || effects.invited.length || effects.options_added.length;
  const strangers = kind === "trust" && (effects.strangers.length > 0 || effects.invited.length > 0);
  const form = h("form.card.stack",
    heading(_("Check what was understood")),
    facts(read),
    sample(kind, read),
    read.notes.length > 0 && h("ul.notes.hint", read.notes.map((note) => h("li", { dir: "auto" }, note))),
    h("h3", _("What will happen")),
    consequences(effects),
    strangers && seatStrangers(upload, choices.invite ?? effects.invited.length > 0),
    "mail" in page && effects.addressed > 0 && check("mail",
      ngettext("Email %(count)s personal link now", "Email %(count)s personal links now", effects.addressed),
      // Those who answered a survey may not be expecting a meeting yet.
      { checked: kind === "roster" }),
    !page.meeting && [
      field(_("The meeting’s question"), line("title", read.title || _("Survey"))),
      check("drill", _("This is a drill")),
    ],
    h("p.notice.danger", { role: "alert" }),
    changes
      ? h("p", h("button.primary", page.meeting ? _("Import") : _("Create the meeting")))
      : h("p.notice", _("There is nothing new to import.")));
  onSubmit(form, ({ mail, title, drill }) => upload.apply({
    ...(mail && { mail: mail.checked }),
    ...(title && { title: title.value, drill: drill.checked }),
  }));
  return form;
}
