// The second tap of a double tap must not press whatever the next screen has in that place.

const MILLISECONDS = 400;
const PIXELS = 24;

/** `screen()` names what is showing. */
export function ignoreSecondTaps(element, screen) {
  let clickedOn, touched;

  element.addEventListener("click", (event) => {
    if (event.detail <= 1) clickedOn = screen();
    else if (clickedOn !== screen()) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);

  // Not every phone counts its taps in a click's `detail`.
  element.addEventListener("touchend", (event) => {
    const [{ clientX: x, clientY: y }, last] = [event.changedTouches[0], touched];
    touched = { x, y, at: event.timeStamp, on: screen() };
    const repeated = last && touched.at - last.at < MILLISECONDS && Math.hypot(x - last.x, y - last.y) < PIXELS;
    if (repeated && last.on !== touched.on && event.cancelable) event.preventDefault();
  });
}
