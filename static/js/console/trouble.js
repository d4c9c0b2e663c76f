// What is wrong with the connection or the server, and what that means for the meeting.
import { h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { now, onConnection, pages } from "./meeting.js";
import { badge } from "./parts.js";
import { redraw } from "./patch.js";

const PROBLEMS = {
  database: () => _("The server cannot use its database, so nothing can be saved just now. Saved answers are safe, and phones keep new ones and send them when it is back. Tell whoever runs the server."),
  broker: () => _("The server cannot reach Redis, which hands work to the workers. Answers are still saved, but a closed round waits for its result until Redis is back. Tell whoever runs the server."),
};

export const signedOut = () => [
  _("You have been signed out, or this meeting is no longer yours to moderate, or it was deleted. What you typed is kept."), " ",
  h("a", { href: `/sign-in?next=${pages}` }, _("Sign in again")),
];

function notices() {
  if (now.gone) return h("p.notice.danger", signedOut());
  const offline = now.status === "offline" && !now.problems.includes("database");
  return [
    offline && h("p.notice.warn", _("This page cannot reach the server, so what it shows may be out of date. It keeps trying, and catches up by itself.")),
    now.problems.map((problem) => h("p.notice.danger", PROBLEMS[problem]?.() ?? problem)),
  ];
}

function connection() {
  if (now.gone) return badge(_("Not connected"), "danger");
  if (now.status === "offline") return badge(_("Offline"), "danger");
  if (now.status === "polling") return badge(_("Updating every few seconds"), "warn");
  return now.status && badge(_("Connected"), "good");
}

export function showTrouble(banner, light) {
  let shown;
  onConnection(() => {
    const condition = JSON.stringify([now.gone, now.status, now.problems]);
    if (condition === shown) return;
    shown = condition;
    redraw(banner, notices());
    redraw(light, connection());
  });
}
