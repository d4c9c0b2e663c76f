// @ts-check
// Who is who: people who ask for a seat that has their name, and seats that may be one person's.
import { h } from "../shared/dom.js";
import { _, ngettext } from "../shared/words.js";
import { handingOver } from "./anonymous.js";
import { acting } from "./feedback.js";
import { call, isOver, now } from "./meeting.js";
import { merge } from "./merging.js";
import { button } from "./parts.js";
import { list, redraw, shownWhen } from "./patch.js";
import { Remote } from "./remote.js";
import { presence, seatName, tagged } from "./seat-words.js";

/**
 * @typedef {import("./seat-words.js").Seat} Seat
 * @typedef {{id: string, name: string, contested: boolean, seats: Seat[]}} Claim
 * @typedef {{claims: Claim[], doubles: Seat[][]}} Unsettled
 */

const NAMED = 6;

/** @type {(text: string, onclick: unknown, about: any) => HTMLElement} */
const buttonFor = (text, onclick, about) => button(text, onclick, ".small", about);

/** @param {[Claim, Seat | null][]} choices Null refuses the claim. */
const settle = (choices) =>
  call("POST", "/claims", { claims: Object.fromEntries(choices.map(([claim, seat]) => [claim.id, seat?.id ?? null])) });

/** Why a claim needs a look of its own, and is not confirmed with the rest. @param {Claim} claim */
function doubt({ contested, seats }) {
  if (seats.length > 1) return _("Several seats have this name. Ask which is theirs.");
  if (contested) return _("More than one browser asks for this seat.");
  return seats[0].online && _("This seat is open in another browser now.");
}

/** @type {(seat: Seat, where: string) => HTMLElement} */
export const described = (seat, where) => h("p", seatName(seat), " ", h("span.hint", [where, seat.email].filter(Boolean).join(" · ")));

/** Whoever asks for an unused seat has come, and is waiting. @param {Seat} seat */
const claimed = (seat) => described(seat, seat.status === "invited" && !seat.has_answered ? _("invited, link not used") : presence(seat));

/** @param {Claim} claim */
function claimRow(claim) {
  const { name, seats } = claim;
  /** @param {Seat} seat */
  const confirm = (seat) => buttonFor(seats.length > 1 ? _("Confirm as %(tag)s", seat) : _("Confirm"),
    acting(() => settle([[claim, seat]]), _("%(name)s was confirmed.", { name })), name);
  return h("li.offer",
    h("div", seats.map(claimed), doubt(claim) && h("p.hint", h("strong", doubt(claim)))),
    h(".row", seats.map(confirm),
      buttonFor(_("Refuse"), acting(() => settle([[claim, null]]), _("%(name)s was refused.", { name })), name)));
}

/** @param {Claim[]} claims */
function allAtOnce(claims) {
  const clear = claims.filter((claim) => !doubt(claim));
  const fields = { count: clear.length };
  return [
    clear.length > 1 && button(clear.length < claims.length ? _("Confirm the %(count)s with no warning", fields) : _("Confirm all %(count)s", fields),
      acting(() => settle(clear.map((claim) => [claim, claim.seats[0]])), _("They were confirmed.")), ".small.primary"),
    claims.length > NAMED && button(_("Refuse all"), acting(() => settle(claims.map((claim) => [claim, null])), _("They were refused.")), ".small"),
  ];
}

/** @param {Seat} seat */
const doubled = (seat) => [
  described(seat, presence(seat)),
  seat.someone_else && h("p.hint", h("strong", _("Asked “Is this you?”, they answered “No, I am someone else”."))),
];

/** @param {Seat[]} seats */
function doubleRow(seats) {
  const [ids, name] = [seats.map(({ id }) => id), tagged(seats[0])];
  const more = seats.length - NAMED;
  return h("li.offer",
    h("div", seats.slice(0, NAMED).map(doubled), more > 0 && h("p.hint", ngettext("%(count)s more", "%(count)s more", more))),
    h(".row",
      buttonFor(seats.length > 2 ? _("Merge all %(count)s", { count: seats.length }) : _("Merge"), acting(() => merge(ids), _("The seats were merged.")), name),
      buttonFor(_("Different people"), acting(() => call("POST", "/tell-apart", { seats: ids }), _("Each keeps their own seat.")), name)));
}

/**
 * @param {string} title
 * @param {string} hint
 * @param {(item: any) => Element} render
 * @param {Element} [controls]
 */
function section(title, hint, render, controls) {
  const [rows, caution] = [h("ul.entries"), h("div")];
  const draw = list(rows, render);
  const element = h("section.notice.warn.stack.tight", { "aria-label": title, hidden: true },
    h(".offer", h("div", h("h3", title), h("p.hint", hint)), controls), caution, rows);
  /** @param {unknown[]} items */
  const show = (items) => {
    draw(items);
    redraw(caution, handingOver(now.state));
    element.hidden = !items.length;
  };
  return { element, show };
}

/** The claims and doubles of a reply from `/namesakes`, each with its buttons. */
export function unsettledList() {
  const together = h(".row");
  const showTogether = list(together, (/** @type {Claim[]} */ claims) => h(".row", allAtOnce(claims)));
  const claims = section(_("Is it really them?"),
    _("They joined under the name of a seat, and say that it is theirs. Confirming lets them answer for it, and see its answers."),
    claimRow, together);
  const doubles = section(_("One person with two seats?"),
    _("Merging cannot be undone, so ask them first. It keeps the earlier name and the latest answer, and opens the seat to both browsers. Until then each seat has a voice."),
    doubleRow);
  return {
    element: h(".namesakes.stack.tight", { tabindex: -1 }, claims.element, doubles.element),
    /** @param {Unsettled} reply */
    show(reply) {
      claims.show(reply.claims);
      showTogether([reply.claims]);
      doubles.show(reply.doubles);
    },
  };
}

/** @param {any} state */
const anyUnsettled = (state) => !isOver(state) && state.counts.claims + state.counts.doubles > 0;

export function goToUnsettled() {
  const notice = /** @type {HTMLElement} */ (document.querySelector(".namesakes"));
  notice.focus();
  notice.scrollIntoView({ block: "center" });
}

/** It stands above every view, since people are waiting, and a timer may close the round. */
export function namesakesNotice() {
  const unsettled = unsettledList();
  const element = shownWhen(anyUnsettled, h(".stack.tight", { tabindex: -1 }, unsettled.element));
  const remote = new Remote({
    path: () => "/namesakes",
    // Its last fetch, with nothing left, is what empties it for the next time.
    version: (/** @type {any} */ state) => (anyUnsettled(state) ? state.revision : "settled"),
    places: [document.body],
    show: unsettled.show,
  });
  element.append(remote.problem);
  return element;
}
