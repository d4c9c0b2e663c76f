// @ts-check
// This browser's seat may have been merged into another. What it had not sent yet goes with it.
import { belongings } from "./belongings.js";
import { Slot } from "./storage.js";

/** @param {string} meeting @param {string} seat @param {string[]} doubles */
export function adoptDoubles(meeting, seat, doubles) {
  for (const [name, slot] of doubles.flatMap((double) => belongings(meeting, double))) {
    new Slot(meeting, seat, name).set(slot.get());
    slot.set(null);
  }
}
