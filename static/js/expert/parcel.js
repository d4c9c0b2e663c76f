// Something beside an answer that must arrive: trust, an objection or dissent.
import { refused, Retrier } from "./retry.js";

export class Parcel {
  /** "idle", "sending", "waiting" (not delivered; it is retried), "delivered" or "refused". */
  status = "idle";

  /**
   * The slot holds the `value` and those that wait `behind` it, then their `outcome`.
   * `deliver(value)` must be safe to repeat.
   */
  constructor(slot, deliver, onChange) {
    Object.assign(this, { slot, deliver, onChange });
    this.retrier = new Retrier(
      () => this.#attempt(),
      (error) => this.#become({ status: "waiting", detail: error.status ? error.message : "" }),
    );
  }

  get unsent() {
    return this.slot.get()?.value;
  }

  get queue() {
    return this.unsent ? [this.unsent, ...(this.slot.get().behind ?? [])] : [];
  }

  /** In place of what is unsent. Without a value, it takes up what an earlier visit left. */
  send(value) {
    if (value) this.slot.set({ value });
    if (!this.unsent) return;
    this.#become({ status: "sending" });
    this.retrier.run();
  }

  /** After what is unsent. */
  add(value) {
    if (!this.unsent) return this.send(value);
    this.slot.merge({ behind: [...this.queue.slice(1), value] });
    this.send();
  }

  async #attempt() {
    for (let value; (value = this.unsent); ) {
      let outcome = { status: "delivered" };
      try {
        await this.deliver(value);
      } catch (error) {
        if (!refused(error)) throw error;
        outcome = { status: "refused", detail: error.message };
      }
      if (JSON.stringify(this.unsent) !== JSON.stringify(value)) continue;
      const [, next, ...behind] = this.queue;
      // A later delivery must not hide a refusal.
      const earlier = this.slot.get().outcome;
      this.slot.set({ value: next, behind, outcome: earlier?.status === "refused" ? earlier : outcome });
    }
    // It may be another window that heard the server's word.
    this.#become(this.slot.get()?.outcome ?? { status: "refused" });
  }

  #become({ status, detail = "" }) {
    Object.assign(this, { status, detail });
    this.onChange();
  }
}
