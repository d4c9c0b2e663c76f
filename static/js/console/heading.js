// The question, and where the meeting stands, above every view.
import { closing } from "../shared/clock.js";
import { fill, h } from "../shared/dom.js";
import { translated } from "../shared/wording.js";
import { _, number } from "../shared/words.js";
import { isOver, openRound, page, watch } from "./meeting.js";
import { badge } from "./parts.js";
import { region } from "./patch.js";

/** The time left, kept current for as long as it is on the page. */
export const timeLeft = (deadline) =>
  h("span.time-left", { role: "timer", "data-deadline": deadline }, closing(deadline));

setInterval(() => {
  for (const clock of document.querySelectorAll(".time-left")) {
    const text = closing(clock.dataset.deadline);
    if (clock.textContent !== text) clock.textContent = text;
  }
}, 250);

function onAgenda({ agenda, question }) {
  const current = agenda.length > 1 && agenda.find(({ number: own }) => own === question.number);
  return current && _("Question %(position)s of %(count)s", { position: current.position, count: agenda.length });
}

function position(state) {
  const { round, counts } = state;
  if (state.decision) return _("Decided");
  if (!round) return isOver(state) ? null : _("No round yet");
  if (round.voided !== null) return _("Round %(ordinal)s was voided", round);
  if (round.status === "computing") return _("Round %(ordinal)s awaits its result", round);
  if (round.status !== "open") return _("Round %(ordinal)s is closed", round);
  const asked = counts.seats - counts.not_asked;
  const fields = { ordinal: round.ordinal, answered: number(asked - counts.missing), asked: number(asked) };
  if (!counts.not_asked) return _("Round %(ordinal)s: %(answered)s of %(asked)s answered", fields);
  return asked ? _("Round %(ordinal)s: %(answered)s of the %(asked)s asked have answered", fields) : _("Round %(ordinal)s is open", round);
}

function chair(state) {
  if (state.moderators.length < 2 || isOver(state)) return null;
  return state.chair === page.me ? _("You have the chair") : _("%(chair)s has the chair", state);
}

export function showHeading(question, standing) {
  watch((state) => [translated(state.meeting.title), state.objections.some(({ noted }) => !noted)], ([title, objection]) => {
    fill(question, title);
    document.title = `${objection ? `${_("Safety objection")} · ` : ""}${title} · Consensus Room`;
  });
  const mark = (pick, text, tone) => region("span", pick, () => badge(text, tone));
  standing.prepend(
    region("strong", onAgenda, (text) => text),
    region("span", position, (text) => text),
    region("span", (state) => openRound(state)?.deadline, timeLeft),
    region("span", chair, (text) => text),
    mark((state) => state.anonymous, _("Anonymous")),
    mark((state) => state.meeting.drill, _("Drill"), "warn"),
    mark((state) => state.locked && !isOver(state), _("Door locked")),
    mark((state) => state.meeting.archived, _("Archived")),
    mark((state) => state.imported, _("Imported")));
}
