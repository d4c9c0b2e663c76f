// @ts-check
// Closing a round, after a last look at who would be counted.
import { h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { openDialog } from "./dialog.js";
import { call, now, read } from "./meeting.js";
import { number } from "./parts.js";

/** @param {number} round */
export async function closeRound(round) {
  const close = () => call("POST", `/rounds/${round}/close`);
  const { open, counted, needed, seats } = await read("/quorum");
  const nothing = !now.state.result && !now.state.answered;
  // With nothing to compute the server refuses, and says so.
  if (counted >= needed || nothing || !open) return close();
  return openDialog({
    title: _("Close round %(round)s without a quorum?", { round }),
    body: [
      h("p", _("Only %(counted)s of %(seats)s have taken part, and the quorum is %(needed)s.", {
        counted: number(counted), seats: number(seats), needed: number(needed),
      })),
      h("p", _("You will get a result, but it cannot count as agreed. Those who are missing are recorded as absent, and can answer in the next round.")),
    ],
    submit: _("Close it anyway"),
    run: close,
  });
}
