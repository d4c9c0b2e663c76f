// @ts-check
// Ratings that came by radio or on paper. Only what the moderator touched is sent.
import { Incomplete } from "../../shared/answer-form.js";
import { pointsOf } from "../../shared/distribution.js";
import { h } from "../../shared/dom.js";
import { worded } from "../../shared/wording.js";
import { _ } from "../../shared/words.js";
import { line, select } from "../parts.js";
import { pointWords } from "./words.js";

/** @param {any} about @returns {import("../enter-answer.js").Entry} */
export function entry({ seat, round, alternatives }) {
  const [ratings, comments] = ["ratings", "comments"].map((part) => new Map(Object.entries(seat.answer?.[part] ?? {})));
  const choices = [...pointsOf(round), null].map((point) => [JSON.stringify(point), pointWords(point, round)]);
  /** @type {{at: number, name: string, rating: string, comment: string}[]} */
  const asked = round.asks.map((/** @type {number} */ at) => {
    const name = alternatives[at];
    return { at, name, rating: JSON.stringify(ratings.get(name)) ?? "", comment: comments.get(name) ?? "" };
  });
  return {
    amends: true,
    body: h("ul.entries.to-rate", asked.map(({ at, name, rating, comment }) => h("li",
      h("label", h("span", h("span.position", at + 1), " ", worded(name)),
        select(`rating-${at}`, [...(rating ? [] : [["", _("Not answered")]]), ...choices], rating)),
      line(`comment-${at}`, comment, { required: false, placeholder: _("Comment (optional)"), "aria-label": _("Comment on item %(number)s", { number: at + 1 }) })))),
    answer(values) {
      /** @type {(part: "rating" | "comment", read: (text: string) => unknown) => [string, unknown][]} */
      const changed = (part, read) => asked.filter((item) => values[`${part}-${item.at}`] !== item[part])
        .map(({ at, name }) => [name, read(values[`${part}-${at}`])]);
      const [rated, said] = [changed("rating", JSON.parse), changed("comment", String)];
      if (!rated.length && !said.length) throw new Incomplete(_("Enter at least one rating or comment that is new."));
      return { ratings: Object.fromEntries(rated), comments: Object.fromEntries(said) };
    },
  };
}
