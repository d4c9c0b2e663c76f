// @ts-check
// Giving up a seat, so that the next person at this browser finds nothing of it.
import { api } from "../shared/api.js";
import { _ } from "../shared/words.js";
import { begun, belongings } from "./belongings.js";
import { forgetCopies } from "./copies.js";
import { Slot } from "./storage.js";

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const button = /** @type {HTMLButtonElement} */ (byId("leave"));
const { meeting, seat, next } = /** @type {Record<string, string>} */ (button.dataset);

/**
 * By the id of its warning, whether a slot holds something that would be lost.
 * @type {Record<string, (held: any, name: string) => unknown>}
 */
const LOSSES = {
  // An outbox holds a `queue`, and a parcel a `value`.
  unsent: (held) => held.queue?.length || held.value,
  // An outbox holds answers that `missed` their round, and an answer's draft what was filled in.
  kept: (held) => [held.missed ?? []].flat().length || begun(held),
  // A remark's draft is its text. A refused suggestion is kept until its author has been told.
  typed: (held, name) => (name === "suggestions-refused" ? held.some(isUntold) : name.includes("-draft") && held.trim()),
};

/** @param {{id: string}} refusal */
const isUntold = ({ id }) => !new Slot(meeting, seat, "read").get()?.includes(id);

/** Gives whether there was anything new to warn of. */
function warnOfLoss() {
  const slots = belongings(meeting, seat).map(([name, slot]) => ({ name, held: slot.get() }));
  const warnings = Object.entries(LOSSES)
    .filter(([, lost]) => slots.some(({ name, held }) => held && lost(held, name)))
    .map(([id]) => byId(id))
    .filter((warning) => warning.hidden);
  if (!warnings.length) return false;
  for (const warning of warnings) warning.hidden = false;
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
    if (error.status !== 404) return void (byId("problem").textContent = error.message);
  }
  for (const [, slot] of belongings(meeting, seat)) slot.set(null);
  return location.replace(next);
});

warnOfLoss();
addEventListener("pageshow", (event) => event.persisted && location.reload());
button.disabled = false;
