// @ts-check
// This browser's seat may have been merged into another. What it had not sent yet goes with it.
import { belongings } from "./belongings.js";
import { Slot } from "./storage.js";

export function adoptDoubles() {
  /** @type {{meeting: string, seat: string, doubles?: string[]}} */
  const { meeting, seat, doubles = [] } = JSON.parse(document.getElementById("merged")?.textContent ?? "{}");
  for (const [name, slot] of doubles.flatMap((double) => belongings(meeting, double))) {
    new Slot(meeting, seat, name).set(slot.get());
    slot.set(null);
  }
}
