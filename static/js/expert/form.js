// What every form for an answer shares: a reason, a message for what it lacks, and sending.
import { Incomplete } from "../shared/answer-form.js";
import { h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { firstChoice } from "./answers.js";
import { folded } from "./pieces.js";
import { reasonField } from "./reason.js";

/**
 * `answer()` gives the answer or throws Incomplete, and `soFar()` what there is of it. `needsReason` is
 * the message for a blank reason, and `sent` an answer whose reason stands. `ways(send, why)` places
 * the reason, and gives buttons in place of the one that sends, each of which calls `send(answer)` with such a function of its own.
 * @param {any} seat
 * @param {Record<string, any>} options
 */
export function sendingForm(seat, { control, answer, soFar = answer, label = _("Send my answer"), needsReason, sent, preview, ways }) {
  const reason = reasonField(seat, { required: Boolean(needsReason), sent, firstChoice: () => firstChoice(seat.state, soFar()) });
  const problem = h("p.notice.danger", { role: "alert" });

  function send(given) {
    try {
      if (needsReason && !reason.given()) throw new Incomplete(needsReason);
      seat.send({ ...given(), ...reason.given() });
    } catch (error) {
      if (!(error instanceof Incomplete)) throw error;
      problem.textContent = error.message;
      problem.scrollIntoView({ block: "nearest" });
    }
  }

  // Once they act on the message it is stale; but it must not vanish from under a tap that sends.
  function acted({ target }) {
    if (!ending.contains(target)) problem.textContent = "";
  }

  function submit(event) {
    event.preventDefault();
    if (answer) send(answer);
  }

  const why = ways ? Object.assign(folded("why", _("Add a reason"), reason.element), { open: Boolean(reason.given()) }) : h(".ending", reason.element);
  const ending = ways ? h(".stack.tight", ways(send, why)) : h(preview ? ".ending" : ".ending.send", h("button.primary.wide", { "data-key": "send" }, label));
  const form = h("form.stack", { onsubmit: submit, oninput: acted, onclick: acted }, control, !ways && why, preview, problem, ending);
  // A radio button's own handler has run by the time of "change", but not of "click".
  for (const type of ["change", "click"]) control?.addEventListener(type, reason.refresh);
  why.querySelector("textarea").addEventListener("input", reason.refresh);
  return form;
}
