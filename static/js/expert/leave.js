// @ts-check
// Giving up a seat, so that the next person at this browser finds nothing of it.
import { api } from "../shared/api.js";
import { _ } from "../shared/words.js";
import { belongings } from "./belongings.js";

const button = /** @type {HTMLButtonElement} */ (document.getElementById("leave"));
const [warning, problem] = /** @type {HTMLElement[]} */ (["unsent", "problem"].map((id) => document.getElementById(id)));
const { meeting, seat, next } = /** @type {Record<string, string>} */ (button.dataset);

/** An outbox holds a `queue`, and a parcel a `value`. */
const unsent = () => belongings(meeting, seat).some(([, slot]) => slot.get()?.queue?.length || slot.get()?.value);

function warn() {
  warning.hidden = false;
  button.textContent = _("Leave anyway, and lose it");
  button.classList.add("danger");
}

button.addEventListener("click", async () => {
  if (warning.hidden && unsent()) return warn();
  try {
    await api("POST", `/meetings/${meeting}/leave`, undefined, { seconds: 20 });
  } catch (/** @type {any} */ error) {
    // A 404 says that it has been left already, as when the first reply was lost.
    if (error.status !== 404) return void (problem.textContent = error.message);
  }
  for (const [, slot] of belongings(meeting, seat)) slot.set(null);
  return location.replace(next);
});

if (unsent()) warn();
addEventListener("pageshow", (event) => event.persisted && location.reload());
button.disabled = false;
