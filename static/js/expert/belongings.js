// @ts-check
// All that this browser keeps for a seat: its drafts, and whatever is still to be sent.
import { Slot } from "./storage.js";

/**
 * @param {string} meeting
 * @param {string} seat
 * @returns {[string, Slot][]} Each slot, after its name.
 */
export function belongings(meeting, seat) {
  const prefix = new Slot(meeting, seat, "").key;
  try {
    const names = Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    return names.map((name) => [name, new Slot(meeting, seat, name)]);
  } catch {
    return []; // A browser that refuses storage has kept nothing.
  }
}

/** Whether anything has been filled in on the draft of an answer that chooses. @param {Record<string, any>} draft */
export const begun = (draft) => ["ranking", "pairs", "ratings", "focus", "new", "reason"].some((part) => draft[part]?.length);
