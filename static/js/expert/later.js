// @ts-check
// A later round, on one screen: the dispute, both sides, your answer, and any advice.
import { describedOptions, Incomplete } from "../shared/answer-form.js";
import { h } from "../shared/dom.js";
import { shortLabels } from "../shared/labels.js";
import { Opinion } from "../shared/opinion.js";
import { pairKey, pairsControl } from "../shared/pairs-control.js";
import { kept } from "../shared/patch.js";
import { preferenceWords } from "../shared/preference-words.js";
import { allTranslated } from "../shared/wording.js";
import { _, percent } from "../shared/words.js";
import { adviceList, keepingCosts } from "./advice.js";
import { abstainOffer } from "./asking.js";
import { sendingForm } from "./form.js";
import { further, partWay } from "./moves.js";
import { button, folded, heading, inWords, offer } from "./pieces.js";
import { bothSides } from "./sides.js";
import { standingFold } from "./standing.js";

/**
 * @typedef {[string, string, number]} Pair
 * @typedef {(answer: () => object) => void} Send
 */

/** What the expert has tapped on the dispute, and nothing else. @type {(seat: any) => Pair[]} */
function sides({ draft, state }) {
  const asked = new Set(state.round.focus.map(pairKey));
  return (draft.focus ?? []).filter((/** @type {Pair} */ pair) => asked.has(pairKey(pair)));
}

/** @type {(seat: any, answer: any) => object} */
function withSides(seat, answer) {
  const pairs = [...(answer.pairs ?? []), ...sides(seat)];
  return pairs.length ? { ...answer, pairs } : answer;
}

/** With no advice. @param {any} seat */
function ownAnswer(seat) {
  const { round, standing } = seat.state;
  const [dispute] = round.focus;
  // Where scores decide, a view that advice has moved counts only once it is said again.
  if (dispute && !round.judging.by_heads && !sides(seat).some((pair) => pairKey(pair) === pairKey(dispute))) {
    throw new Incomplete(_("Say which is better, %(a)s or %(b)s, or that they are equal.", allTranslated({ a: dispute[0], b: dispute[1] })));
  }
  if (sides(seat).length) return { pairs: sides(seat) };
  // Following no advice changes nothing either, but unlike holding it gives lost standing back.
  return standing.value < 1 ? { follow: 1 } : { hold: true };
}

/** @param {any} seat */
function change(seat) {
  const pairs = new Map([...(seat.draft.pairs ?? []), ...sides(seat)].map((pair) => [pairKey(pair), pair]));
  seat.saveDraft({ mode: seat.draft.mode ?? "ranking", pairs: [...pairs.values()] });
  seat.show("edit");
}

/** @type {(seat: any, send: Send) => unknown[]} */
function adviceWays(seat, send) {
  const { state } = seat;
  const cost = keepingCosts(state);
  const keep = () => (cost && !seat.draft.reason?.trim() ? seat.show("hold") : send(() => withSides(seat, { hold: true })));
  return [
    h("section.card.advice", h("h2", _("Advice for you")), adviceList(state)),
    h(".ways", button(".primary", _("Accept"), () => send(() => withSides(seat, { follow: 1 }))), button("", _("Keep"), keep), button("", _("Change"), () => change(seat))),
    state.round.focus.length > 0 && h("p.hint.once-tapped", _("Accept or Keep sends your side on the dispute too.")),
    cost && h("p.hint", cost),
  ];
}

/** @type {(seat: any, send: Send) => unknown[]} */
function otherWays(seat, send) {
  const { state } = seat;
  const part = state.advice.length > 0 && partWay(state);
  const trusts = Object.values(seat.trust.stated).some((value) => Number(value) >= state.standing.limits.covering_trust);
  const covering = trusts ? _("Colleagues in your cluster whom you trust lose less standing if they keep their answer.") : _("It protects only colleagues whom you trust, and you have named none yet.");
  const beyond = seat.usesTrust && further(state);
  return [folded(
    "ways",
    beyond ? _("Cover for a colleague, and other choices") : _("Other choices"),
    beyond && offer("further", state.advice.length ? _("Go further, to cover for colleagues") : _("Move closer, to cover for colleagues"),
      `${_("Your standing is safe.")} ${covering}`, () => send(() => withSides(seat, further(seat.state)))),
    part && offer("part", part.follow === 0.5 ? _("Go halfway") : _("Go %(share)s of the way", { share: percent(part.follow) }),
      _("Your standing is safe."), () => send(() => withSides(seat, part))),
    abstainOffer(seat),
  )];
}

/** @param {any} seat */
function form(seat) {
  const { state } = seat;
  const { focus, judging } = state.round;
  const [opinion, label] = [new Opinion(state, state.opinion), shortLabels(state)];
  /** @type {(a: string, b: string) => string} */
  const hint = (a, b) => opinion.of(a, b) === null
    ? _("You have not compared these two.")
    : _("Your answer so far: %(words)s.", { words: preferenceWords(a, b, opinion.of(a, b), label) });
  const main = h("button.primary.wide", { "data-key": "send" });
  const nameIt = () => (main.textContent = sides(seat).length || (focus.length && !judging.by_heads) ? _("Send my answer") : _("Keep my answer"));
  const onChange = (/** @type {Pair[]} */ values) => (seat.saveDraft({ focus: values }), nameIt());
  const control = focus.length ? h(".dispute", pairsControl({ pairs: focus, shown: 1, values: sides(seat), hint, onChange, more: _("Answer the other disputed pairs") })) : null;
  nameIt();
  return sendingForm(seat, {
    control,
    answer: state.advice.length ? undefined : () => ownAnswer(seat),
    soFar: () => ({ pairs: sides(seat) }),
    ways: (/** @type {Send} */ send, /** @type {Element} */ why) => [
      state.advice.length ? adviceWays(seat, send) : [main, button(".wide", state.round.criteria.length ? _("Change my ratings") : _("Change my whole answer"), () => change(seat))],
      why,
      otherWays(seat, send),
    ],
  });
}

/** @param {any} seat */
export function laterScreen(seat) {
  const { state } = seat;
  const { alternatives, descriptions, result, round, advice } = state;
  const [a, b] = round.focus[0] ?? [];
  const stands = result?.duels[0].pair.every((/** @type {string} */ name) => alternatives.includes(name));
  const disputed = descriptions.map((/** @type {string} */ text, /** @type {number} */ at) => round.focus.flat().includes(alternatives[at]) && text);
  return [
    heading(a ? inWords(state, _("%(a)s or %(b)s?", allTranslated({ a, b }))) : advice.length ? _("Can you move closer to the others?") : _("You are not asked to change")),
    a && h("p.hint", stands ? inWords(state, result.headline) : _("An option that was in dispute has been withdrawn, so this pair is asked instead.")),
    bothSides(state, a ? [a, b] : undefined),
    kept(["later", seat.refilled, alternatives, round.focus, round.judging, advice, state.standing, seat.trust.stated], () => form(seat)),
    describedOptions(alternatives, disputed),
    standingFold(state),
  ];
}

/** @param {any} seat */
export function holdScreen(seat) {
  return [
    heading(_("Keep your answer")),
    h("p", _("If you know something that the others do not, say it here. The moderator reads it, and can undo any loss of standing.")),
    h("p.notice", keepingCosts(seat.state)),
    kept(["hold", seat.refilled], () => sendingForm(seat, {
      answer: () => withSides(seat, { hold: true }),
      label: _("Keep my answer"),
      needsReason: _("Say in a few words why."),
    })),
  ];
}
