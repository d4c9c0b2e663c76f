// Nobody can scroll a projector. Text shrinks a little to fit. Past that, parts take their compact
// forms, in the order of their `data-yields`; and past that, lists are shortened.
import { countRest } from "./parts.js";

// Shares of the full size that can be read from the back, then those for texts of a paragraph each.
const READABLE = [1, 0.92, 0.84, 0.76, 0.7];
const LAST_RESORT = [0.7, 0.62, 0.54, 0.46];
const STEPS = [0, 1, 2, 3, 4, 5];

const overflows = (element) => element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;

export function fit(stage) {
  const lists = [...stage.querySelectorAll(".trimmed")];
  const boxes = [stage, ...stage.querySelectorAll(".column")];
  const fitsAt = (scale) => {
    stage.style.setProperty("--scale", scale);
    return !boxes.some(overflows);
  };
  stage.classList.remove("crowded");
  lists.forEach(countRest);
  for (const step of STEPS) {
    for (const part of stage.querySelectorAll("[data-yields]")) part.classList.toggle("compact", part.dataset.yields <= step);
    if (fitsAt(READABLE.at(-1)) && READABLE.some(fitsAt)) return;
  }
  stage.classList.add("crowded");
  for (const box of boxes) trim(box, lists.filter((list) => list.closest(".column, .stage") === box));
  LAST_RESORT.some(fitsAt);
}

/** The longest list gives way first, so that one side of an argument is not lost for the other. */
function trim(box, lists) {
  const rows = lists.map((list) => [...list.querySelectorAll("li, tbody tr")]);
  while (rows.length && box.scrollHeight > box.clientHeight + 1) {
    const longest = rows.reduce((a, b) => (a.length > b.length ? a : b));
    if (longest.length <= (longest[0]?.matches("tr") ? 2 : 1)) return;
    longest.pop().hidden = true;
    countRest(lists[rows.indexOf(longest)]);
  }
}
