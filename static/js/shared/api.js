// Calls to the JSON API, with the browser's cookie.
import { correctServerTime } from "./clock.js";
import { _ } from "./words.js";

/** `status` is 0 where the server was not reached. `passing` errors are worth another try, after any `pause` in ms. */
export class ApiError extends Error {
  constructor(message, status, reply = {}, pause = 0) {
    super(message);
    Object.assign(this, { status, reply, pause, passing: status === 0 || status === 429 || status >= 500 });
  }
}

// Writes that may or may not have been done. Sent again they carry the same key, so happen once.
const unconfirmed = new Map();

/**
 * `body` is a JSON value or a FormData. `seconds` is how long to wait for the reply, and `seen`
 * the revision that a moderator was looking at. Aborting `waiting` gives up sooner. A write that
 * does no harm twice need not happen only `once`.
 */
export async function api(method, path, body, { seconds = method === "GET" ? 15 : 120, seen = null, once = method !== "GET", waiting = new AbortController() } = {}) {
  const target = `${method} ${path} `;
  const write = target + JSON.stringify(body instanceof FormData ? [...body] : body,
    (key, value) => (value instanceof File ? [value.name, value.size] : value));
  const headers = { "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content };
  if (once) {
    if (!unconfirmed.has(write)) unconfirmed.set(write, crypto.getRandomValues(new Uint32Array(4)).join("-"));
    headers["Idempotency-Key"] = unconfirmed.get(write);
  }
  if (seen !== null) headers["Seen-Revision"] = seen;
  if (body !== undefined && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const timer = setTimeout(() => waiting.abort(), seconds * 1000);
  let response, reply;
  try {
    response = await fetch(`/api${path}`, { method, headers, body, signal: waiting.signal });
    // A captive portal or a proxy answers with a page of its own, and that is no reply of ours.
    reply = await response.json();
  } catch {
    throw new ApiError(_("The server cannot be reached. Check your connection and try again."), 0);
  } finally {
    clearTimeout(timer);
  }
  if (response.status < 500) unconfirmed.delete(write);
  // What an earlier write set has been set again, so to repeat that one is now a new write.
  if (response.ok && ["PUT", "PATCH"].includes(method)) {
    for (const earlier of unconfirmed.keys()) if (earlier.startsWith(target)) unconfirmed.delete(earlier);
  }
  correctServerTime(response.headers.get("Date"));
  // `detail` calls a rule by the name that programs use, and `labelled` by the one on the form.
  if (!response.ok) throw new ApiError(reply.labelled ?? reply.detail, response.status, reply, 1000 * response.headers.get("Retry-After") || 0);
  return reply;
}
