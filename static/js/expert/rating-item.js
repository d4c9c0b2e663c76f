// @ts-check
// One item to rate. It is built once and then only brought up to date, so that a long list stays quick.
import { pointsOf } from "../shared/distribution.js";
import { h } from "../shared/dom.js";
import { translated } from "../shared/wording.js";
import { _, number } from "../shared/words.js";
import { button, folded, textLength, typed } from "./pieces.js";
import { bothEnds, distribution, ratingWords, twoWords } from "./rating-room.js";
import { said, successor } from "./ratings.js";
import { excerpt } from "./sides.js";

// Milliseconds for which taps, and typing, are gathered into one save.
const [TAPS, TYPING] = [1000, 5000];
// Letters that fit across the narrowest phone.
const LETTERS_ACROSS = 45;

/**
 * @typedef {import("../shared/distribution.js").Scale} Scale
 * @typedef {{item: string, note: string, added: boolean, room: import("./rating-room.js").Room, form: Scale}} Asked
 */

/** Whether each label fits on its own button. @param {Scale} form */
export const labelsFit = ({ labels }) =>
  Boolean(labels && translated(labels).every((/** @type {string} */ label) => label.length * labels.length <= 3 * LETTERS_ACROSS && label.split(/\s/).every((word) => word.length * labels.length <= LETTERS_ACROSS)));

/** The label of the scale's very middle, if only the ends have one besides. @param {Scale} form */
export const middleLabel = ({ labels }) => labels?.slice(1, -1).filter(Boolean).length === 1 && translated(labels[(labels.length - 1) / 2]);

/** @type {WeakMap<Element, () => void>} */
const updaters = new WeakMap();
let built = 0;

/** Shows on a card what has been said of its item, and whether the server has that. @param {Element} card */
export const update = (card) => updaters.get(card)?.();

/** The comment that is being written on an item, by whatever wording that had. @type {(item: string, state: any) => HTMLTextAreaElement | undefined} */
function beingWritten(item, state) {
  const box = document.activeElement;
  if (!(box instanceof HTMLTextAreaElement) || !box.dataset.item) return undefined;
  const was = box.dataset.item;
  return [was, state.renamed[was], successor(was, state)].includes(item) ? box : undefined;
}

/** @type {(seat: any, asked: Asked, given: () => any) => HTMLElement} `given()` is the outbox's `ratings`, as last drawn. */
export function itemCard(seat, { item, note, added, room, form }, given) {
  const id = `item-${++built}`;
  const [labels, evidence] = translated([form.labels, note]);
  const rate = (/** @type {number | null} */ rating) => seat.sendPiece({ ratings: { [item]: rating } }, TAPS);
  /** @type {(rating: number | null, ...face: unknown[]) => HTMLElement} */
  const choice = (rating, ...face) => h(
    "label.choice",
    { class: rating === room.last && "last" },
    h("input", { type: "radio", name: id, value: String(rating), "aria-label": ratingWords(rating, form), "data-key": `${rating} ${item}`, onchange: () => rate(rating) }),
    h("span", face),
  );
  const fit = labelsFit(form);
  const scale = pointsOf(form).map((point, at) => choice(point, twoWords(form) ? h("b", labels?.[at]) : [h("b", number(point)), fit && h("small", labels?.[at])]));

  // Words about an earlier wording stay in the box, but count only once their writer goes on or says so.
  const begun = beingWritten(item, seat.state);
  const adopting = button(".small", _("Save this comment for the new wording"), () => comment(0));
  adopting.hidden = !begun?.value.trim() || said(given().answer, "comments", item) !== undefined;
  function comment(/** @type {number} */ pause) {
    adopting.hidden = true;
    seat.sendPiece({ comments: { [item]: text.value } }, pause);
  }
  const text = /** @type {HTMLTextAreaElement} */ (h("textarea", {
    rows: 2, maxlength: textLength(), dir: "auto", "data-item": item, "data-key": begun?.dataset.key ?? `comment ${item}`,
    oninput: () => comment(TYPING), onchange: () => seat.outbox.release(),
  }));
  const readers = seat.state.anonymous
    ? _("Your comment. Moderators and other experts may read it, without your name.")
    : _("Your comment. Other experts may read it, but only moderators see your name.");
  const field = h("label.field", { hidden: !begun }, h("span.hint", readers), text);
  const commenting = button(".quiet.small.commenting", _("Comment"), () => {
    field.hidden = false;
    text.focus();
  });
  const { last } = room;
  const keeping = last !== undefined && button(".small.keeping", _("Keep my rating: %(rating)s", { rating: ratingWords(last, form) }), () => rate(last), `keep ${item}`);
  const mark = h("span.mark-saved");
  const card = h(
    "section.item",
    { role: "group", "aria-labelledby": id, tabindex: "-1", "data-key": `item ${item}` },
    h("p.wording", { dir: "auto" }, h("span", { id }, translated(item)), added && [" ", h("span.badge", _("New"))]),
    evidence && (excerpt(evidence) === evidence ? h("p.hint.typed", { dir: "auto" }, evidence) : folded(`note ${item}`, _("Evidence"), typed(evidence))),
    distribution({ ...room, last: keeping && !room.found ? undefined : last }, form),
    bothEnds(room, item),
    keeping,
    h(".scale", { style: `--points: ${scale.length}` }, scale),
    labels && !fit && !twoWords(form) && h(".scale-ends.hint", { "aria-hidden": "true" }, [labels[0], middleLabel(form) || [], labels.at(-1)].flat().map((label) => h("span", label))),
    h(".beside", choice(null, _("Cannot judge")), commenting, mark),
    field,
    adopting,
  );

  const radios = [...card.querySelectorAll("input")];
  updaters.set(card, () => {
    const { answer, unsaved } = given();
    const [rating, words] = [said(answer, "ratings", item), said(answer, "comments", item) ?? ""];
    for (const radio of radios) radio.checked = radio.value === String(rating);
    if (document.activeElement !== text && adopting.hidden && text.value !== words) text.value = words;
    if (words) field.hidden = false;
    const status = unsaved.includes(item) ? "unsaved" : rating === undefined ? "" : "saved";
    const label = { unsaved: seat.stuck ? _("Not saved") : _("Saving…"), saved: _("Saved"), "": "" }[status];
    card.classList.toggle("unrated", rating === undefined);
    if (mark.textContent !== label) Object.assign(mark, { textContent: label, className: `mark-saved ${status}` });
  });
  update(card);
  if (begun) text.value = begun.value;
  return card;
}
