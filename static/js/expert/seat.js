// One seat. The server's step picks the screen; this adds only what has not reached the server yet.
import { api, ApiError } from "../shared/api.js";
import { byQuestion } from "../shared/by-question.js";
import { secondsUntil } from "../shared/clock.js";
import { announce } from "../shared/dom.js";
import { optionChanges } from "../shared/option-changes.js";
import { kept, patch } from "../shared/patch.js";
import { allTranslated, takeTranslations, translated } from "../shared/wording.js";
import { _ } from "../shared/words.js";
import { decided } from "./agenda.js";
import { inCurrentNames } from "./answers.js";
import { catchBack, onBack } from "./back.js";
import { drawBar, hidePointer, pointTo } from "./bar.js";
import { choosing } from "./choosing.js";
import { overScreen } from "./decisions.js";
import { guardLinks } from "./links.js";
import { News } from "./news.js";
import { above, below } from "./notices.js";
import { Outbox } from "./outbox.js";
import { button } from "./pieces.js";
import { rating } from "./rating.js";
import { askedItems, said, successor } from "./ratings.js";
import { Dissent, Objection } from "./remarks.js";
import { tellSheet } from "./sheet.js";
import { holdingStill } from "./still.js";
import { Slot } from "./storage.js";
import { Suggestion } from "./suggesting.js";
import { ignoreSecondTaps } from "./taps.js";
import { Trust } from "./trust.js";
import { answeredScreen, computingScreen, doorScreen, lobbyScreen } from "./waiting.js";

// Each kind of question adds its own.
const SCREENS = { door: doorScreen, lobby: lobbyScreen, answered: answeredScreen, computing: computingScreen, over: overScreen };
const NOT_ASKING = ["door", "lobby", "computing", "result", "over"];
// Seconds before a round's end from which nothing is held back.
const LAST_MOMENTS = 10;

// A screen's handlers read the seat when they run, so the same markup is the same part.
const byMarkup = (part) => (part instanceof Element ? kept(part.outerHTML, () => part) : part);

export class Seat {
  /** How often the draft has been replaced from outside its form. */
  refilled = 0;
  kinds = { choose: choosing, rate: rating };
  /** By the number of each question that has been decided. */
  dissents = new Map();

  constructor(element, live) {
    Object.assign(this, { element, live, state: live.state });
    takeTranslations(this.state);
    this.drafts = this.questionSlot("draft");
    // The options as they were when the expert took up what they are doing now.
    this.seen = this.questionSlot("seen");
    this.outbox = new Outbox(this.slot("outbox"), live, () => this.draw());
    this.objection = new Objection(this);
    this.suggestion = new Suggestion(this);
    this.trust = new Trust(this);
    this.news = new News(this);
    const { round, view } = this.drafts.get() ?? {};
    // Where they have gone from the server's step: back to the "task", or to one of its forms.
    this.view = this.asking && round === this.state.round.number ? view : null;
    this.#seeOptionsOfNewRound();
    ignoreSecondTaps(element, () => this.place);
    guardLinks(element, live);
    onBack(() => this.#stepOut());
  }

  start() {
    this.draw();
    this.outbox.retrier.run();
    for (const parcel of this.parcels) parcel.send();
    this.#allowDissent();
  }

  #allowDissent() {
    for (const question of decided(this.state).filter(({ number }) => !this.dissents.has(number))) {
      this.dissents.set(question.number, new Dissent(this, question));
      this.dissents.get(question.number).parcel.send();
    }
  }

  get kind() {
    return this.kinds[this.state.question.kind];
  }

  /** All that send something beside answers. */
  get senders() {
    return [this.objection, this.suggestion, ...this.dissents.values(), this.trust];
  }

  get parcels() {
    return this.senders.map(({ parcel }) => parcel);
  }

  /** The answer to the current question that did not count. */
  get missed() {
    return this.outbox.missed.find(({ question }) => question === this.state.question.number);
  }

  slot(name) {
    return new Slot(this.state.meeting.id, this.state.seat.id, name);
  }

  /** Each question has its own, and this is always the current one's. */
  questionSlot(name) {
    return this.slot(() => byQuestion(name, this.state));
  }

  call(method, path, body, query) {
    const { meeting, seat } = this.state;
    return api(method, `/meetings/${meeting.id}${path}?${new URLSearchParams({ ...query, seat: seat.id })}`, body, { seconds: 10 });
  }

  async freshState() {
    if (!(await this.live.refresh())) throw new ApiError("", 0);
  }

  get asking() {
    return !NOT_ASKING.includes(this.state.step);
  }

  get newest() {
    return this.kind.itemwise ? null : this.outbox.newest(this.state);
  }

  get usesTrust() {
    return !this.state.anonymous && !this.kind.itemwise;
  }

  get stuck() {
    return this.live.status === "offline" || Boolean(this.outbox.trouble);
  }

  get unsent() {
    return this.outbox.queue.length > 0 || this.parcels.some((parcel) => parcel.unsent);
  }

  get screen() {
    const { state, view, newest } = this;
    if (!this.asking) return state.step;
    if (this.kind.itemwise) return state.task;
    if (view === "reason" && newest) return view;
    if (view) return view === "task" || view === "reason" || !state.opinion ? state.task : view;
    return newest && !newest.shown ? "answered" : state.step;
  }

  get draft() {
    return inCurrentNames(this.drafts.get(), this.state);
  }

  get begun() {
    return this.kind.begun(this.draft);
  }

  get seenOptions() {
    return inCurrentNames({ among: (this.seen.get() ?? this.state).alternatives }, this.state).among;
  }

