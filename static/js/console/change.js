// Changing a meeting as it runs. Each change says when it takes effect, and goes in the log.
import { api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { recordDecision } from "./decision.js";
import { edited, form, openDialog } from "./dialog.js";
import { acting } from "./feedback.js";
import { kindOf, ofKind } from "./kinds.js";
import { call, isFrozen, isOver, nth, openRound, page, pages } from "./meeting.js";
import { button, card, field, line, offer, paragraph } from "./parts.js";
import { region, shownWhen } from "./patch.js";
import { addQuestion, rewriteQuestion } from "./question.js";
import { addTime, changeClosing, voidRound } from "./rounds.js";
import { rulesCard } from "./rules.js";
import { suggestingOffer } from "./suggestions.js";
import { teamCard } from "./team.js";
import { translationsOffer } from "./translations.js";
import { postUpdate } from "./updates.js";

const editQuestion = form("question", ({ meeting }) => ({
  title: _("Edit the question"),
  body: [
    h("p", _("Everyone sees the new wording at once, and their answers stay. If its meaning changes, void the round or post an update.")),
    field(_("Question"), line("title", meeting.title, { autofocus: true })),
    field(_("Briefing (optional)"), paragraph("briefing", meeting.briefing, { rows: 6, required: false })),
  ],
  submit: _("Save"),
  async run(values) {
    await call("PATCH", "", edited(values, meeting));
    return _("The question was saved.");
  },
}));

/** The latest round that has not been voided. */
const voidable = ({ round, result }) => (round?.voided === null ? round.number : result?.round);

const notBegun = ({ agenda }) => agenda.find(({ status, begun }) => status === "current" && !begun)?.number;

const courseCard = () => card(_("The course of the meeting"),
  offer(_("New facts"), region("span", (state) => kindOf(state).words.updated, (text) => text), button(_("Post an update"), () => postUpdate(), ".small")),
  offer(_("The question"), _("Mend its wording, or the briefing. Everyone sees the change at once."),
    button(_("Edit the question"), () => editQuestion(), ".small"),
    region("div", notBegun, (number) => button(_("Change its kind or criteria"), acting(() => rewriteQuestion(number)), ".small"))),
  suggestingOffer(),
  region("div", openRound, (round) => offer(_("The timer"),
    _("Give the open round longer, or close it at a date and time."),
    round.deadline && button(_("Add time"), () => addTime(round), ".small"),
    button(round.deadline ? _("Change the closing time") : _("Set a closing time"), () => changeClosing(round), ".small"))),
  region("div", voidable, (round) => offer(_("A round that went wrong"),
    _("Go back at once to before it, and run it again. The record keeps both."),
    button(_("Void round %(round)s", { round: nth(round) }), () => voidRound(round), ".small"))),
  ofKind("changes"),
  offer(_("The decision"), _("You may record it at any time. It ends this question."),
    button(_("Record the decision"), () => recordDecision(), ".small")));

function deleteMeeting() {
  openDialog({
    title: _("Delete this meeting?"),
    body: h("p", _("Its answers, results, decision and log are deleted for everyone, for good. To keep the record, archive the meeting instead.")),
    submit: _("Delete it for good"),
    danger: true,
    async run() {
      await api("DELETE", pages);
      location.assign("/meetings");
    },
  });
}

function toggle(key, text, work, done) {
  const control = button(text, acting(work, done), ".small");
  control.dataset.key = key;
  return control;
}

const housekeeping = ({ drill, archived, over, frozen, mine }) => [
  !frozen && offer(_("Another question"), _("It comes after the others, with the same people and code."),
    button(_("Add a question"), () => addQuestion(), ".small")),
  !frozen && translationsOffer(),
  !over && offer(_("Drill"), _("A drill is marked as one on every screen and report, from the moment you say so."),
    toggle("drill", drill ? _("Mark as real") : _("Mark as a drill"), () => call("PATCH", "", { drill: !drill }),
      drill ? _("It is no longer marked as a drill.") : _("It is marked as a drill."))),
  offer(_("Copy"), _("Start a new meeting with these questions, rules and people."),
    h("a.button.small", { href: `/meetings/new?copy=${page.id}` }, _("Copy the meeting"))),
  offer(_("Archive"), _("An archived meeting is read-only, its code stops working, and it leaves your list. You can bring it back."),
    toggle("archive", archived ? _("Take it out of the archive") : _("Archive the meeting"),
      () => call("PUT", "/archive", { archived: !archived }),
      archived ? _("It is out of the archive.") : _("It is archived."))),
  mine && offer(_("Delete"), _("Remove it and its whole record, for good."),
    button(_("Delete the meeting"), deleteMeeting, ".small.danger")),
];

export function changeView() {
  const pick = (state) => ({
    drill: state.meeting.drill, archived: state.meeting.archived, over: isOver(state), frozen: isFrozen(state), mine: state.owner === page.me,
  });
  return [
    region("p.notice", isOver, () => _("This meeting is read-only: its question, options, rules and answers stay as they are.")),
    h(".halves",
      h(".stack", shownWhen((state) => !isOver(state), courseCard()), ofKind("options")),
      h(".stack", rulesCard(), teamCard(), card(_("This meeting"), region(".stack", pick, housekeeping)))),
  ];
}
