// The seat's page: connect, and hand each state to the seat.
import { fill } from "../shared/dom.js";
import { Live } from "../shared/live.js";
import { showOffline, startBar } from "./bar.js";
import { adoptDoubles } from "./merged.js";
import { confirmed, dropCopy, keepCopy, keptState } from "./offline.js";
import { fromTemplate } from "./pieces.js";
import { Seat } from "./seat.js";
import { durable } from "./storage.js";

const element = document.getElementById("seat");
const objecting = document.getElementById("object");
let seat;

function show(state) {
  if (seat) return seat.take(state);
  seat = new Seat(element, live);
  seat.start();
  objecting.hidden = false;
}

// The copy that is kept for a reload with no signal has none.
const { state: first, doubles } = JSON.parse(document.getElementById("own")?.textContent ?? "{}");
if (first) adoptDoubles(first.meeting.id, first.seat.id, doubles);
const live = new Live(element.dataset.meeting, "seat", {
  onState(state) {
    show(state);
    keepCopy(state);
  },
  onStatus(status) {
    if (!seat) return status === "offline" && showOffline();
    if (status !== "offline") confirmed();
    seat.draw();
    if (status !== "offline") seat.reconnected();
  },
  onOtherSeat: () => dropCopy().then(() => location.reload()),
  onGone() {
    dropCopy();
    confirmed();
    for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
    document.querySelector(".bar").hidden = true;
    element.dataset.screen = "gone";
    fill(element, fromTemplate("way-back")).querySelector("h1").focus();
  },
});

const kept = keptState();
if (kept) {
  Object.assign(live, { state: kept, status: "offline" });
  show(kept);
} else if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward") {
  // Going back may bring an old page from the browser's own store.
  live.state = first;
  live.handlers.onState(first);
}
startBar();
objecting.addEventListener("click", () => seat.objection.open());
addEventListener("beforeunload", (event) => seat?.unsent && !durable() && event.preventDefault());
