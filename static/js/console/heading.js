// The question, and where the meeting stands, above every view.
import { countdown } from "../shared/clock.js";
import { fill, h } from "../shared/dom.js";
import { _, number } from "../shared/words.js";
import { isOver, openRound, page, watch } from "./meeting.js";
import { badge } from "./parts.js";
import { region } from "./patch.js";

/** The time left, kept current for as long as it is on the page. */
export const timeLeft = (deadline) =>
  h("span.time-left", { role: "timer", "data-deadline": deadline }, countdown(deadline));

setInterval(() => {
  for (const clock of document.querySelectorAll(".time-left")) {
    const text = countdown(clock.dataset.deadline);
    if (clock.textContent !== text) clock.textContent = text;
  }
}, 250);

function position(state) {
  const { round, counts } = state;
  if (state.decision) return _("Decided");
  if (!round) return state.imported ? null : _("No round yet");
  if (round.voided !== null) return _("Round %(number)s was voided", round);
  if (round.status === "computing") return _("Round %(number)s awaits its result", round);
  if (round.status !== "open") return _("Round %(number)s is closed", round);
  return _("Round %(number)s: %(answered)s of %(seats)s answered", {
    number: round.number, answered: number(counts.answered), seats: number(counts.seats),
  });
}

function chair(state) {
  if (state.moderators.length < 2 || isOver(state)) return null;
  return state.chair === page.me ? _("You have the chair") : _("%(chair)s has the chair", state);
}

export function showHeading(question, standing) {
  watch((state) => [state.meeting.title, state.objections.some(({ noted }) => !noted)], ([title, objection]) => {
    fill(question, title);
    document.title = `${objection ? `${_("Safety objection")} · ` : ""}${title} · Consensus Room`;
  });
  const mark = (pick, text, tone) => region("span", pick, () => badge(text, tone));
  standing.prepend(
    region("span", position, (text) => text),
    region("span", (state) => openRound(state)?.deadline, timeLeft),
    region("span", chair, (text) => text),
    mark((state) => state.meeting.drill, _("Drill"), "warn"),
    mark((state) => state.locked && !isOver(state), _("Door locked")),
    mark((state) => state.meeting.archived, _("Archived")),
    mark((state) => state.imported, _("Imported")));
}
