// @ts-check
// All that the seat's frame needs from a question that rates each item.
import { h } from "../shared/dom.js";
import { worded } from "../shared/wording.js";
import { _ } from "../shared/words.js";
import { typed } from "./pieces.js";
import { rateScreen } from "./rating-list.js";
import { lastStand, resultScreen } from "./rating-result.js";
import { ratingWords } from "./rating-room.js";
import { askedItems, itemsIn, only, reworded, said } from "./ratings.js";

/** @typedef {import("./ratings.js").Piece} Piece */

/** @type {(answer: Piece, state: any) => Piece} */
function stillAsked(answer, state) {
  const asked = askedItems(state);
  return only(reworded(answer, state), (_field, item) => asked.includes(item));
}

export const rating = {
  itemwise: true,
  screens: { rate: rateScreen, result: resultScreen },
  lastStand,

  /** @type {(answer: Piece, state: any) => HTMLElement} */
  summary: (answer, state) => h("ul.points", itemsIn(answer).map((item) => {
    const [given, comment] = [said(answer, "ratings", item), said(answer, "comments", item)];
    return h("li", worded(item), given !== undefined && h("p", h("b", ratingWords(given, state.round))), comment === "" ? h("p.hint", _("Comment taken back")) : comment && typed(comment));
  })),

  // Each tap goes straight to the outbox, so there is no draft.
  begun: () => false,

  /** @type {(missed: {answer: Piece}, seat: any) => boolean} */
  reusable: ({ answer }, { asking, state }) => asking && itemsIn(stillAsked(answer, state)).length > 0,

  /** @type {(missed: {answer: Piece}, state: any) => {send: Piece}} */
  reused: ({ answer }, state) => ({ send: stillAsked(answer, state) }),
};
