// One seat. The server's step picks the screen; this adds only what has not reached the server yet.
import { api, ApiError } from "../shared/api.js";
import { byQuestion } from "../shared/by-question.js";
import { announce } from "../shared/dom.js";
import { optionChanges } from "../shared/option-changes.js";
import { pairKey } from "../shared/pairs-control.js";
import { kept, patch } from "../shared/patch.js";
import { _ } from "../shared/words.js";
import { adviceScreen, holdScreen, noAdviceScreen } from "./advice.js";
import { inCurrentNames } from "./answers.js";
import { editScreen, firstScreen, focusScreen, newScreen, reasonScreen, reviewScreen } from "./asking.js";
import { catchBack, onBack } from "./back.js";
import { drawBar, hidePointer, pointTo } from "./bar.js";
import { guardLinks } from "./links.js";
import { restated, workedOut } from "./moves.js";
import { above, below } from "./notices.js";
import { Outbox } from "./outbox.js";
import { button } from "./pieces.js";
import { Dissent, Objection } from "./remarks.js";
import { overScreen, resultScreen } from "./result.js";
import { tellSheet } from "./sheet.js";
import { holdingStill } from "./still.js";
import { Slot } from "./storage.js";
import { ignoreSecondTaps } from "./taps.js";
import { Trust } from "./trust.js";
import { answeredScreen, computingScreen, doorScreen, lobbyScreen } from "./waiting.js";

const SCREENS = {
  door: doorScreen,
  lobby: lobbyScreen,
  first: firstScreen,
  advice: adviceScreen,
  "no-advice": noAdviceScreen,
  focus: focusScreen,
  review: reviewScreen,
  new: newScreen,
  answered: answeredScreen,
  computing: computingScreen,
  result: resultScreen,
  over: overScreen,
  edit: editScreen,
  hold: holdScreen,
  reason: reasonScreen,
};
const NOT_ASKING = ["door", "lobby", "computing", "result", "over"];

// A screen's handlers read the seat when they run, so the same markup is the same part.
const byMarkup = (part) => (part instanceof Element ? kept(part.outerHTML, () => part) : part);

export class Seat {
  /** How often the draft has been replaced from outside its form. */
  refilled = 0;

  constructor(element, live) {
    Object.assign(this, { element, live, state: live.state });
    this.drafts = this.questionSlot("draft");
    // The options as they were when the expert took up what they are doing now.
    this.seen = this.questionSlot("seen");
    this.outbox = new Outbox(this.slot("outbox"), live, () => this.draw());
    this.objection = new Objection(this);
    this.dissent = new Dissent(this);
    this.trust = new Trust(this);
    this.parcels = [this.objection, this.dissent, this.trust].map(({ parcel }) => parcel);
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
    return this.outbox.newest(this.state);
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
    if (view === "reason" && newest) return view;
    if (view) return view === "task" || view === "reason" || !state.opinion ? state.task : view;
    return newest && !newest.shown ? "answered" : state.step;
  }

  get draft() {
    return inCurrentNames(this.drafts.get(), this.state);
  }

  get begun() {
    const { ranking, pairs, focus, new: added, reason } = this.draft;
    return [ranking, pairs, focus, added, reason].some((part) => part?.length);
  }

  get seenOptions() {
    return inCurrentNames({ among: (this.seen.get() ?? this.state).alternatives }, this.state).among;
  }

  get optionChanges() {
    if (!this.asking) return [];
    // That screen is itself the news of an added option.
    return optionChanges(this.seen.get() ?? this.state, this.state, this.screen === "new" ? this.state.unjudged : []);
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
    const { ranking, among, reason } = answer;
    const own = workedOut(answer, this.state) ? undefined : answer.pairs;
    const pairs = new Map([...(own ?? []), ...(answer.new ?? [])].map((pair) => [pairKey(pair), pair]));
    this.drafts.set({ mode: own ? "pairs" : "ranking", ranking, among, pairs: [...pairs.values()], focus: own, new: answer.new, reason });
    this.refilled += 1;
  }

  /** A share of advice means nothing in another round, nor any answer in another question. */
  canReuse({ question, round, answer }) {
    if (question !== this.state.question.number) return false;
    return answer.follow === undefined || (this.asking && round === this.state.round.number);
  }

  /** Into a form, and not straight to the server: this round may judge it differently. */
  reuse() {
    const { round, answer } = this.outbox.missed;
    const { task, round: current } = this.state;
    const opinion = answer.ranking || (answer.pairs && task !== "focus");
    if (answer.abstain || (round === current.number && !answer.ranking && !answer.pairs)) return this.send(answer);
    const unjudged = { review: restated, "no-advice": () => ({ hold: true }) }[task];
    if (answer.hold && unjudged) return this.send({ ...answer, hold: undefined, ...unjudged(this.state) });
    this.outbox.forgetMissed();
    this.#refill(answer);
    this.show(opinion ? "edit" : answer.hold && task === "advice" ? "hold" : this.newest && "task");
  }

  discardMissed() {
    this.outbox.forgetMissed();
    this.draw();
    this.element.querySelector("h1").focus();
  }

  send(answer) {
    this.outbox.add(this.state, this.#withNewPairs(answer));
    this.drafts.set(null);
    this.#seeOptions();
    this.view = null;
    this.draw();
  }

  /** An answer that changes only part of an opinion keeps what was said about an added option. */
  #withNewPairs(answer) {
    if (answer.new || answer.ranking || answer.abstain || !this.state.opinion) return answer;
    const said = new Set((answer.pairs ?? []).map(pairKey));
    const earlier = (inCurrentNames(this.newest?.answer, this.state).new ?? []).filter((pair) => !said.has(pairKey(pair)));
    return earlier.length ? { ...answer, new: earlier } : answer;
  }

  take(state) {
    const [before, told] = [this.state, this.optionChanges];
    this.state = state;
    if (!this.asking || state.round.number !== before.round?.number) this.view = null;
    this.#seeOptionsOfNewRound();
    this.draw();
    const changes = this.optionChanges.filter((change) => !told.includes(change));
    if (changes.length) {
      announce(changes.join(" "));
      pointTo(".options-changed", _("The options have changed: see how"));
    }
    if (state.updates.length > before.updates.length) {
      announce(_("Update from the moderator: %(text)s", state.updates.at(-1)));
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
    const place = `${screen} ${state.round?.number}`;
    const moved = place !== this.place;
    const back = this.#wayBack();
    if (back) catchBack();
    const parts = [above(this), back && button(".quiet.small.back", back.label, back.go), SCREENS[screen](this), below(this)];
    if (moved) element.replaceChildren();
    holdingStill(element, () => patch(element, parts.flat(Infinity).filter(Boolean).map(byMarkup)));
    drawBar(this);
    const heading = element.querySelector("h1");
    document.title = `${heading.textContent} · ${state.meeting.title}`;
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
