// Saying what came of an action, where the moderator is looking.
import { ApiError } from "../shared/api.js";
import { copyText } from "../shared/clipboard.js";
import { fill, h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { press } from "./hold.js";
import { now, onConnection } from "./meeting.js";
import { button } from "./parts.js";

const SHOWN_FOR = 7000;
let timer;

/** An open dialog hides the rest of the page from screen readers, so it has places of its own. */
const place = (role) =>
  document.querySelector(`dialog[open] .said[role=${role}]`) ??
  document.querySelector(`#said [role=${role}]`);

export function tell(text) {
  for (const old of document.querySelectorAll(".said[role=status]")) fill(old);
  const status = fill(place("status"), h("p.notice.good", text));
  clearTimeout(timer);
  timer = setTimeout(() => fill(status), SHOWN_FOR);
}

/** It stays until it is dismissed. */
export function warn(text, follow) {
  const dismiss = (then) => () => {
    notice.parentElement.closest("dialog, body").querySelector("[tabindex]").focus({ preventScroll: true });
    notice.remove();
    then?.();
  };
  const notice = h(".notice.danger.row", h("p", text),
    follow && button(_("Read it"), dismiss(follow), ".small"),
    button(_("Dismiss"), dismiss(), ".small"));
  fill(place("alert"), notice);
  return notice;
}

/** Call `clear` once a failure has had time to be read, and the meeting or connection has moved on. */
export function whenPassed(clear) {
  const condition = () => JSON.stringify([now.state.revision, now.status, now.problems]);
  const then = condition();
  setTimeout(() => {
    const look = () => condition() !== then && stop() && clear();
    const stop = onConnection(look);
    look();
  }, SHOWN_FOR);
}

export function explain(error) {
  if (!(error instanceof ApiError)) throw error;
  return error.message;
}

let failure;

/** A click handler that runs `work` once at a time, and says `done` or what went wrong. */
export function acting(work, done) {
  let busy = false;
  return Object.assign(async ({ currentTarget: control, detail: clicks }) => {
    if (busy || clicks > 1 || !press(control)) return;
    busy = control.ariaBusy = true;
    failure?.remove();
    try {
      await work();
      if (done) tell(done);
    } catch (error) {
      const notice = failure = warn(explain(error));
      whenPassed(() => notice.remove());
    } finally {
      busy = control.ariaBusy = false;
    }
  }, { acts: true });
}

export function copy(text, done = _("Link copied.")) {
  if (copyText(text)) tell(done);
}
