// Answers on their way to the server. One leaves here only on the server's word.
//
// They go strictly in order, each under its own id. So a copy that the network delays has either
// been counted already, and changes nothing, or is still holding back the newer answer.
// Each names its question. They share one queue, so that none is stranded when the meeting moves on.
import { ApiError } from "../shared/api.js";
import { inCurrentNames } from "./answers.js";
import { itemsIn, joined, news, only, reworded, said as saidOf } from "./ratings.js";
import { refused, Retrier } from "./retry.js";
import { randomId } from "./storage.js";

const sorted = (_key, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
// The server may add `among` and `implied` to an answer.
const said = (answer, state) => JSON.stringify({ ...inCurrentNames(answer, state), among: undefined, implied: undefined }, sorted);

// Milliseconds for which the state that shows a saved piece is awaited, before it is fetched.
const STATE_DUE = 3000;

export class Outbox {
  /** The piece that waits for more to join it: its `id`, when it is `due`, and the `timer` for that. */
  #gathering = null;
  /** Pieces that the server has acknowledged, and that the state may not show yet. */
  #acknowledged = [];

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
    document.addEventListener("visibilitychange", () => this.release());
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

  /** Of an answer in pieces: all that was said in this round, what of it is `saved`, and the items that are `unsaved`. */
  ratings(state) {
    const here = (entries) => entries.filter(({ round }) => round === state.round.number).map(({ answer }) => reworded(answer, state));
    if (!itemsIn(news(joined(...here(this.#acknowledged)), state.answer)).length) this.#acknowledged = [];
    const [saved, waiting] = [joined(state.answer, ...here(this.#acknowledged)), joined(...here(this.queue))];
    return { answer: joined(saved, waiting), saved, unsaved: itemsIn(waiting) };
  }

  add(state, answer) {
    this.#enqueue(state, () => ({ alternatives: state.alternatives, answer, after: state.answer_revision }));
    this.forgetMissed(state.question.number);
    this.retrier.run();
  }

  /** It sets out within `pause` milliseconds, with any that have joined it. `over` is what it was said in place of. */
  addPiece(state, piece, pause) {
    const over = only(this.ratings(state).answer, (field, item) => saidOf(piece, field, item) !== undefined);
    this.#enqueue(state, (older = { answer: {} }) => ({
      answer: joined(reworded(older.answer, state), piece),
      over: joined(only(over, (field, item) => saidOf(older.answer, field, item) === undefined), older.over),
    }));
    const missed = this.missed.find(({ question }) => question === state.question.number);
    if (missed) {
      const answer = only(reworded(missed.answer, state), (field, item) => saidOf(piece, field, item) === undefined);
      this.slot.merge({ missed: this.#missedApartFrom(missed.question, ...(itemsIn(answer).length ? [{ ...missed, answer }] : [])) });
    }
    const due = Math.min(this.#gathering?.due ?? Infinity, performance.now() + pause);
    clearTimeout(this.#gathering?.timer);
    this.#gathering = { id: this.fresh, due, timer: setTimeout(() => this.release(), due - performance.now()) };
  }

  /** Waits no longer for more to join a piece. */
  release() {
    if (!this.#gathering) return;
    clearTimeout(this.#gathering.timer);
    this.#gathering = null;
    this.retrier.run();
  }

  /** `fields(older)` takes the place of an entry of the same round that has not set out yet. */
  #enqueue(state, fields) {
    const [question, round, queue] = [state.question.number, state.round.number, this.queue];
    const older = queue.at(-1)?.round === round && !queue.at(-1).begun ? queue.pop() : undefined;
    this.fresh = randomId();
    this.slot.merge({ queue: [...queue, { id: this.fresh, question, round, ...fields(older) }] });
  }

  forgetMissed(question) {
    this.slot.merge({ missed: this.#missedApartFrom(question) });
  }

  async #flush(again) {
    for (let entry; !this.live.ended && (entry = this.queue[0]) && entry.id !== this.#gathering?.id; ) {
      const current = !again && entry.id === this.fresh && this.live.current;
      if (!current && !(await this.live.refresh())) throw new ApiError("", 0);
      if (this.queue[0]?.id === entry.id) await this.#send(entry);
    }
    this.trouble = null;
    this.onChange();
  }

  async #send(entry) {
    if (entry.over) entry = this.#uncontested(entry);
    if (!entry) return;
    if (!entry.over && this.#overtaken(entry)) return this.#settle(entry, { why: "overtaken" });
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

  /** The same for a piece, item by item. What is contested is set aside, and the rest, if any, is given. */
  #uncontested(entry) {
    const { state } = this.live;
    if (state.round?.number !== entry.round) return entry;
    const piece = reworded(entry.answer, state);
    const theirs = news(news(this.ratings(state).saved, reworded(entry.over, state)), piece);
    const [contested, rest] = [true, false].map((wanted) => only(piece, (field, item) => (saidOf(theirs, field, item) !== undefined) === wanted));
    if (!itemsIn(contested).length) return entry;
    const left = itemsIn(rest).length ? [{ ...entry, answer: rest }] : [];
    this.slot.merge({ queue: [...left, ...this.queue.slice(1)], missed: this.#missedWith({ ...entry, answer: contested, why: "overtaken" }) });
    return left[0];
  }

  /** A piece that did not count joins those before it. */
  #missedWith(entry) {
    const earlier = this.missed.find(({ question }) => question === entry.question);
    return this.#missedApartFrom(entry.question, { ...entry, answer: joined(earlier?.answer, entry.answer) });
  }

  #settlePiece(entry, queue, failure) {
    if (failure) return this.slot.merge({ queue, missed: this.#missedWith({ ...entry, ...failure }) });
    this.slot.merge({ queue });
    this.#acknowledged.push(entry);
    const confirm = async () => {
      if (!this.#acknowledged.includes(entry) || this.live.ended) return;
      if (!(await this.live.refresh())) return setTimeout(confirm, STATE_DUE);
      this.#acknowledged = this.#acknowledged.slice(this.#acknowledged.indexOf(entry) + 1);
      this.onChange();
    };
    setTimeout(confirm, STATE_DUE);
  }

  #settle(entry, failure) {
    if (this.queue[0]?.id !== entry.id) return; // Another window was quicker.
    const queue = this.queue.slice(1);
    const { question = 1 } = entry;
    const superseded = queue.some((later) => later.question === question);
    const missed = this.#missedApartFrom(question, ...(superseded ? [] : [{ ...entry, ...failure }]));
    if (entry.over) this.#settlePiece(entry, queue, failure);
    else this.slot.merge(failure ? { queue, missed } : { queue, last: entry });
    this.trouble = null;
    this.onChange();
  }
}
