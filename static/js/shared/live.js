// A meeting's state, kept current by socket, or by polling for as long as there is no socket.
import { api, ApiError } from "./api.js";
import { setServerTime, sleep } from "./clock.js";

const POLL = 2500;
// After news, a seat's next poll sets out sooner. The server keeps it until there is more.
const POLL_AFTER_NEWS = 500;
const HELD_SECONDS = 35;
const LONGEST_PAUSE = 20000;
const SILENCE = 35000; // Over two of the server's heartbeats.
const HANDSHAKE = 10000;
const ACKNOWLEDGEMENT = 5000;

// So that a whole hall never does anything in the same instant.
const about = (milliseconds) => milliseconds * (0.5 + Math.random());

/**
 * Handlers: `onState(state)`; `onStatus("live" | "polling" | "offline")`;
 * `onProblems(["database", "broker"])`; `onGone()`, once the caller has no right to the meeting;
 * `onOtherSeat(state)`, once this browser holds another seat. Nothing follows either of those two.
 * States are worded in the page's language, unless another `language` stands among the handlers.
 */
export class Live {
  constructor(meeting, role, handlers) {
    Object.assign(this, { meeting, role, handlers, state: null, status: null, failures: 0, failedPolls: 0 });
    this.asker = `as=${role}&language=${handlers.language ?? document.documentElement.lang}`;
    this.waiting = new Map();
    this.watching = new Set();
    const wake = () => {
      this.held?.abort();
      if (!document.hidden) this.#wake();
    };
    addEventListener("online", wake);
    addEventListener("offline", () => {
      this.held?.abort();
      this.#drop();
      this.#report("offline");
    });
    document.addEventListener("visibilitychange", wake);
    this.#connect();
    this.#pollIn(1000 + about(1000));
  }

  /** Whether changes reach `state` by themselves, as far as is known. */
  get current() {
    return this.status === "live" || (this.status === "polling" && this.listening);
  }

  /** Resolves once the server has stored the answer; otherwise throws an ApiError. */
  async save(id, round, answer) {
    await this.#send({ type: "answer", id, round, answer }, `/rounds/${round}/answer?id=${encodeURIComponent(id)}&`, answer);
    if (!this.current) await this.refresh();
  }

  /** The same for all of a seat's trust. It gives whether `state` has caught up with that. */
  async trust(id, trust) {
    await this.#send({ type: "trust", id, trust }, "/trust?", trust);
    return this.#confirm((state) => Object.keys({ ...state.trust, ...trust }).every((seat) => state.trust[seat] === trust[seat]));
  }

  /** By socket, or else by HTTP, which is safe even if the socket's copy did arrive. */
  async #send(message, path, body) {
    const { socket } = this;
    const asked = this.status === "live" ? this.#ask(message) : null;
    const reply = await Promise.race([asked, sleep(asked ? ACKNOWLEDGEMENT : 0)]);
    if (reply?.type === "error") throw new ApiError(reply.detail, reply.status);
    if (reply) return;
    let busy = false;
    try {
      await api("PUT", `/meetings/${this.meeting}${path}seat=${this.state.seat.id}`, body, { seconds: 15 });
    } catch (error) {
      busy = error.reply.busy;
      throw error;
    } finally {
      // A slow server is slow both ways, and must not lose its sockets for it. A dead socket is slow alone.
      if (asked && !busy && this.socket === socket && this.waiting.has(message.id)) this.#drop();
    }
  }

  /** Whether the server was reached. */
  refresh() {
    return this.#fetch("");
  }

  /** After a write: resolves once a state has come that `shows` it, or else once a fresh one is fetched. */
  async #confirm(shows) {
    let watch;
    const shown = new Promise((resolve) => this.watching.add((watch = () => shows(this.state) && resolve(true))));
    watch();
    const came = await Promise.race([shown, sleep(this.current ? ACKNOWLEDGEMENT : 0)]);
    this.watching.delete(watch);
    return came || this.refresh();
  }

  async #fetch(query, options) {
    try {
      this.#take(await api("GET", `/meetings/${this.meeting}/state?${this.asker}${query}`, undefined, options));
      if (this.status !== "live") this.#report("polling");
      this.failedPolls = 0;
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.failedPolls += 1;
      this.askedToPause = error.pause;
      if (error.status === 404) this.#end(() => this.handlers.onGone?.());
      // Neither a busy server, nor a proxy that cuts long requests short, means that this page is offline.
      else if (error.reply.busy || query) return false;
      else if (error.status === 503) this.handlers.onProblems?.(["database"]);
      // With no way to the server, a socket that looks open is not to be believed.
      else if (error.status === 0 && this.status === "live") this.#drop();
      if (this.status !== "live") this.#report("offline");
      return false;
    }
  }

  #ask(message) {
    return new Promise((resolve) => {
      this.waiting.set(message.id, (reply) => {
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
    this.socket = new WebSocket(`${origin}/ws/meetings/${this.meeting}?${this.asker}`);
    this.socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.socket.onclose = () => this.#drop();
    // Once it is open, a first state that is late is the server's load. Another socket would add to that.
    this.socket.onopen = () => {
      this.opened = true;
      this.#expectWithin(SILENCE);
    };
    this.#expectWithin(Math.min(SILENCE, HANDSHAKE * (1 + this.failures)));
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
      this.held?.abort();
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
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
    clearTimeout(this.watchdog);
    for (const give of this.waiting.values()) give(null);
    if (this.ended) return;
    if (this.status === "live") this.#report(navigator.onLine ? "polling" : "offline");
    // Where none has ever opened, the network most likely blocks them.
    const pause = Math.min(LONGEST_PAUSE * (this.opened ? 1 : 6), 1000 * 2 ** this.failures++) * (0.25 + Math.random());
    this.retry = setTimeout(() => this.#connect(), pause);
    if (this.failures === 1) this.#pollIn(this.state ? Math.random() * 1000 : 0);
  }

  /** A phone that slept may hold a socket that is long dead. */
  #wake() {
    this.#connect();
    this.refresh();
  }

  #pollIn(milliseconds) {
    clearTimeout(this.poller);
    this.poller = setTimeout(() => this.#poll(), milliseconds);
  }

  async #poll() {
    if (this.ended || this.status === "live" || this.polling) return;
    // A browser has few connections to a server, so a page that is out of sight holds none.
    this.listening = this.role === "seat" && this.status === "polling" && !this.failedPolls && !document.hidden;
    const [before, started, first] = [this.state, performance.now(), !this.status];
    this.polling = true;
    this.held = new AbortController();
    const asking = this.listening ? this.#fetch(`&after=${before.revision}`, { seconds: HELD_SECONDS, waiting: this.held }) : this.refresh();
    const reached = await asking.finally(() => (this.polling = false));
    const news = this.role === "seat" && !document.hidden && (first || this.state !== before || performance.now() - started > POLL);
    this.listening = reached && news;
    const backingOff = Math.min(LONGEST_PAUSE / 2, POLL_AFTER_NEWS * 2 ** this.failedPolls);
    this.#pollIn(reached ? about(news ? POLL_AFTER_NEWS : POLL) : this.askedToPause + about(backingOff));
  }

  #take(state) {
    if (this.ended) return;
    if (this.state && state.seat?.id !== this.state.seat?.id) return this.#end(() => this.handlers.onOtherSeat(state));
    if (state.revision < this.state?.revision) return;
    if (JSON.stringify(state) === JSON.stringify(this.state)) return;
    this.state = state;
    this.handlers.onState(state);
    for (const watch of this.watching) watch();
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
