// The screens that ask for an opinion: the first, a changed one, a fresh look, a focus, a new option.
import { answerForm, describedOptions, Incomplete } from "../shared/answer-form.js";
import { h } from "../shared/dom.js";
import { Opinion } from "../shared/opinion.js";
import { pairKey, pairsControl } from "../shared/pairs-control.js";
import { kept } from "../shared/patch.js";
import { preferenceWords } from "../shared/preference-words.js";
import { _, listed, ngettext } from "../shared/words.js";
import { fullTiers, inCurrentNames } from "./answers.js";
import { sendingForm } from "./form.js";
import { advised, changes, restated } from "./moves.js";
import { button, folded, heading, rankingList, typed } from "./pieces.js";
import { foreseen } from "./refusal.js";
import { lastResult, reasons } from "./result.js";

export const briefing = ({ meeting }) => meeting.briefing && folded("briefing", _("Read the briefing"), typed(meeting.briefing));

export const abstaining = (seat) => folded(
  "abstain",
  _("Cannot judge? Abstain"),
  h("p", _("If you abstain, your opinion is left out until you give a new one. It never lowers your standing.")),
  button("", _("Abstain"), () => seat.send({ abstain: true })),
);

const soFar = (opinion) => (a, b) =>
  opinion.of(a, b) === null ? null : _("Your answer so far: %(words)s.", { words: preferenceWords(a, b, opinion.of(a, b)) });

export function firstScreen(seat) {
  const { state } = seat;
  return [
    heading(_("Which option is best?")),
    h("p.hint", _("Moderators see your answer with your name. Other experts never do.")),
    briefing(state),
    opinionForm(seat),
    abstaining(seat),
  ];
}

export function editScreen(seat) {
  const { state } = seat;
  const judged = state.task === "advice" && state.round.judging.penalties;
  const order = judged ? advised(state) : new Opinion(state, state.opinion);
  return [
    heading(_("Give a new answer")),
    h(
      "section.card.stack.tight",
      h("h2", judged ? _("The advised order") : _("Your order so far")),
      rankingList("order", order.tiers()),
      judged && !state.unjudged.length && h("p.hint", _("A ranking in this order counts as accepting the advice.")),
    ),
    briefing(state),
    opinionForm(seat, judged),
  ];
}

function opinionForm(seat, judged = false) {
  const { alternatives, descriptions, opinion, round, standing } = seat.state;
  return kept(["opinion", seat.refilled, alternatives, descriptions, judged, round.judging, standing?.limits], () => {
    const preview = h("p.notice", { role: "status" });
    const form = answerForm({
      alternatives,
      descriptions,
      seen: seat.seenOptions,
      draft: seat.draft,
      amend: opinion && { first: [...seat.state.contradictions, ...changes(seat.state).map(({ a, b }) => [a, b])], hint: amendHint(seat.state) },
      onChange: (draft) => {
        seat.saveDraft(draft);
        foresee();
      },
    });

    function foresee() {
      if (!judged) return;
      try {
        const [tone, text] = meanings()[foreseen(seat.state, form.answer())];
        Object.assign(preview, { className: `notice ${tone}`, textContent: text });
      } catch (error) {
        if (!(error instanceof Incomplete)) throw error;
        preview.textContent = "";
      }
    }

    foresee();
    return sendingForm(seat, { control: form.element, answer: form.answer, preview: judged && preview });
  });
}

const meanings = () => ({
  follows: ["good", _("This is the advised order, so it counts as accepting. Your standing is safe.")],
  enough: ["", _("This goes far enough towards the advice. It can still lower your standing if it moves away from the group on other pairs, or puts the leading option lower.")],
  short: ["warn", _("This does not go far enough towards the advice, so it can lower your standing, as holding does. You may still send it; say why.")],
  unknown: ["warn", _("As an option was added, this page cannot tell whether this goes far enough towards the advice. If it does not, it can lower your standing.")],
});

function amendHint(state) {
  const asked = new Map(state.advice.map((pair) => [pairKey(pair), pair]));
  const before = soFar(new Opinion(state, state.opinion));
  return (a, b) => {
    const pair = asked.get(pairKey([a, b]));
    return pair ? `${before(a, b)}\n${_("Advised: %(words)s.", { words: preferenceWords(...pair) })}` : before(a, b);
  };
}

export function reasonScreen(seat) {
  return [
    heading(_("Add a reason")),
    h("p", _("Your answer stays as it is. If the room is split, each side reads the other's reasons.")),
    kept(["reason"], () => sendingForm(seat, {
      answer: () => inCurrentNames(seat.newest.answer, seat.state),
      label: _("Send my reason"),
      needsReason: _("Say in a few words why."),
    })),
  ];
}

