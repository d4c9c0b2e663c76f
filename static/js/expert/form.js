// What every form for an answer shares: a reason, a message for what it lacks, and one send button.
import { Incomplete } from "../shared/answer-form.js";
import { h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { textLength } from "./pieces.js";

/**
 * `answer()` gives the answer or throws Incomplete. `needsReason` is the message for a blank reason,
 * and `given` the reason that has been sent already.
 */
export function sendingForm(seat, { control, answer, label = _("Send my answer"), needsReason, given, preview }) {
  const reason = h(
    "textarea",
    {
      id: "reason",
      rows: needsReason ? 4 : 2,
      maxlength: textLength(),
      dir: "auto",
      "data-key": "reason",
      "aria-describedby": "reason-hint",
      oninput: () => seat.saveDraft({ reason: reason.value }),
    },
    seat.draft.reason ?? given ?? "",
  );
  const problem = h("p.notice.danger", { role: "alert" });

  function submit(event) {
    event.preventDefault();
    try {
      const text = reason.value.trim();
      if (needsReason && !text) throw new Incomplete(needsReason);
      seat.send({ ...answer(), ...(text && { reason: text }) });
    } catch (error) {
      if (!(error instanceof Incomplete)) throw error;
      problem.textContent = error.message;
      problem.scrollIntoView({ block: "nearest" });
    }
  }

  // Once they act on the message it is stale; but it must not vanish from under a tap on Send.
  const acted = ({ target }) => target === send || (problem.textContent = "");
  const send = h("button.primary.wide", { "data-key": "send" }, label);
  return h(
    "form.stack",
    { onsubmit: submit, oninput: acted, onclick: acted },
    control,
    h(
      ".field",
      h("label", { for: "reason" }, needsReason ? _("Your reason") : _("Your reason (optional)")),
      h("span.hint", { id: "reason-hint" }, _("Other experts may read it, without your name.")),
      reason,
    ),
    preview,
    problem,
    h(preview ? "" : ".send", send),
  );
}