  get optionChanges() {
    if (!this.asking) return [];
    const { state } = this;
    const seen = this.seen.get() ?? state;
    const successors = seen.alternatives.map((old) => successor(old, state));
    const reworded = successors.flatMap((name, at) => (name ? _("“%(old)s” now reads “%(name)s”, and is rated afresh.", allTranslated({ old: seen.alternatives[at], name })) : []));
    const rest = { ...seen, alternatives: seen.alternatives.map((old, at) => successors[at] ?? old) };
    // That screen is itself the news of an added option.
    return [...reworded, ...optionChanges(rest, state, this.screen === "new" ? state.unjudged : [])];
  }

  #seeOptions() {
    const { round, alternatives, descriptions } = this.state;
    this.seen.set({ round: round?.number, alternatives, descriptions });
  }

  /** A draft that is carried over was begun with the options of its own round. */
  #seeOptionsOfNewRound() {
    const seen = this.seen.get();
    if (!seen || (seen.round !== this.state.round?.number && !this.begun)) this.#seeOptions();
  }

  saveDraft(fields) {
    this.drafts.merge({ ...fields, round: this.state.round.number, view: this.view });
  }

  /** An update leads the page until its fresh look is over. After that it is folded away below. */
  get updateIsNews() {
    return this.state.step !== "over" && this.state.updates.some(({ pending }) => pending);
  }

  show(view) {
    this.view = view;
    this.#seeOptions();
    this.saveDraft({});
    this.draw();
  }

  /** Back to this round's task, starting from the answer that was given. */
  change() {
    this.#refill(this.newest.answer);
    this.show("task");
  }

  #refill(answer) {
    this.drafts.set(this.kind.draftOf(answer, this.state));
    this.refilled += 1;
  }

  reuse() {
    const { missed } = this;
    const { send, view } = this.kind.reused(missed, this.state);
    if (send) return this.kind.itemwise ? this.sendPiece(send, 0) : this.send(send);
    this.outbox.forgetMissed(missed.question);
    this.#refill(missed.answer);
    this.show(view === "task" && !this.newest ? null : view);
  }

  discardMissed(question) {
    this.outbox.forgetMissed(question);
    this.draw();
    this.element.querySelector("h1").focus();
  }

  send(answer) {
    this.outbox.add(this.state, this.kind.completed(answer, this));
    this.drafts.set(null);
    this.#seeOptions();
    this.view = null;
    this.draw();
  }

  /** It may wait `pause` milliseconds for company, unless the round could be about to close. */
  sendPiece(piece, pause) {
    const { state, outbox } = this;
    outbox.addPiece(state, piece, pause);
    const { answer } = outbox.ratings(state);
    const finishes = piece.ratings && askedItems(state).every((item) => said(answer, "ratings", item) !== undefined);
    if (finishes || (state.round.deadline && secondsUntil(state.round.deadline) <= LAST_MOMENTS)) outbox.release();
    this.draw();
  }

  take(state) {
    const [before, told, heard] = [this.state, this.optionChanges, this.news.items.flatMap(({ keys }) => keys)];
    this.state = state;
    takeTranslations(state);
    if (!this.asking || state.round.number !== before.round?.number) this.view = null;
    this.#seeOptionsOfNewRound();
    this.#allowDissent();
    this.draw();
    const news = this.news.items.find(({ keys }) => keys.some((key) => !heard.includes(key)));
    const changes = this.optionChanges.filter((change) => !told.includes(change));
    if (changes.length) {
      announce(changes.join(" "));
      pointTo(".options-changed", this.kind.itemwise ? _("The items have changed: see how") : _("The options have changed: see how"));
    }
    if (news) pointTo(".for-you", news.title);
    if (state.updates.length > before.updates.length) {
      announce(_("Update from the moderator: %(text)s", allTranslated(state.updates.at(-1))));
      pointTo(".update", _("New update from the moderator: read it"));
    }
    this.reconnected();
  }

  reconnected() {
    for (const { retrier } of [this.outbox, ...this.parcels]) retrier.hurry();
  }

  draw() {
    if (this.live.ended) return;
    const { element, screen, state } = this;
    const place = `${screen} ${state.question.number} ${state.round?.number}`;
    const moved = place !== this.place;
    const back = this.#wayBack();
    if (back) catchBack();
    const parts = [above(this), back && button(".quiet.small.back", back.label, back.go), (SCREENS[screen] ?? this.kind.screens[screen])(this), below(this)];
    if (moved) element.replaceChildren();
    holdingStill(element, () => patch(element, parts.flat(Infinity).filter(Boolean).map(byMarkup)));
    drawBar(this);
    for (const remark of [this.objection, this.suggestion]) remark.redraw();
    const heading = element.querySelector("h1");
    document.title = `${heading.textContent} · ${translated(state.meeting.title)}`;
    if (!moved) return;
    this.place = place;
    element.dataset.screen = screen;
    hidePointer();
    scrollTo(0, 0);
    if (!tellSheet(heading.textContent)) heading.focus({ preventScroll: true });
  }

  #wayBack() {
    if (!this.view) return null;
    if (!this.newest) return this.screen !== this.state.step && { label: _("Back"), go: () => this.show(null) };
    if (![this.state.task, "reason"].includes(this.screen)) return { label: _("Back"), go: () => this.show("task") };
    const go = () => {
      this.drafts.set(null);
      this.show(null);
    };
    return { label: _("Back, and keep the answer I gave"), go };
  }

  #stepOut() {
    const back = !this.live.ended && this.#wayBack();
    if (back) back.go();
    return Boolean(back);
  }
}
