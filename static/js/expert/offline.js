// @ts-check
// A copy of the seat's page, with the last state inside it, which worker.js gives to a reload with
// no signal. It is made of what the browser holds already, so only the worker costs a request.
import { ApiError } from "../shared/api.js";
import { clockOffset, setServerTime } from "../shared/clock.js";
import { _, timeText } from "../shared/words.js";
import { forgetCopies } from "./copies.js";
import { Retrier } from "./retry.js";

// A script cannot read its own page's headers. A test holds this policy to the server's.
const HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    + "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
};

/** @type {(page: Document, selector: string) => any} */
const part = (page, selector) => page.querySelector(selector);
const blank = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
blank.querySelector("#own")?.remove();
const files = [part(document, "script[src]").src, part(document, "link[rel=stylesheet]").href];
// The script's address names the release and the language.
const name = `${location.pathname} ${files[0]}`;
const ofThisMeeting = (/** @type {string} */ each) => each.startsWith(`${location.pathname} `);
const notice = part(document, "#unconfirmed");

/** @type {Promise<Cache> | undefined} */
let opened;
/** @type {Promise<unknown> | undefined} */
let installed;

async function openCache() {
  // In a private window of WebKit a reload can empty a cache, which then stores nothing again.
  if (!(await caches.match(location.pathname, { cacheName: name }))) await caches.delete(name);
  return caches.open(name);
}

/** @param {Cache} cache */
async function install(cache) {
  const worker = new URL("../../../js/expert/worker.js", import.meta.url);
  await Promise.all([cache.addAll(files), forgetCopies((each) => ofThisMeeting(each) && each !== name)]);
  // Not awaited: one that is installed already serves as well.
  navigator.serviceWorker.register(worker, { scope: "/m/", updateViaCache: "all" }).catch(() => (installed = undefined));
}

/** @param {object} state As the server has just given it. */
export async function keepCopy(state) {
  if (!navigator.serviceWorker) return;
  try {
    const cache = await (opened ??= openCache());
    await (installed ??= install(cache));
    blank.dataset.kept = JSON.stringify({ state, at: Date.now(), offset: clockOffset() });
    await cache.put(location.pathname, new Response(`<!doctype html>${blank.outerHTML}`, { headers: HEADERS }));
  } catch {
    installed = undefined; // No room, or no signal. The next state tries again.
  }
}

export const dropCopy = () => forgetCopies(ofThisMeeting);

const unreached = () => Promise.reject(new ApiError("", 0));

/** The server may have been upgraded since the copy was made, and may want another CSRF token. */
async function compareWithServer() {
  const response = await fetch(location.href).catch(unreached);
  const page = new DOMParser().parseFromString(await response.text().catch(unreached), "text/html");
  const [script, token] = [part(page, "script[src]"), part(page, "meta[name=csrf-token]")];
  if (!token || response.status >= 500) return unreached();
  if (script.src === files[0]) return void (part(document, "meta[name=csrf-token]").content = token.content);
  await dropCopy();
  return location.reload();
}

const comparing = new Retrier(compareWithServer, () => {});

/** Where this page is the copy, the state in it. The page says so until `confirmed` is called. */
export function keptState() {
  if (!blank.dataset.kept) return null;
  const { state, at, offset } = JSON.parse(blank.dataset.kept);
  setServerTime((Date.now() + offset) / 1000);
  notice.textContent = _("No connection. This is the meeting as of %(time)s, and it may have moved on. Nothing that you send now is confirmed until the connection is back.", { time: timeText(at + offset) });
  comparing.run();
  return state;
}

export function confirmed() {
  notice.textContent = "";
  comparing.hurry();
}
