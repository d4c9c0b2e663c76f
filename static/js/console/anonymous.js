// @ts-check
// What the console says wherever an anonymous question makes a difference.
import { h } from "../shared/dom.js";
import { _ } from "../shared/words.js";

/** @param {any} state */
const anyAnonymous = ({ agenda }) => agenda.some((/** @type {{anonymous: boolean}} */ { anonymous }) => anonymous);

/** Before a seat is opened to another browser or address. @param {any} state */
export const handingOver = (state) => anyAnonymous(state) &&
  h("p.notice.warn", _("Whoever gets this seat can read its anonymous answers. The expert is told, and so is the log."));

export const tooFewWords = () =>
  _("An anonymous round closes only once three experts have given an opinion. With fewer, the result would give their answers away.");
