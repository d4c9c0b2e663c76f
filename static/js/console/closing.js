// @ts-check
// Closing a round, after a last look at who would be counted.
import { fill, h } from "../shared/dom.js";
import { _, number } from "../shared/words.js";
import { tooFewWords } from "./anonymous.js";
import { openDialog } from "./dialog.js";
import { tell } from "./feedback.js";
import { kindOf } from "./kinds.js";
import { call, now, nth, openRound, read, watch } from "./meeting.js";
import { unsettledList } from "./namesakes.js";
import { redraw } from "./patch.js";

const PAUSE = 700;

/** @typedef {{open: boolean, closable: boolean, counted: number, needed: number, seats: number} & import("./namesakes.js").Unsettled} Look */

/** @returns {Promise<Look>} */
async function lookAtRoom() {
  const [quorum, unsettled] = await Promise.all([read("/quorum"), read("/namesakes")]);
  return { ...quorum, ...unsettled };
}

/** @param {Look} look */
const inDoubt = ({ closable, counted, needed, claims, doubles }) => !closable || counted < needed || claims.length + doubles.length > 0;

/** @param {Look} look */
function quorumWords({ closable, counted, needed, seats }) {
  if (!closable && now.state.anonymous) return h("p", tooFewWords());
  if (!closable) return h("p", _("No answer so far gives an opinion, so there is nothing to compute. You can close the round once one does."));
  const figures = { counted: number(counted), seats: number(seats), needed: number(needed) };
  const { words } = kindOf(now.state);
  return counted >= needed ? h("p", words.quorumMet(figures)) : words.quorumMissed(figures).map((text) => h("p", text));
}

/**
 * The dialog follows the room for as long as it is open, and goes when its round does.
 * @param {number} round
 * @param {Look} first
 * @param {() => unknown} close
 */
function askFirst(round, first, close) {
  const [figures, unsettled] = [h(".stack"), unsettledList()];
  const dialog = openDialog({ title: "", body: [figures, unsettled.element], submit: _("Close it"), run: close });
  const [heading, submit] = ["h2", ".buttons .primary"].map((part) => dialog.querySelector(part));
  let shown = -1;

  /** @param {Look} look */
  function show(look) {
    heading.textContent = !look.closable ? _("Round %(round)s cannot be closed yet", { round: nth(round) })
      : look.counted < look.needed ? _("Close round %(round)s without a quorum?", { round: nth(round) }) : _("Close round %(round)s?", { round: nth(round) });
    submit.textContent = look.closable && inDoubt(look) ? _("Close it anyway") : _("Close it");
    if (submit.disabled === look.closable) fill(dialog.problem);
    submit.disabled = !look.closable;
    redraw(figures, quorumWords(look));
    unsettled.show(look);
  }

  async function follow() {
    const { revision } = now.state;
    // The console already says when the server cannot be reached.
    const look = revision !== shown && (await lookAtRoom().catch(() => null));
    if (look && look.open) {
      shown = revision;
      show(look);
    }
    if (dialog.isConnected) setTimeout(follow, PAUSE);
  }

  show(first);
  setTimeout(follow, PAUSE);
  const stop = watch((/** @type {any} */ state) => openRound(state)?.number === round, (/** @type {boolean} */ open) => {
    if (open || submit.ariaBusy === "true") return;
    dialog.close();
    tell(_("Round %(round)s is no longer open.", { round: nth(round) }));
  });
  dialog.addEventListener("ended", stop);
}

/** @param {number} round */
export async function closeRound(round) {
  const close = () => call("POST", `/rounds/${round}/close`);
  const look = await lookAtRoom();
  const nothing = !now.state.result && !now.state.answered && !now.state.counts.begun && !now.state.anonymous;
  // With nothing to compute the server refuses, and says so.
  return !inDoubt(look) || nothing || !look.open ? close() : askFirst(round, look, close);
}
