// Nobody can scroll a projector. Text shrinks a little to fit; past that, lists are shortened.
import { countRest } from "./scenes.js";

// Shares of the full size. The last can still be read from the back.
const SCALES = [1, 0.92, 0.84, 0.76, 0.68];

const overflows = (element) => element.scrollHeight > element.clientHeight + 1;

export function fit(stage) {
  const lists = [...stage.querySelectorAll(".trimmed")];
  const boxes = [stage, ...stage.querySelectorAll(".column")];
  lists.forEach(countRest);
  for (const scale of SCALES) {
    stage.style.setProperty("--scale", scale);
    if (!boxes.some(overflows)) return;
  }
  for (const list of lists) {
    const box = list.closest(".column") ?? stage;
    const items = [...list.querySelectorAll("li")];
    while (items.length > 1 && overflows(box)) {
      items.pop().hidden = true;
      countRest(list);
    }
  }
  // A chart cannot be shortened, and the words above it say the same.
  for (const box of boxes.slice(1)) box.hidden = overflows(box) && Boolean(box.querySelector(".chart"));
}
