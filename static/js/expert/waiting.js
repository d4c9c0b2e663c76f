// The screens with nothing to answer: the door, the lobby, an answer given, a round being computed.
import { contradictionNote } from "../shared/contradictions.js";
import { h, named } from "../shared/dom.js";
import { preferenceWords } from "../shared/preference-words.js";
import { _, listed, percent } from "../shared/words.js";
import { fullTiers, inCurrentNames } from "./answers.js";
import { workedOut } from "./moves.js";
import { button, firstFew, fromTemplate, heading, rankingList, typed } from "./pieces.js";
import { durable } from "./storage.js";

// Pairs in words stop being readable at about this many.
const SHOWN_PAIRS = 4;

export const doorScreen = () => [
  heading(_("Waiting to be let in")),
  h("p", _("The moderator has locked the door, and can see that you are here. Keep this page open: it moves on by itself.")),
];

function trustCard(seat) {
  const stated = Object.keys(seat.trust.stated).length > 0;
  return h(
    "section.card.stack.tight",
    h("h2", _("While you wait")),
    h("p", stated ? _("You have said whose judgement you trust.") : _("Whose judgement do you trust on this question? This is optional, and they are not told.")),
    button("", stated ? _("Change whom I trust") : _("Name colleagues I trust"), () => seat.trust.open()),
  );
}

export function lobbyScreen(seat) {
  const { meeting, alternatives, descriptions } = seat.state;
  const option = (name, at) => h("li", h("b", named(name)), descriptions[at] && h("p.hint.typed", { dir: "auto" }, descriptions[at]));
  return [
    heading(_("You are in")),
    h("p", _("The moderator will open a round soon. Keep this page open: it moves on by itself.")),
    meeting.briefing && h("section.card.stack.tight", h("h2", _("Briefing")), typed(meeting.briefing)),
    trustCard(seat),
    h("section.card.stack.tight", h("h2", _("The options")), firstFew("options", "ul.points", alternatives.map(option), 6)),
    h("section.card.stack.tight", h("h2", _("Who sees what")), fromTemplate("who-sees-what")),
  ];
}

function moveWords({ follow, hold, abstain, scores, ratios }, move, state) {
  if (abstain) return _("You abstained. Your opinion is left out until you give a new one.");
  if (hold || move === "restated" || (follow !== undefined && (!follow || !state.advice.length))) return _("You kept your answer.");
  if (follow === 1) return _("You accepted the advice.");
  if (move && !state.advice.length) return _("You moved closer to your cluster, to cover for colleagues.");
  if (move || follow > 1) return _("You went further than the advice.");
  if (follow) return _("You went %(share)s of the way towards the advice.", { share: percent(follow) });
  if (scores) return listed(Object.entries(scores).map(([name, score]) => _("%(name)s: %(score)s", { name, score })), Infinity);
  return ratios && listed(ratios.map(([a, b, ratio]) => _("%(a)s to %(b)s: %(ratio)s", { a, b, ratio })), Infinity);
}

export function answerSummary(kept, state) {
  const answer = inCurrentNames(kept, state);
  const move = workedOut(answer, state);
  const pairs = [...(answer.new ?? []), ...((!move && answer.pairs) || [])];
  const words = moveWords(answer, move, state);
  return [
    words && h("p", words),
    answer.ranking && rankingList("own", fullTiers(answer, state.alternatives.filter((name) => !state.unjudged.includes(name)))),
    pairs.length > 0 && firstFew("own-pairs", "ul.points", pairs.map((pair) => h("li", preferenceWords(...pair))), SHOWN_PAIRS),
    answer.reason && h("ul.quotes", h("li", typed(answer.reason))),
  ];
}

function unsavedNote({ outbox }) {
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
    shown && !workedOut(answer, state) && contradictionNote(state.contradictions),
    h(
      "section.card.stack.tight",
      h("h2", _("Your answer")),
      answerSummary(answer, state),
      h(".actions", button("", _("Change my answer"), () => seat.change()), !answer.reason && button("", _("Add a reason"), () => seat.show("reason"))),
    ),
    trustCard(seat),
  ];
}

export function computingScreen({ state }) {
  return [
    heading(_("Round %(number)s has closed", state.round)),
    h("p", state.answer ? _("Your answer is counted.") : _("No answer from you arrived in this round. That never lowers your standing.")),
    h("p", _("The result is being worked out, and appears here by itself.")),
    h("progress", { "aria-label": _("Working out the result") }),
  ];
}
