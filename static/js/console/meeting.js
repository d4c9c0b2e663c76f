// The meeting that this console shows: its live state, and calls about it.
import { api } from "../shared/api.js";
import { ordinal } from "../shared/by-question.js";
import { Live } from "../shared/live.js";
import { signature, takeTranslations } from "../shared/wording.js";

/** What the page was served with: id, me, address, mail, and each kind's rules. */
export const page = JSON.parse(document.getElementById("console-page").textContent);
export const pages = `/meetings/${page.id}`;

/**
 * `state` is the moderator's state; the rest is how well this page is connected to it.
 * @type {{state: any, status: string | null, problems: string[], gone: boolean}}
 */
export const now = { state: null, status: null, problems: [], gone: false };
const watchers = new Set();
let live;

function change(fields) {
  Object.assign(now, fields);
  for (const watcher of watchers) watcher();
}

export function connect() {
  live = new Live(page.id, "moderator", {
    onState(state) {
      takeTranslations(state);
      change({ state });
    },
    // Only the socket brings news of problems, so without it the last news goes stale.
    onStatus: (status) => change({ status, problems: status === "polling" ? [] : now.problems }),
    onProblems: (problems) => change({ problems }),
    onGone: () => change({ gone: true }),
  });
}

/** Call `react(picked, before)` whenever what `pick(state)` gives changes. Gives a way to stop. */
export function watch(pick, react) {
  let seen, before;
  const watcher = () => {
    if (!now.state) return;
    const picked = pick(now.state);
    const text = signature(picked ?? null);
    if (text === seen) return;
    const earlier = before;
    [seen, before] = [text, picked];
    react(picked, earlier);
  };
  watchers.add(watcher);
  watcher();
  return () => watchers.delete(watcher);
}

export function onConnection(react) {
  watchers.add(react);
  return () => watchers.delete(react);
}

export const read = (path) => api("GET", pages + path);

let pinned = null;

/** A dialog covers the page, so its sender has seen the meeting as it was when that opened. */
export function pinSeen(covered) {
  pinned = covered ? now.state.revision : null;
}

/** A change. By the time it resolves or fails, the state shows where the meeting now stands. */
export async function call(method, path, body) {
  let told = true;
  try {
    return await api(method, pages + path, body, { seen: pinned ?? now.state.revision });
  } catch (error) {
    told = Boolean(error.reply?.stale);
    throw error;
  } finally {
    await live.refresh();
    if (told) pinSeen(pinned !== null);
  }
}

/** Not even a question can be added. */
export const isFrozen = (state) => state.imported || state.meeting.archived;

export const isConcluded = (state) => state.agenda.every(({ status }) => status !== "current");

export const isOver = (state) => isFrozen(state) || isConcluded(state);

/** What people call a round: calls number it through the meeting, and pages within its question. */
export const nth = (round) => ordinal(now.state, round);

export const openRound = (state) => (state.round?.status === "open" ? state.round : null);

/** Changes when the latest result does, or the names in it. */
export const resultVersion = (state) => state.result && [state.result.round, state.result.ranking];