export function reviewScreen(seat) {
  const { state } = seat;
  const opinion = new Opinion(state, state.opinion);
  return [
    heading(state.round.kind === "fresh" ? _("Take a fresh look") : _("Is this still your view?")),
    h("p", _("There is no advice in this round. Keep your answer or change it: neither can lower your standing.")),
    h("section.card.stack.tight", h("h2", _("Your order so far")), rankingList("order", opinion.tiers())),
    button(".primary.wide", _("Keep my answer"), () => seat.send(restated(seat.state))),
    button(".wide", _("Change my answer"), () => seat.show("edit")),
    briefing(state),
    lastResult(state),
    abstaining(seat),
  ];
}

/** A form for a few named pairs, whose draft is kept under `field`. `answer(values)` as in sendingForm. */
function pairsForm(seat, field, { pairs, hint, answer, reason }) {
  return kept([field, seat.refilled, pairs], () => {
    const asked = new Set(pairs.map(pairKey));
    let values = (seat.draft[field] ?? []).filter((pair) => asked.has(pairKey(pair)));
    const onChange = (chosen) => seat.saveDraft({ [field]: (values = chosen) });
    return sendingForm(seat, { control: pairsControl({ pairs, values, hint, onChange }), answer: () => answer(values), given: reason });
  });
}

const about = (state, names) =>
  describedOptions(state.alternatives, state.alternatives.map((name, at) => names.includes(name) && state.descriptions[at]));

export function focusScreen(seat) {
  const { state } = seat;
  const pairs = state.round.focus;
  const [a, b] = pairs[0];
  const answer = (values) => {
    if (values.some((pair) => pairKey(pair) === pairKey([a, b]))) return { pairs: values };
    throw new Incomplete(_("Say which is better, %(a)s or %(b)s, or that they are equal.", { a, b }));
  };
  // The result and the reasons are about the pair that came first when the round opened.
  const asOpened = state.reasons.every(({ option }) => state.alternatives.includes(option));
  return [
    heading(_("%(a)s or %(b)s?", { a, b })),
    asOpened
      ? [h("p", _("%(headline)s. Read both sides, then answer freely below.", state.result)), reasons(state, { always: true })]
      : h("p", _("An option that was in dispute has been withdrawn, so this pair is asked instead.")),
    about(state, pairs.flat()),
    h(
      "",
      h("h2", _("What do you think now?")),
      h("p.hint", _("No answer can lower your standing."), " ", pairs.length > 1 && _("The first pair is the one in dispute. Any other that you leave blank stays as it is.")),
    ),
    pairsForm(seat, "focus", { pairs, hint: soFar(new Opinion(state, state.opinion)), answer }),
    abstaining(seat),
  ];
}

/** The option that this expert likes best among those they have judged. */
function favourite(state) {
  const { answer, opinion, alternatives, unjudged } = state;
  const order = answer?.ranking ? fullTiers(answer, alternatives) : opinion ? new Opinion(state, opinion).tiers() : [];
  return [...order.flat(), ...alternatives].find((name) => !unjudged.includes(name));
}

export function newScreen(seat) {
  const { state } = seat;
  const added = state.unjudged;
  const best = favourite(state);
  if (!best) return state.opinion ? editScreen(seat) : firstScreen(seat);
  const leader = state.alternatives.find((name) => name === state.result?.leader && name !== best && !added.includes(name));
  const pairs = added.flatMap((name) => [best, leader].filter(Boolean).map((other) => [name, other]));
  const answer = (values) => {
    const blank = added.find((name) => !values.some((pair) => pair.includes(name)));
    if (blank) throw new Incomplete(_("Say which is better, %(a)s or %(b)s, or that they are equal.", { a: blank, b: best }));
    return withNew(seat.state, values);
  };
  return [
    heading(ngettext("A new option: %(names)s", "New options: %(names)s", added.length, { names: listed(added, 3) })),
    added.map((name) => state.descriptions[state.alternatives.indexOf(name)]).map((text, at) =>
      text && h("section.card", added.length > 1 && h("h2", { dir: "auto" }, added[at]), typed(text))),
    h("p", _("Your answer about the others stands. Only say how the new one compares.")),
    pairsForm(seat, "new", { pairs, answer, reason: state.answer?.reason }),
    button(".quiet", _("Answer the whole question again"), () => seat.show("edit")),
  ];
}

function withNew({ answer, alternatives, unjudged }, values) {
  const { ranking, among, pairs, reason: _inTheForm, new: earlier = [], ...rest } = answer ?? { hold: true };
  // Without `among`, a ranking sent again would put the new option last.
  const offered = among ?? alternatives.filter((name) => !unjudged.includes(name));
  // Withdrawn options may have left the earlier answer with nothing to say.
  const ranked = ranking?.length && offered.length > 1 && { ranking, among: offered };
  return { ...rest, ...ranked, ...(pairs?.length && { pairs }), new: [...earlier, ...values] };
}
