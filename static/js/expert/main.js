// The seat's page: connect, and hand each state to the seat.
import { fill } from "../shared/dom.js";
import { Live } from "../shared/live.js";
import { showOffline, startBar } from "./bar.js";
import { fromTemplate } from "./pieces.js";
import { Seat } from "./seat.js";
import { durable } from "./storage.js";

const element = document.getElementById("seat");
const objecting = document.getElementById("object");
let seat;

const live = new Live(element.dataset.meeting, "seat", {
  onState(state) {
    if (seat) return seat.take(state);
    seat = new Seat(element, live);
    seat.start();
    objecting.hidden = false;
  },
  onStatus(status) {
    if (!seat) return status === "offline" && showOffline();
    seat.draw();
    if (status !== "offline") seat.reconnected();
  },
  onOtherSeat: () => location.reload(),
  onGone() {
    for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
    document.querySelector(".bar").hidden = true;
    element.dataset.screen = "gone";
    fill(element, fromTemplate("way-back")).querySelector("h1").focus();
  },
});

startBar();
objecting.addEventListener("click", () => seat.objection.open());
addEventListener("beforeunload", (event) => seat?.unsent && !durable() && event.preventDefault());
