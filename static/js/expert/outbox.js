// Answers on their way to the server. One leaves here only on the server's word.
//
// They go strictly in order, each under its own id. So a copy that the network delays has either
// been counted already, and changes nothing, or is still holding back the newer answer.
// Each names its question. They share one queue, so that none is stranded when the meeting moves on.
import { ApiError } from "../shared/api.js";
import { inCurrentNames } from "./answers.js";
import { refused, Retrier } from "./retry.js";
import { randomId } from "./storage.js";

const sorted = (_key, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
// The server may add `among` and `implied` to an answer.
const said = (answer, state) => JSON.stringify({ ...inCurrentNames(answer, state), among: undefined, implied: undefined }, sorted);

export class Outbox {
  /** The slot holds `queue`, the `last` answer saved, and those `missed`: at most one for a question. */
  constructor(slot, live, onChange) {
    Object.assign(this, { slot, live, onChange });
    this.retrier = new Retrier((again) => this.#flush(again), (error) => {
      this.trouble = error;
      onChange();
    });
    slot.watch(() => {
      onChange();
      // Its own window sends it. This one takes over in case that is closed first.
      setTimeout(() => this.retrier.run(), 3000);
    });
  }

  get queue() {
    return this.slot.get()?.queue ?? [];
  }

  /** Each is an entry of the queue with `why` ("closed", "overtaken" or "refused") and `detail`. */
  get missed() {
    // An earlier release left a single one, which names no question, since a meeting had only one.
    return [this.slot.get()?.missed ?? []].flat().map((missed) => ({ question: 1, ...missed }));
  }

  #missedApartFrom(question, ...more) {
    const missed = [...this.missed.filter((each) => each.question !== question), ...more];
    return missed.length ? missed : null;
  }

  /** This round's newest answer, and whether the server has it. */
  newest(state) {
    const here = (entry) => entry?.round === state.round?.number && !state.round?.voided;
    const [unsent, last] = [this.queue.at(-1), this.slot.get()?.last];
    if (unsent && here(unsent)) return { answer: unsent.answer, saved: false };
    // The acknowledgement comes a moment before the state that shows it.
    if (last && !last.shown) {
      if (here(last) && state.answer_revision <= last.after) return { answer: last.answer, saved: true };
      // From here on only the server's word counts, which a restored backup can take back.
      this.slot.merge({ last: { ...last, shown: true } });
    }
    return state.answer && { answer: state.answer, saved: true, shown: true };
  }

  /** `joined(older, newer)` makes one answer of this and one of the same round that has not set out yet. */
  add(state, answer, joined) {
    const [question, round, queue] = [state.question.number, state.round.number, this.queue];
    const older = queue.at(-1)?.round === round && !queue.at(-1).begun && queue.pop();
    const entry = { id: randomId(), question, round, alternatives: state.alternatives, answer: older ? joined(older.answer, answer) : answer, after: state.answer_revision };
    this.slot.merge({ queue: [...queue, entry], missed: this.#missedApartFrom(question) });
    this.fresh = entry.id;
    this.retrier.run();
  }

  forgetMissed(question) {
    this.slot.merge({ missed: this.#missedApartFrom(question) });
  }

  async #flush(again) {
    for (let entry; !this.live.ended && (entry = this.queue[0]); ) {
      const current = !again && entry.id === this.fresh && this.live.status === "live";
      if (!current && !(await this.live.refresh())) throw new ApiError("", 0);
      if (this.queue[0]?.id === entry.id) await this.#send(entry);
    }
    this.trouble = null;
    this.onChange();
  }

  async #send(entry) {
    if (this.#overtaken(entry)) return this.#settle(entry, { why: "overtaken" });
    this.slot.merge({ queue: [{ ...entry, begun: true }, ...this.queue.slice(1)] });
    try {
      await this.live.save(entry.id, entry.round, entry.answer);
      this.#settle(entry);
    } catch (error) {
      if (!refused(error)) throw error;
      this.#settle(entry, { why: error.status === 409 ? "closed" : "refused", detail: error.message });
    }
  }

  /** Another device, or the moderator, has answered for this seat since. That may be the newer. */
  #overtaken(entry) {
    const { state } = this.live;
    const { round, answer, answer_revision: revision } = state;
    const ours = [this.slot.get().last, ...this.queue].some((own) => own && said(own.answer, state) === said(answer, state));
    return round?.number === entry.round && revision > entry.after && !ours;
  }

  #settle(entry, failure) {
    if (this.queue[0]?.id !== entry.id) return; // Another window was quicker.
    const queue = this.queue.slice(1);
    const { question = 1 } = entry;
    const superseded = queue.some((later) => later.question === question);
    const missed = this.#missedApartFrom(question, ...(superseded ? [] : [{ ...entry, ...failure }]));
    this.slot.merge(failure ? { queue, missed } : { queue, last: entry });
    this.trouble = null;
    this.onChange();
  }
}
