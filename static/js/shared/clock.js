// The server's time. A phone's own clock may be wrong, so only its passing is used.
import { _, timeText } from "./words.js";

// Nobody watches a clock for longer than this.
const COUNTED_DOWN = 2 * 3600;

let offset = Date.parse(document.querySelector("meta[name=server-time]").content) - Date.now();

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const clockOffset = () => offset;

export function setServerTime(seconds) {
  offset = seconds * 1000 - Date.now();
}

/** From a reply's Date header, for a page with no socket. It is too coarse to be used every time. */
export function correctServerTime(date) {
  if (Math.abs(Date.parse(date) - Date.now() - offset) > 2500) setServerTime(Date.parse(date) / 1000 + 0.5);
}

export const secondsUntil = (deadline) =>
  Math.max(0, Math.ceil((Date.parse(deadline) - Date.now() - offset) / 1000));

export const farOff = (deadline) => secondsUntil(deadline) > COUNTED_DOWN;

/** "Tue 12 Jan, 17:00 CET", in the reader's zone. */
export function dateAndTime(moment) {
  return timeText(moment, { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short" });
}

/** "1:05 left", or "Closes Tue 12 Jan, 17:00 CET". */
export const closing = (deadline) =>
  farOff(deadline) ? _("Closes %(moment)s", { moment: dateAndTime(deadline) }) : _("%(time)s left", { time: countdown(deadline) });

/** 1:05 or 1:01:05; or the date and time, where that is far off. */
export function countdown(deadline) {
  if (farOff(deadline)) return dateAndTime(deadline);
  const left = secondsUntil(deadline);
  const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(left % 60)}`;
}
