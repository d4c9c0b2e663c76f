// What this browser remembers, shared by its windows. Where storage is refused, memory stands in.

const PREFIX = "lsgdm:";
const unstored = new Map();

/** Whether all that was written would survive a reload. */
export const durable = () => ![...unstored.values()].some((text) => text !== null);

/** One remembered JSON value. It is read afresh each time, since another window may write it. */
export class Slot {
  /** A part of its name that changes as the meeting goes on is given as a function. */
  constructor(...name) {
    this.name = name;
  }

  get key() {
    return PREFIX + this.name.map((part) => (typeof part === "function" ? part() : part)).join(":");
  }

  get() {
    try {
      return JSON.parse(unstored.has(this.key) ? unstored.get(this.key) : localStorage.getItem(this.key));
    } catch {
      return null;
    }
  }

  set(value) {
    const text = value === null ? null : JSON.stringify(value);
    try {
      if (text === null) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, text);
      unstored.delete(this.key);
    } catch {
      unstored.set(this.key, text);
    }
  }

  merge(fields) {
    this.set({ ...this.get(), ...fields });
  }

  /** Calls `changed` when another window writes it. */
  watch(changed) {
    addEventListener("storage", (event) => event.key === this.key && changed());
  }
}

/** `crypto.randomUUID` is missing on plain HTTP. */
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
