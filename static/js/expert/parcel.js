// Something beside an answer that must arrive: trust, an objection or dissent.
import { refused, Retrier } from "./retry.js";

export class Parcel {
  /** "idle", "sending", "waiting" (not delivered; it is retried), "delivered" or "refused". */
  status = "idle";

  /** `deliver(value)` must be safe to repeat. */
  constructor(slot, deliver, onChange) {
    Object.assign(this, { slot, deliver, onChange });
    this.retrier = new Retrier(() => this.#attempt(), (error) => this.#become("waiting", error));
  }

  get unsent() {
    return this.slot.get();
  }

  /** Without a value, it takes up what an earlier visit left unsent. */
  send(value = this.unsent) {
    if (value === null) return;
    this.slot.set(value);
    this.#become("sending");
    this.retrier.run();
  }

  async #attempt() {
    const value = this.unsent;
    let refusal;
    try {
      if (value !== null) await this.deliver(value);
    } catch (error) {
      if (!refused(error)) throw error;
      refusal = error;
    }
    if (this.unsent !== null && JSON.stringify(this.unsent) !== JSON.stringify(value)) return this.#attempt();
    this.slot.set(null);
    this.#become(refusal ? "refused" : "delivered", refusal);
  }

  #become(status, error) {
    Object.assign(this, { status, detail: error?.status ? error.message : "" });
    this.onChange();
  }
}
