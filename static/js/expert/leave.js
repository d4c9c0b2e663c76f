// @ts-check
// Giving up a seat, so that the next person at this browser finds nothing of it.
import { api } from "../shared/api.js";
import { _ } from "../shared/words.js";
import { belongings } from "./belongings.js";
import { forgetCopies } from "./copies.js";

const button = /** @type {HTMLButtonElement} */ (document.getElementById("leave"));
const [unsent, kept, problem] = /** @type {HTMLElement[]} */ (["unsent", "kept", "problem"].map((id) => document.getElementById(id)));
const { meeting, seat, next } = /** @type {Record<string, string>} */ (button.dataset);

/** An outbox holds a `queue`, and a parcel a `value`. @param {any} held */
const isUnsent = (held) => held.queue?.length || held.value;

/** An outbox holds an answer that `missed` its round, and a draft what was filled in. @param {any} held */
const isUncounted = (held) => held.missed || ["ranking", "pairs", "ratings", "focus", "new", "reason"].some((part) => held[part]?.length);

/** Gives whether there was anything new to warn of. */
function warnOfLoss() {
  const held = belongings(meeting, seat).map(([, slot]) => slot.get() ?? {});
  const warning = held.some(isUnsent) ? unsent : held.some(isUncounted) && kept;
  if (!warning || !warning.hidden) return false;
  warning.hidden = false;
  button.textContent = _("Leave anyway, and lose it");
  button.classList.add("danger");
  return true;
}

button.addEventListener("click", async () => {
  if (warnOfLoss()) return undefined;
  await forgetCopies();
  try {
    await api("POST", `/meetings/${meeting}/leave`, undefined, { seconds: 20 });
  } catch (/** @type {any} */ error) {
    // A 404 says that it has been left already, as when the first reply was lost.
    if (error.status !== 404) return void (problem.textContent = error.message);
  }
  for (const [, slot] of belongings(meeting, seat)) slot.set(null);
  return location.replace(next);
});

warnOfLoss();
addEventListener("pageshow", (event) => event.persisted && location.reload());
button.disabled = false;
