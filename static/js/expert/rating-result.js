// @ts-check
// What the room came to on each item, the divided first.
import { verdictName, VERDICTS } from "../shared/distribution.js";
import { h } from "../shared/dom.js";
import { inDoubt } from "../shared/doubt.js";
import { worded } from "../shared/wording.js";
import { _, number } from "../shared/words.js";
import { folded, heading } from "./pieces.js";
import { allComments, distribution, roomOn, shadesKey } from "./rating-room.js";
import { roundOf, stoodFold, whatNext, withheldScreen } from "./result.js";

/** @type {(room: import("./rating-room.js").Room & {item: string}, form: any) => HTMLElement} */
const entry = (room, form) => h("li", h("p", worded(room.item)), distribution(room, form), allComments(room, room.item));

/** After a vote on one item, that is what the room is waiting to see. @param {any} state */
function justVoted(state) {
  const { round, result, alternatives } = state;
  if (round.kind !== "chosen" || round.number !== result.round || round.asks.length !== 1) return null;
  const room = { item: alternatives[round.asks[0]], ...roomOn(state, round.asks[0]) };
  return room.found && h("section.stack.tight.just-voted",
    h("h2", _("Just voted on: %(verdict)s", { verdict: verdictName(room.found.verdict) })),
    h("ul.verdicts", entry({ ...room, comments: undefined }, round)),
    h("p.hint", _("Anyone who did not vote keeps their earlier rating.")));
}

/** @param {any} state */
function byVerdict(state) {
  /** @type {(import("./rating-room.js").Room & {item: string})[]} */
  const rooms = state.alternatives.map((/** @type {string} */ item, /** @type {number} */ at) => ({ item, ...roomOn(state, at) }));
  return [h("p.hint.room-key", h("span", _("Experts at each rating:")), shadesKey(state.round)), [...VERDICTS, undefined].map((verdict) => {
    const these = rooms.filter(({ found }) => found?.verdict === verdict);
    return these.length > 0 && h(
      "section.stack.tight",
      h("h2", verdict ? verdictName(verdict) : _("No result to show"), " ", h("span.badge.plain", number(these.length))),
      !verdict && h("p.hint", _("These are newer than the result, or too few rated them to show it without giving someone's rating away.")),
      h("ul.verdicts", these.map((room) => entry(room, state.round))),
    );
  })];
}

/** @param {{state: any}} seat */
export function resultScreen({ state }) {
  const { result, round } = state;
  if (state.withheld) return withheldScreen(state);
  return [
    result.round !== round.number && h("p.eyebrow", _("Result of round %(round)s", roundOf(state))),
    heading(result.headline),
    justVoted(state),
    h("p.hint", whatNext(state)),
    inDoubt(state.doubtful_seats),
    byVerdict(state),
    folded("grounds", _("How it was counted"), [...result.explanation, ...round.rule].map((text) => h("p", text))),
  ];
}

/** Under a decision. @param {any} state */
export const lastStand = (state) => stoodFold(state, () => [h("p", state.result.headline), inDoubt(state.doubtful_seats), byVerdict(state)]);
