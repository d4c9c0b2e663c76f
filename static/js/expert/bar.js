// The bar that stays in view: the round, the time left, and the truth about saving.
import { closing, farOff, secondsUntil } from "../shared/clock.js";
import { announce } from "../shared/dom.js";
import { _, ngettext } from "../shared/words.js";

const [round, clock, status, news, drill] = ["round", "countdown", "status", "news", "drill"].map((id) => document.getElementById(id));
const LAST_CALL = 30;
let deadline = null;
let called = null;

const write = (element, text) => element.textContent === text || (element.textContent = text);

function tick() {
  const left = deadline ? secondsUntil(deadline) : Infinity;
  write(clock, !deadline || farOff(deadline) ? "" : left ? closing(deadline) : _("closing"));
  clock.classList.toggle("soon", left <= LAST_CALL);
  if (left && left <= LAST_CALL && called !== deadline) {
    called = deadline;
    announce(ngettext("%(count)s second left in this round.", "%(count)s seconds left in this round.", left));
  }
}

function saving(seat) {
  const offline = seat.live.status === "offline";
  if (seat.outbox.queue.length) {
    if (offline) return ["warn", _("Offline: not saved")];
    return seat.stuck ? ["warn", _("Not saved: retrying")] : ["busy", _("Saving…")];
  }
  if (offline) return ["warn", _("Offline: reconnecting")];
  if (!seat.live.status) return ["busy", _("Connecting…")];
  if (seat.kind.itemwise) return ["good", seat.asking && seat.state.answer ? _("Saved") : _("Connected")];
  if (seat.view && seat.newest) return ["busy", _("Change not sent yet")];
  if (seat.screen === "answered") return ["good", _("Saved")];
  if (seat.asking && seat.newest) return ["good", _("Earlier answer saved")];
  return seat.asking ? ["busy", _("Not sent yet")] : ["good", _("Connected")];
}

export function drawBar(seat) {
  const { round: current, meeting, step } = seat.state;
  write(round, step === "over" ? _("Meeting over") : current ? _("Round %(number)s", { number: current.ordinal }) : _("Waiting"));
  deadline = seat.asking ? current.deadline : null;
  tick();
  const [tone, words] = saving(seat);
  status.dataset.tone = tone;
  write(status, words);
  drill.hidden = !meeting.drill;
}

export function showOffline() {
  status.dataset.tone = "warn";
  write(status, _("Offline: reconnecting"));
}

/** News never moves the page, so someone who has scrolled past its place is pointed to it. */
export function pointTo(selector, label) {
  const notice = () => document.querySelector(selector);
  if (!notice() || notice().getBoundingClientRect().top > news.parentElement.offsetHeight) return;
  // Following the pointer to other news shows this too.
  if (!news.hidden && selector === ".options-changed") return;
  write(news, label);
  news.hidden = false;
  news.onclick = () => {
    hidePointer();
    scrollTo(0, 0);
    notice()?.focus();
  };
}

export function hidePointer() {
  news.hidden = true;
}

export function startBar() {
  setInterval(tick, 250);
  addEventListener("scroll", () => scrollY === 0 && hidePointer(), { passive: true });
}
