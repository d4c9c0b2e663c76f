// The screens with nothing to answer: the door, the lobby, an answer given, a round being computed.
import { h } from "../shared/dom.js";
import { translated, worded } from "../shared/wording.js";
import { _ } from "../shared/words.js";
import { decided } from "./agenda.js";
import { button, firstFew, heading, typed } from "./pieces.js";
import { durable } from "./storage.js";

export const doorScreen = () => [
  heading(_("Waiting to be let in")),
  h("p", _("The moderator has locked the door, and can see that you are here. Keep this page open: it moves on by itself.")),
];

function trustOffer(seat) {
  if (!seat.usesTrust) return null;
  const stated = Object.keys(seat.trust.stated).length > 0;
  return h(
    "section.card.stack.tight",
    h("p", stated ? _("You have said whose judgement you trust.") : _("Whose judgement do you trust? This is optional, and they are not told.")),
    button("", stated ? _("Change whom I trust") : _("Name colleagues I trust"), () => seat.trust.open()),
  );
}

export function lobbyScreen(seat) {
  const { meeting, alternatives, descriptions, suggesting } = seat.state;
  const option = (name, at) => h("li", h("b", worded(name)), descriptions[at] && h("p.hint.typed", { dir: "auto" }, translated(descriptions[at])));
  const waiting = decided(seat.state).length ? _("Waiting for the first round") : _("You are in");
  const [question, soFar, all] = seat.kind.itemwise
    ? [waiting, _("The items so far"), _("The items")]
    : [_("What are the options?"), _("The options so far"), _("The options")];
  return [
    heading(suggesting ? question : waiting),
    h("p", _("The moderator will open a round soon. Keep this page open: it moves on by itself.")),
    meeting.briefing && h("section.card.stack.tight", h("h2", _("Briefing")), typed(translated(meeting.briefing))),
    suggesting && button(".primary.wide", seat.suggestion.wording().title, () => seat.suggestion.open()),
    seat.suggestion.earlier(),
    alternatives.length > 0 && h("section.card.stack.tight", h("h2", suggesting ? soFar : all), firstFew("options", "ul.points", alternatives.map(option), 6)),
    trustOffer(seat),
  ];
}

export function unsavedNote({ outbox }) {
  return h(
    "p.notice.warn",
    outbox.trouble?.status ? outbox.trouble.message : _("The server cannot be reached."),
    " ",
    durable()
      ? _("Your answer is kept on this device. Leave this page open and it sends itself when the connection is back.")
      : _("This browser cannot store your answer, so do not close or reload this page. It sends itself when the connection is back."),
  );
}

export function answeredScreen(seat) {
  const { state } = seat;
  const { answer, saved, shown } = seat.newest;
  const stuck = !saved && seat.stuck;
  return [
    h(`.verdict.${saved ? "saved" : "unsaved"}`, heading(saved ? _("Your answer is saved") : stuck ? _("Not saved yet") : _("Saving your answer…"))),
    stuck ? unsavedNote(seat) : h("p", _("The result appears here when the round closes. Until then you can change your answer.")),
    shown && state.entered && h("p.notice", _("The moderator entered this answer for you. Change it if it is not what you said.")),
    h(
      "section.card.stack.tight",
      h("h2", _("Your answer")),
      seat.kind.summary(answer, state, shown),
      h(".actions", button("", _("Change my answer"), () => seat.change()), !answer.reason && button("", _("Add a reason"), () => seat.show("reason"))),
    ),
    !state.result && trustOffer(seat),
  ];
}

export function computingScreen({ state, kind }) {
  const silent = kind.itemwise ? _("No ratings from you arrived in this round.") : _("No answer from you arrived in this round. That never lowers your standing.");
  return [
    heading(_("Round %(round)s has closed", { round: state.round.ordinal })),
    h("p", state.answer ? _("Your answer is counted.") : silent),
    h("p", _("The result is being worked out, and appears here by itself.")),
    h("progress", { "aria-label": _("Working out the result") }),
  ];
}
