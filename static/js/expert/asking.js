// The screens that ask for an opinion: the first, a changed one, a fresh look, a new option.
import { answerForm, Incomplete } from "../shared/answer-form.js";
import { h } from "../shared/dom.js";
import { Opinion } from "../shared/opinion.js";
import { pairKey, pairsControl } from "../shared/pairs-control.js";
import { kept } from "../shared/patch.js";
import { preferenceWords } from "../shared/preference-words.js";
import { allTranslated, translated } from "../shared/wording.js";
import { _, listed, ngettext } from "../shared/words.js";
import { fullTiers } from "./answers.js";
import { sendingForm } from "./form.js";
import { advised, changes, restated } from "./moves.js";
import { button, folded, heading, inWords, offer, rankingList, typed } from "./pieces.js";
import { foreseen } from "./refusal.js";
import { lastResult } from "./result.js";

export const briefing = ({ meeting }) => meeting.briefing && folded("briefing", _("Read the briefing"), typed(translated(meeting.briefing)));

export const whoSeesIt = ({ anonymous }) => anonymous
  ? _("This question is anonymous. Moderators see that you have answered, and never what you said.")
  : _("Moderators see your answer with your name. Other experts never do.");

export const abstainOffer = (seat) =>
  offer("abstain", _("Abstain"), _("Your opinion is left out until you give a new one. It never lowers your standing."), () => seat.send({ abstain: true }));

const abstaining = (seat) => folded("abstaining", _("Cannot judge? Abstain"), abstainOffer(seat));
const ownOrder = (state) => new Opinion(state, state.opinion).tiers({ bySides: state.round.judging.by_heads });

function asks({ criteria, winners }) {
  if (criteria.length) return _("Rate the options");
  return { 1: _("Which option is best?"), 2: _("Choose two: which are best?"), 3: _("Choose three: which are best?") }[winners]
    ?? _("Choose %(count)s: which are best?", { count: winners });
}

const soFar = (opinion) => (a, b) =>
  opinion.of(a, b) === null ? null : _("Your answer so far: %(words)s.", { words: preferenceWords(a, b, opinion.of(a, b)) });

export function firstScreen(seat) {
  const { state } = seat;
  return [
    heading(asks(state.round)),
    h("p.hint", whoSeesIt(state)),
    briefing(state),
    opinionForm(seat),
    abstaining(seat),
  ];
}

const judging = (state) => state.task === "advice" && state.round.judging.penalties;

export function editScreen(seat) {
  const { state } = seat;
  const judged = judging(state);
  const rating = state.round.criteria.length > 0;
  // Where heads decide, the advised order is the expert's own.
  const aim = judged && !state.round.judging.by_heads;
  return [
    heading(rating ? _("Change your ratings") : _("Give a new answer")),
    !rating && h("section.card.stack.tight", h("h2", aim ? _("The advised order") : _("Your order so far")), rankingList("order", aim ? advised(state).tiers() : ownOrder(state))),
    briefing(state),
    opinionForm(seat, judged),
  ];
}

/** The ratings that stand from an earlier round. An option that they know nothing of starts blank. */
const earlierRatings = ({ ratings, alternatives, unjudged }) => Object.entries(ratings ?? {}).flatMap(([criterion, row]) =>
  alternatives.map((name, at) => [criterion, name, row[at]]).filter(([, name]) => !unjudged.includes(name)));

function opinionForm(seat, judged = false) {
  const { alternatives, descriptions, opinion, round, standing } = seat.state;
  return kept(["opinion", seat.refilled, alternatives, descriptions, judged, round.judging, round.criteria, round.scale, standing?.limits], () => {
    const preview = h("p.notice", { role: "status" });
    // Rating an added option starts from the answer that was sent before it came.
    const draft = { ...(seat.screen === "new" && seat.newest && seat.kind.draftOf(seat.newest.answer, seat.state)), ...seat.draft };
    const form = answerForm({
      alternatives,
      descriptions,
      seen: seat.seenOptions,
      draft: { ...draft, ratings: draft.ratings ?? earlierRatings(seat.state) },
      criteria: round.criteria,
      scale: round.scale,
      ratingsOnly: round.criteria.length > 0,
      amend: opinion && { first: [...seat.state.contradictions, ...changes(seat.state).map(({ a, b }) => [a, b])], hint: amendHint(seat.state) },
      onChange: (fields) => {
        seat.saveDraft(fields);
        foresee();
      },
    });

    function foresee() {
      if (!judged) return;
      try {
        const [tone, text] = meanings()[foreseen(seat.state, form.answer({ quietly: true }))];
        Object.assign(preview, { className: `notice ${tone}`, textContent: text });
      } catch (error) {
        if (!(error instanceof Incomplete)) throw error;
        preview.textContent = "";
      }
    }

    foresee();
    return sendingForm(seat, { control: form.element, answer: form.answer, soFar: form.soFar, sent: draft, preview: judged && preview });
  });
}

