// @ts-check
// On every page: switching its language without losing what is typed, and numbers typed in any script.
import { turnAwayOldBrowser } from "./old-browser.js";
import { _, plainDigits } from "./words.js";

const CARRIED = `lsgdm:carried:${location.pathname}`;
const YEAR = 365 * 24 * 3600;

/** @type {Record<string, () => unknown>} */
const drafts = {};
/** @type {Record<string, any>} */
let arrived = {};
try {
  arrived = JSON.parse(sessionStorage.getItem(CARRIED) ?? "{}");
  sessionStorage.removeItem(CARRIED);
} catch {
  // A browser that refuses storage has carried nothing.
}

/**
 * Have a switch of language keep what `read` gives.
 * @param {string} name
 * @param {() => unknown} read
 * @returns {any} What it gave before the switch that led here.
 */
export function carry(name, read) {
  drafts[name] = read;
  return arrived[name];
}

// The fields that the server wrote. One that a script builds is that script's to keep.
const fields = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("main :is(input, select, textarea):not([type=password], [type=file], [type=hidden], #language)")]);
const held = () => fields.map(({ id, name, value, checked }) => ({ key: id + name, value, checked }));
/** @type {string[]} Only what differs from these is carried, since a field may start otherwise in another language. */
let served = [];
const before = carry("fields", () => held().map((each, at) => (JSON.stringify(each) === served[at] ? null : each)));
addEventListener("DOMContentLoaded", () => {
  served = held().map((each) => JSON.stringify(each));
  const restored = fields.filter((field, at) => {
    const { key, ...typed } = before?.[at] ?? {};
    return key === field.id + field.name && Object.assign(field, typed);
  });
  // The page's own script has run by now, and must follow.
  for (const field of restored) field.dispatchEvent(new Event("change", { bubbles: true }));
});

/** @param {string} code */
function choose(code) {
  document.cookie = `language=${code}; path=/; max-age=${YEAR}; samesite=lax`;
}

// A link's language would otherwise miss this page's calls, and the page that it leads to.
if (new URLSearchParams(location.search).has("language")) choose(document.documentElement.lang);

const menu = /** @type {HTMLSelectElement | null} */ (document.querySelector("#language"));
menu?.addEventListener("change", async () => {
  // A reload would trade this page for an error: the browser's with no signal, or a proxy's with no server.
  if (!(await fetch("/healthz").then(({ ok }) => ok, () => false))) {
    menu.value = document.documentElement.lang;
    menu.setCustomValidity(_("The server cannot be reached. Check your connection and try again."));
    return void menu.reportValidity();
  }
  choose(menu.value);
  const address = new URL(location.href);
  address.searchParams.delete("language");
  history.replaceState(history.state, "", address);
  try {
    sessionStorage.setItem(CARRIED, JSON.stringify(Object.fromEntries(Object.entries(drafts).map(([name, read]) => [name, read()]))));
  } finally {
    location.reload();
  }
});
menu?.addEventListener("blur", () => menu.setCustomValidity(""));

// A field for a number would drop such digits as they are typed.
addEventListener("beforeinput", (event) => {
  const typed = event.data ?? "";
  if (!(event.target instanceof HTMLInputElement) || event.target.type !== "number" || plainDigits(typed) === typed) return;
  event.preventDefault();
  if (event.cancelable) document.execCommand("insertText", false, plainDigits(typed));
});

// Last, so that whoever is turned away can still choose the language that they are told in.
turnAwayOldBrowser();
