// @ts-check
// A press that was meant for one button must not land on another that has just taken its place.

// Longer than it takes to notice a change and stop a finger.
const HOLD = 1000;

/** @type {WeakMap<Element, HTMLButtonElement[]>} The buttons that each part of the page last had. */
const last = new WeakMap();
/** @type {WeakMap<Element, number>} */
const heldUntil = new WeakMap();
const pressed = new WeakSet();

/** @param {HTMLButtonElement} button */
const purpose = (button) => [button.textContent, button.ariaLabel, button.dataset.about].join();

/**
 * @param {HTMLButtonElement} button
 * @param {number} until
 */
function hold(button, until) {
  if (until <= performance.now()) return;
  heldUntil.set(button, until);
  button.ariaDisabled = "true";
  setTimeout(() => heldUntil.get(button) === until && (button.ariaDisabled = null), until - performance.now());
}

/**
 * Whether a press counts.
 * @param {HTMLButtonElement} button
 */
export function press(button) {
  if (button.ariaDisabled === "true") return false;
  pressed.add(button);
  return true;
}

/**
 * After `part` has been redrawn, hold each button that acts at once and stands where another stood.
 * @param {Element} part
 */
export function holdReplaced(part) {
  const [before, buttons] = [last.get(part) ?? [], [...part.querySelectorAll("button")]];
  if (!buttons.length) return;
  last.set(part, buttons);
  // Someone who works down a list expects the next row to come up.
  const own = before.some((old) => pressed.has(old) && !old.isConnected);
  buttons.forEach((button, at) => {
    const old = before[at];
    if (!old || old === button || !("acts" in button.dataset)) return;
    if (purpose(old) === purpose(button)) hold(button, heldUntil.get(old) ?? 0);
    else if (!own || old.textContent !== button.textContent) hold(button, performance.now() + HOLD);
  });
}
