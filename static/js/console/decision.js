// Recording the decision. The result informs it; a person makes it, and says why.
import { h, named } from "../shared/dom.js";
import { doubtWords } from "../shared/doubt.js";
import { _, listed, ngettext } from "../shared/words.js";
import { form } from "./dialog.js";
import { call, openRound, pages } from "./meeting.js";
import { badge, field, line, paragraph } from "./parts.js";
import { redraw } from "./patch.js";

const OTHER = "";

/** What is put forward, unless it has been withdrawn since. */
const putForward = ({ result, alternatives }) =>
  (alternatives.includes(result?.recommended) ? result.recommended : null);

function choices(state, chosen) {
  const { result, alternatives } = state;
  const ranked = (result?.ranking.flat() ?? []).filter((name) => alternatives.includes(name));
  const tied = result && result.leader === null ? result.ranking[0] : [];
  const choice = (value, ...label) => h("label.check",
    h("input", { type: "radio", name: "choice", value, "data-key": value, required: true, checked: value === chosen }),
    h("span", label));
  return [
    [...new Set([putForward(state), ...ranked, ...alternatives])].filter(Boolean).map((name) => choice(name, named(name), " ",
      name === putForward(state) && badge(_("Put forward"), "good"),
      tied.includes(name) && badge(_("Tied"), "warn"))),
    choice(OTHER, _("Another course")),
  ];
}

function departure({ result }, choice) {
  if (!result || choice === undefined || result.ranking[0].includes(choice)) return null;
  const fields = { choice, first: listed(result.ranking[0]) };
  return choice === result.recommended
    ? _("%(first)s leads the ranking on score, but a majority prefers %(choice)s.", fields)
    : _("This departs from the ranking, which puts %(first)s first. Say why in your reason.", fields);
}

function cautions(state, choice) {
  const { result, objections } = state;
  const round = openRound(state);
  const against = objections.filter(({ option, noted }) => option === choice || !noted).length;
  return [
    !result && _("No round has a result yet, so the record will show no view of the room behind this decision."),
    doubtWords(state.doubtful_seats),
    result && result.verdict !== "agreed" && _("The room has not agreed. The record will say so."),
    result?.leader === null && _("%(tied)s are tied. The choice is yours to make, and to explain.", { tied: listed(result.ranking[0]) }),
    departure(state, choice),
    against > 0 && ngettext("%(count)s safety objection is unread, or is about this choice.", "%(count)s safety objections are unread, or are about this choice.", against),
    state.round?.status === "computing" && _("Round %(number)s is being worked out. If you decide now, you will not have seen its result.", state.round),
    round && _("Round %(number)s is still open. Deciding closes it: its answers go into the record, but you will not have seen its result.", round),
  ].filter(Boolean);
}

export const recordDecision = form("decision", (state) => {
  const [standing, warnings] = [h("p"), h("ul.notice.warn.why", { "aria-live": "polite" })];
  const course = line("course");
  const other = field(_("The course you have decided on"), course);
  const outcomes = h(".outcomes", choices(state, putForward(state)));
  const onOffer = ({ alternatives, result }) => JSON.stringify([alternatives, result?.ranking, result?.recommended]);
  let [said, offered, proposed] = [null, onOffer(state), putForward(state)];
  outcomes.addEventListener("input", () => (proposed = null));
  return {
    title: _("Record the decision"),
    body: [
      standing,
      h("fieldset", h("legend", _("What is decided?")), outcomes),
      other,
      warnings,
      field(_("Reason"), paragraph("reason"), _("Everyone in the meeting sees it, and it goes in the report.")),
      h("p.hint", _("This ends the meeting, and cannot be undone.")),
    ],
    review({ choice }, latest) {
      // A new result moves the list, and takes back its old proposal, but never chooses for the moderator.
      if (choice === proposed && proposed !== putForward(latest)) choice = undefined;
      if (onOffer(latest) !== offered) redraw(outcomes, choices(latest, choice));
      offered = onOffer(latest);
      other.hidden = course.disabled = choice !== OTHER;
      const words = [latest.result && `${latest.result.headline}.`, cautions(latest, choice)];
      if (JSON.stringify(words) === said) return;
      said = JSON.stringify(words);
      redraw(standing, words[0]);
      redraw(warnings, words[1].map((text) => h("li", text)));
    },
    submit: _("Record and end the meeting"),
    async run({ choice, course, reason }) {
      await call("POST", "/decision", { choice: choice || course, reason });
      location.assign(`${pages}/report`);
    },
  };
});
