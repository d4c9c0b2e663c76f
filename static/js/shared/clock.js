// The server's time. A phone's own clock may be wrong, so only its passing is used.

let offset = Date.parse(document.querySelector("meta[name=server-time]").content) - Date.now();

export function setServerTime(seconds) {
  offset = seconds * 1000 - Date.now();
}

/** From a reply's Date header, for a page with no socket. It is too coarse to be used every time. */
export function correctServerTime(date) {
  if (Math.abs(Date.parse(date) - Date.now() - offset) > 2500) setServerTime(Date.parse(date) / 1000 + 0.5);
}

export const secondsUntil = (deadline) =>
  Math.max(0, Math.ceil((Date.parse(deadline) - Date.now() - offset) / 1000));

/** 1:05, or 2:01:05. */
export function countdown(deadline) {
  const left = secondsUntil(deadline);
  const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(left % 60)}`;
}
