// Nobody can scroll a projector. Text shrinks a little to fit; past that, lists are shortened.
import { countRest } from "./scenes.js";

// Shares of the full size that can be read from the back, then those for names of a paragraph each.
const READABLE = [1, 0.92, 0.84, 0.76, 0.7];
const LAST_RESORT = [0.7, 0.62, 0.54, 0.46];

const overflows = (element) => element.scrollHeight > element.clientHeight + 1;

export function fit(stage) {
  const lists = [...stage.querySelectorAll(".trimmed")];
  const boxes = [stage, ...stage.querySelectorAll(".column")];
  const fitsAt = (scale) => {
    stage.style.setProperty("--scale", scale);
    return !boxes.some(overflows);
  };
  stage.classList.remove("crowded");
  lists.forEach(countRest);
  if (READABLE.some(fitsAt)) return;
  stage.classList.add("crowded");
  for (const list of lists) {
    const box = list.closest(".column") ?? stage;
    const items = [...list.querySelectorAll("li")];
    while (items.length > 2 && overflows(box)) {
      items.pop().hidden = true;
      countRest(list);
    }
  }
  // A chart cannot be shortened, and the words above it say the same.
  for (const box of boxes.slice(1)) box.hidden = overflows(box) && Boolean(box.querySelector(".chart"));
  LAST_RESORT.some(fitsAt);
}
