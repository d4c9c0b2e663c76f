// A meeting's state, kept current by socket, or by polling for as long as there is no socket.
import { api, ApiError } from "./api.js";
import { setServerTime } from "./clock.js";

const POLL = 2500;
const SILENCE = 35000; // Over two of the server's heartbeats.
const ACKNOWLEDGEMENT = 5000;

/**
 * Handlers: `onState(state)`; `onStatus("live" | "polling" | "offline")`;
 * `onProblems(["database", "broker"])`; `onGone()`, once the caller has no right to the meeting;
 * `onOtherSeat(state)`, once this browser holds another seat. Nothing follows either of those two.
 */
export class Live {
  constructor(meeting, role, handlers) {
    Object.assign(this, { meeting, role, handlers, state: null, status: null, failures: 0 });
    this.waiting = new Map();
    const wake = () => document.hidden || this.#wake();
    addEventListener("online", wake);
    addEventListener("offline", () => this.#drop());
    document.addEventListener("visibilitychange", wake);
    this.#connect();
    this.#pollIn(1000);
  }

  /** Resolves once the server has stored the answer; otherwise throws an ApiError. */
  async save(id, round, answer) {
    const reply = this.status === "live" && (await this.#ask({ type: "answer", id, round, answer }));
    if (reply?.type === "error") throw new ApiError(reply.detail, reply.status);
    if (reply) return;
    // The id makes this safe even if the socket's copy did arrive.
    const path = `/meetings/${this.meeting}/rounds/${round}/answer?id=${encodeURIComponent(id)}&seat=${this.state.seat.id}`;
    await api("PUT", path, answer, { seconds: 15 });
    await this.refresh();
  }

  /** Whether the server was reached. */
  async refresh() {
    try {
      this.#take(await api("GET", `/meetings/${this.meeting}/state?as=${this.role}`));
      if (this.status !== "live") this.#report("polling");
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 404) this.#end(() => this.handlers.onGone?.());
      else if (error.status === 503) this.handlers.onProblems?.(["database"]);
      // With no way to the server, a socket that looks open is not to be believed.
      else if (error.status === 0 && this.status === "live") this.#drop();
      if (this.status !== "live") this.#report("offline");
      return false;
    }
  }

  #ask(message) {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.#drop(), ACKNOWLEDGEMENT);
      this.waiting.set(message.id, (reply) => {
        clearTimeout(timer);
        this.waiting.delete(message.id);
        resolve(reply);
      });
      this.socket.send(JSON.stringify(message));
    });
  }

  #connect() {
    clearTimeout(this.retry);
    if (this.ended || this.socket) return;
    const origin = location.origin.replace(/^http/, "ws");
    this.socket = new WebSocket(`${origin}/ws/meetings/${this.meeting}?as=${this.role}`);
    this.socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.socket.onclose = () => this.#drop();
    this.#expectWithin(10000);
  }

  #expectWithin(milliseconds) {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.#drop(), milliseconds);
  }

  #receive(message) {
    this.#expectWithin(SILENCE);
    if (message.type === "state") {
      this.failures = 0;
      this.#take(message.state);
      this.#report("live");
    } else if (message.type === "heartbeat") {
      setServerTime(message.now);
      this.handlers.onProblems?.(message.problems);
      if (message.revision > this.state?.revision) this.refresh();
    } else {
      this.waiting.get(message.id)?.(message);
    }
  }

  #drop() {
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
    clearTimeout(this.watchdog);
    for (const give of this.waiting.values()) give(null);
    if (this.ended) return;
    if (this.status === "live") this.#report(navigator.onLine ? "polling" : "offline");
    // At random, so that a whole hall does not come back in the same instant.
    const pause = Math.min(20000, 1000 * 2 ** this.failures++) * (0.25 + Math.random());
    this.retry = setTimeout(() => this.#connect(), pause);
    this.#pollIn(Math.random() * 1000);
  }

  /** A phone that slept may hold a socket that is long dead. */
  #wake() {
    this.#connect();
    this.refresh();
  }

  #pollIn(milliseconds) {
    clearTimeout(this.poller);
    this.poller = setTimeout(async () => {
      if (this.ended || this.status === "live") return;
      await this.refresh();
      this.#pollIn(POLL);
    }, milliseconds);
  }

  #take(state) {
    if (this.ended) return;
    if (this.state && state.seat?.id !== this.state.seat?.id) return this.#end(() => this.handlers.onOtherSeat(state));
    if (state.revision < this.state?.revision) return;
    if (JSON.stringify(state) === JSON.stringify(this.state)) return;
    this.state = state;
    this.handlers.onState(state);
  }

  #report(status) {
    if (this.ended || status === this.status) return;
    this.status = status;
    this.handlers.onStatus?.(status);
  }

  #end(tell) {
    if (this.ended) return;
    this.ended = true;
    this.#drop();
    tell();
  }
}