const meanings = () => ({
  follows: ["good", _("Your standing is safe with this answer.")],
  enough: ["", _("This goes far enough towards the advice. It can still lower your standing if it moves away from the group on other pairs, or puts a leading option lower.")],
  short: ["warn", _("This does not go far enough towards the advice, so it can lower your standing. You may still send it; say why.")],
  unknown: ["warn", _("As some pairs were not judged, this page cannot tell whether this goes far enough towards the advice. If it does not, it can lower your standing.")],
});

function amendHint(state) {
  const asked = new Map(state.advice.map((pair) => [pairKey(pair), pair]));
  const before = soFar(new Opinion(state, state.opinion));
  return (a, b) => {
    const pair = asked.get(pairKey([a, b]));
    return pair ? [before(a, b), _("Advised: %(words)s.", { words: preferenceWords(...pair) })].filter(Boolean).join("\n") : before(a, b);
  };
}

export function reasonScreen(seat) {
  return [
    heading(_("Add a reason")),
    h("p", _("Your answer stays as it is. If the room is split, each side reads the other's reasons.")),
    kept(["reason"], () => sendingForm(seat, {
      // Whole, so that the server can keep what it implied through an option that has gone.
      answer: () => seat.newest.answer,
      label: _("Send my reason"),
      needsReason: _("Say in a few words why."),
    })),
  ];
}

export function reviewScreen(seat) {
  const { state } = seat;
  return [
    heading(state.round.kind === "fresh" ? _("Take a fresh look") : _("Is this still your view?")),
    h("p", _("Keep your answer or change it: neither can lower your standing.")),
    h("section.card.stack.tight", h("h2", _("Your order so far")), rankingList("order", ownOrder(state))),
    button(".primary.wide", _("Keep my answer"), () => seat.send(restated(seat.state))),
    button(".wide", _("Change my answer"), () => seat.show("edit")),
    briefing(state),
    lastResult(state),
    abstaining(seat),
  ];
}

/** The option that this expert likes best among those they have judged. */
function favourite(state) {
  const { answer, opinion, alternatives, unjudged } = state;
  const order = answer?.ranking ? fullTiers(answer, alternatives) : opinion ? ownOrder(state) : [];
  return [...order.flat(), ...alternatives].find((name) => !unjudged.includes(name));
}

export function newScreen(seat) {
  const { state } = seat;
  const added = state.unjudged;
  const best = favourite(state);
  const title = heading(inWords(state, ngettext("A new option: %(names)s", "New options: %(names)s", added.length, { names: listed(translated(added), 3) })));
  if (state.round.criteria.length) return [title, h("p", _("Your ratings of the others stand. Rate the new one on each criterion.")), opinionForm(seat, judging(state))];
  if (!best) return state.opinion ? editScreen(seat) : firstScreen(seat);
  const leader = state.alternatives.find((name) => name === state.result?.leader && name !== best && !added.includes(name));
  const pairs = added.flatMap((name) => [best, leader].filter(Boolean).map((other) => [name, other]));
  const asked = new Set(pairs.map(pairKey));
  const values = () => (seat.draft.new ?? []).filter((pair) => asked.has(pairKey(pair)));
  const answer = () => {
    const blank = added.find((name) => !values().some((pair) => pair.includes(name)));
    if (blank) throw new Incomplete(_("Say which is better, %(a)s or %(b)s, or that they are equal.", allTranslated({ a: blank, b: best })));
    return withNew(seat.state, values());
  };
  return [
    title,
    added.map((name) => state.descriptions[state.alternatives.indexOf(name)]).map((text, at) =>
      text && h("section.card", added.length > 1 && h("h2", { dir: "auto" }, translated(added[at])), typed(translated(text)))),
    h("p", _("Your answer about the others stands. Only say how the new one compares.")),
    kept(["new", seat.refilled, pairs], () => sendingForm(seat, {
      control: pairsControl({ pairs, values: values(), onChange: (chosen) => seat.saveDraft({ new: chosen }) }),
      answer,
      soFar: () => withNew(seat.state, values()),
      sent: state.answer,
    })),
    button(".quiet", _("Answer the whole question again"), () => seat.show("edit")),
  ];
}

function withNew({ answer, alternatives, unjudged }, values) {
  const { ranking, among, pairs, reason: _inTheForm, about: _withIt, new: earlier = [], ...rest } = answer ?? { hold: true };
  // Without `among`, a ranking sent again would put the new option last.
  const offered = among ?? alternatives.filter((name) => !unjudged.includes(name));
  // Withdrawn options may have left the earlier answer with nothing to say.
  const ranked = ranking?.length && offered.length > 1 && { ranking, among: offered };
  return { ...rest, ...ranked, ...(pairs?.length && { pairs }), new: [...earlier, ...values] };
}
