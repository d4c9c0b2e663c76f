// @ts-check
// The items that a round asks. The list stays when it is finished, so that anything in it can be changed.
import { pointsOf } from "../shared/distribution.js";
import { h } from "../shared/dom.js";
import { kept } from "../shared/patch.js";
import { translated } from "../shared/wording.js";
import { _, listed, ngettext, number } from "../shared/words.js";
import { briefing, whoSeesIt } from "./asking.js";
import { button, folded, heading } from "./pieces.js";
import { itemCard, labelsFit, middleLabel, update } from "./rating-item.js";
import { goTo, rateByKeys } from "./rating-keys.js";
import { ratingWords, roomOn, shadesKey, twoWords } from "./rating-room.js";
import { askedItems, said } from "./ratings.js";
import { unsavedNote } from "./waiting.js";

/** What this seat had said at the latest drawing. Every card reads it, so it is worked out once. @type {any} */
let given;

rateByKeys();

/** @type {(round: {kind: string, asks: number[]}) => string} */
function task({ kind, asks }) {
  if (kind === "fresh") return _("Take a fresh look");
  if (asks.length === 1) return _("Rate this item");
  return kind === "again" ? _("Rate what is unsettled") : _("Rate each item");
}

/** @param {any} seat */
function cards(seat) {
  const { state } = seat;
  const { asks, sections, added, scale, labels, low, high } = state.round;
  const sectionOf = (/** @type {number} */ at) => sections.filter((/** @type {{start: number}} */ { start }) => start <= at).at(-1);
  return asks.map((/** @type {number} */ at, /** @type {number} */ place) => {
    const [item, section] = [state.alternatives[at], sectionOf(at)];
    const asked = { item, note: state.descriptions[at], added: added.includes(item), room: roomOn(state, at), form: { scale, labels, low, high } };
    const opens = section && section !== sectionOf(asks[place - 1]) && asks.length > 1;
    return [opens && h("h2.section", { dir: "auto" }, translated(section.title) || _("Other items")), kept(asked, () => itemCard(seat, asked, () => given))];
  });
}

/** @type {(seat: any, counts: {all: number, rated: number, saved: number, done: boolean}) => unknown} */
function progress(seat, { all, rated, saved, done }) {
  const counts = { saved: number(saved), all: number(all) };
  const unsaved = given.unsaved.length;
  const words = done ? ngettext("Saved. You can change it until the round closes.", "All %(count)s saved. You can change them until the round closes.", all)
    : unsaved && seat.stuck ? ngettext("%(saved)s of %(all)s saved. %(count)s waits on this device.", "%(saved)s of %(all)s saved. %(count)s wait on this device.", unsaved, counts)
    : _("%(saved)s of %(all)s saved", counts);
  return (all > 1 || done) && h(
    ".rating-progress",
    { class: done && "done" },
    h("progress", { max: all, value: saved, "aria-label": _("Ratings saved") }),
    h("p", words),
    rated > 0 && rated < all && button(".small", _("Next unrated"), () => goTo(document.querySelector(".item.unrated"))),
  );
}

/** @param {any} seat */
export function rateScreen(seat) {
  const { state } = seat;
  const { round } = state;
  const items = askedItems(state);
  given = seat.outbox.ratings(state);
  for (const card of seat.element.querySelectorAll(".item")) update(card);
  const rated = items.filter((item) => said(given.answer, "ratings", item) !== undefined);
  const saved = items.filter((item) => said(given.saved, "ratings", item) !== undefined);
  const done = saved.length === items.length && !given.unsaved.length;
  const inner = round.labels && !labelsFit(round) && !middleLabel(round) && round.labels.slice(1, -1).some(Boolean);
  const keys = twoWords(round)
    ? _("Keys: %(low)s is %(no)s, %(high)s is %(yes)s, ↑ and ↓ move, X is “cannot judge”, C comments and Esc returns.", { low: round.scale[0], no: translated(round.labels[0]), high: round.scale[1], yes: translated(round.labels[1]) })
    : _("Keys: a number rates and moves on, ↑ and ↓ move, X is “cannot judge”, C comments and Esc returns.");
  // One item alone leads the page, so that it is one short screen.
  const alone = items.length === 1;
  const about = [
    h("p.hint", !alone && [_("Each tap is saved, so you can stop and come back."), " "], whoSeesIt(state)),
    h("p.hint.keys", keys, state.last && [" ", _("K keeps your last rating.")]),
    briefing(state),
    state.result && h("p.hint.room-key", h("span", _("Experts at each rating, last time:")), shadesKey(round)),
  ];
  return [
    heading(done ? _("Your answer is saved") : task(round)),
    !alone && about,
    state.entered && h("p.notice", _("The moderator entered ratings for you. Change any that is not what you said.")),
    inner && h("p.hint", listed(pointsOf(round).filter((_point, at) => round.labels[at]).map((point) => ratingWords(point, round)), Infinity)),
    cards(seat),
    given.unsaved.length > 0 && seat.stuck && unsavedNote(seat),
    progress(seat, { all: items.length, rated: rated.length, saved: saved.length, done }),
    alone && about,
    folded("rule", _("How an item is settled"), round.rule.map((/** @type {string} */ text) => h("p", text))),
  ];
}
