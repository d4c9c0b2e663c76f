// Something beside an answer that must arrive: trust, an objection or dissent.
import { refused, Retrier } from "./retry.js";

export class Parcel {
  /** "idle", "sending", "waiting" (not delivered; it is retried), "delivered" or "refused". */
  status = "idle";

  /** The slot holds the `value`, then its `outcome`. `deliver(value)` must be safe to repeat. */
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

  /** Without a value, it takes up what an earlier visit left unsent. */
  send(value = this.unsent) {
    if (!value) return;
    this.slot.set({ value });
    this.#become({ status: "sending" });
    this.retrier.run();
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
      if (JSON.stringify(this.unsent) === JSON.stringify(value)) this.slot.set({ outcome });
    }
    // It may be another window that heard the server's word.
    this.#become(this.slot.get()?.outcome ?? { status: "refused" });
  }

  #become({ status, detail = "" }) {
    Object.assign(this, { status, detail });
    this.onChange();
  }
}
