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
const fields = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("main :is(input, select, textarea):not([type=password], [type=file], [type=hidden])")]);
const before = carry("fields", () => fields.map(({ id, name, value, checked }) => ({ key: id + name, value, checked })));
addEventListener("DOMContentLoaded", () => fields.forEach((field, at) => {
  const { key, ...typed } = before?.[at] ?? {};
  if (key === field.id + field.name) Object.assign(field, typed);
}));

const menu = /** @type {HTMLSelectElement | null} */ (document.querySelector("#language"));
menu?.addEventListener("change", async () => {
  try {
    // With no signal, a reload would trade this page for the browser's error.
    await fetch("/healthz");
  } catch {
    menu.value = document.documentElement.lang;
    menu.setCustomValidity(_("The server cannot be reached. Check your connection and try again."));
    return void menu.reportValidity();
  }
  document.cookie = `language=${menu.value}; path=/; max-age=${YEAR}; samesite=lax`;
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
