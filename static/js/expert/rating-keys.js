// @ts-check
// Rating from the keyboard: a number rates the item in focus, and moves on to the next.
import { plainDigits } from "../shared/words.js";

// How long "1" waits to see whether it is the start of "10".
const SECOND_DIGIT = 700;

/** @type {{card: HTMLElement, text: string, timer: number} | null} */
let begun = null;

/** @param {Element} card */
const radios = (card) => [...card.querySelectorAll("input")];

/** @param {Element | null | undefined} target */
export function goTo(target) {
  if (!(target instanceof HTMLElement)) return;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "nearest" });
}

/** @type {(card: Element, step: number) => Element | undefined} */
function beside(card, step) {
  const cards = [...document.querySelectorAll(".item")];
  return cards[cards.indexOf(card) + step];
}

/** @param {HTMLElement} card */
const moveOn = (card) => goTo(beside(card, 1) ?? document.querySelector(".item.unrated") ?? card);

/** @type {(card: HTMLElement, text: string) => boolean} Whether a point of the scale begins so. */
function type(card, text) {
  const fitting = radios(card).filter(({ value }) => value.startsWith(text));
  if (!fitting.length) return false;
  const exact = fitting.find(({ value }) => value === text);
  exact?.click();
  const done = () => {
    begun = null;
    if (exact && card.contains(document.activeElement) && !document.activeElement?.matches("textarea")) moveOn(card);
  };
  if (exact && fitting.length === 1) done();
  else begun = { card, text, timer: setTimeout(done, SECOND_DIGIT) };
  return true;
}

/** With the focus on no item, a key goes to the first that is unrated, and rates it only if it could be read. */
function cardInFocus() {
  const focused = document.activeElement?.closest(".item");
  if (focused) return /** @type {HTMLElement} */ (focused);
  const first = /** @type {HTMLElement | null} */ (document.querySelector(".item.unrated"));
  const box = first?.getBoundingClientRect();
  goTo(first);
  return box && box.top >= 0 && box.bottom <= innerHeight ? first : null;
}

/** @param {KeyboardEvent} event */
function rateByKey(event) {
  const [key, target] = [plainDigits(event.key).toLowerCase(), /** @type {Element} */ (event.target)];
  if (key === "escape" && target.matches(".item textarea")) return goTo(target.closest(".item"));
  if (/^arrow(up|down)$/.test(key) && target.matches(".item")) {
    event.preventDefault();
    return goTo(beside(target, key === "arrowup" ? -1 : 1));
  }
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !/^[-\dxck]$/.test(key) || target.closest("textarea, dialog")) return undefined;
  if (begun) {
    const { card, text, timer } = begun;
    clearTimeout(timer);
    begun = null;
    if (/\d/.test(key) && type(card, text + key)) return event.preventDefault();
    if (key !== "c" && text !== "-" && card.contains(target)) moveOn(card);
  }
  const card = cardInFocus();
  if (!card) return undefined;
  event.preventDefault();
  if (!/[ck]/.test(key)) return void type(card, key === "x" ? "null" : key);
  const control = /** @type {HTMLElement | null} */ (card.querySelector(key === "c" ? ".commenting" : ".keeping"));
  control?.click();
  return control && key === "k" ? moveOn(card) : undefined;
}

export function rateByKeys() {
  // An item may be dropped under someone who is commenting on it. The rest of their sentence must rate nothing.
  let writing = false;
  addEventListener("input", ({ target }) => (writing = target instanceof HTMLTextAreaElement));
  addEventListener("pointerdown", () => (writing = false));
  addEventListener("keydown", (event) => {
    writing &&= !["Escape", "Tab"].includes(event.key);
    if (!writing) rateByKey(event);
  });
}
