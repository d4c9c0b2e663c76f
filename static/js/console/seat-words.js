// @ts-check
// A seat in words: its name, with the tag that tells namesakes apart, and where its expert is.
import { h, named } from "../shared/dom.js";
import { _, listed, ngettext } from "../shared/words.js";

/**
 * @typedef {{name: string, tag: string | null}} Named
 * @typedef {Named & {id: string, email: string, status: string, online: boolean,
 *   has_answered: boolean, left: boolean, merged: boolean, someone_else?: boolean}} Seat
 */

/** @param {Named} seat */
export const seatName = ({ name, tag }) => h("span", named(name), tag && h("span.hint", ` (${tag})`));

/** For a sentence. @param {Named} seat @returns {string} */
export const tagged = ({ name, tag }) => (tag ? _("%(name)s (%(tag)s)", { name, tag }) : name);

/** Those who are named, and how many more. @param {{count: number, names: string[]}} experts */
export function some({ count, names }) {
  if (!names.length) return ngettext("%(count)s expert", "%(count)s experts", count);
  const others = count - names.length;
  return listed(others ? [...names, ngettext("%(count)s other", "%(count)s others", others)] : names, Infinity);
}

/** @param {Seat} seat @returns {string} */
export function presence({ status, online, has_answered: answered, left, merged }) {
  if (merged) return _("merged");
  if (left) return _("left");
  if (status === "removed") return _("removed");
  if (status === "waiting") return _("at the door");
  if (online) return _("online");
  if (status !== "invited") return _("offline");
  return answered ? _("entered or imported") : _("has not come");
}
