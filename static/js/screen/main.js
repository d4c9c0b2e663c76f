// The projector. It is given only what the whole hall may see.
import { followAddress, qrSource } from "../shared/address.js";
import { closing, countdown, farOff, secondsUntil } from "../shared/clock.js";
import { announce, fill, h } from "../shared/dom.js";
import { Live } from "../shared/live.js";
import { _ } from "../shared/words.js";
import { fit } from "./fit.js";
import { placeOnAgenda, progressWords, sceneOf, tally } from "./scenes.js";
import { followSecond, offerSecond, sentenceInBoth, takeOwn, textInBoth } from "./second.js";

const HURRY = 30;
const PATIENCE = 15000;
const part = (id) => document.getElementById(id);
const stage = part("stage");
const { meeting } = stage.dataset;
const anonymous = h("span.badge", { hidden: true }, _("Anonymous"));
part("position").after(anonymous);
for (const words of part("join").querySelectorAll("span, #locked")) fill(words, sentenceInBoth(words.textContent));
let state, address, drawn, waiting, overdue;

function draw() {
  if (!state) return;
  const scene = sceneOf(state, overdue);
  document.body.dataset.scene = scene.name;
  part("join").hidden = scene.name === "over";
  part("drill").hidden = !state.meeting.drill;
  anonymous.hidden = !state.anonymous || Boolean(scene.title);
  part("locked").hidden = !state.locked;
  showWayIn();
  fill(part("position"), !scene.title && placeOnAgenda(state));
  fill(part("title"), scene.title ?? textInBoth(state.meeting.title));
  offerSecond(part("languages"));
  fill(stage, scene.parts);
  tick();
  fit(stage);
  announce(stage.querySelector("h2").textContent);
}

/** What changes by the second or by the answer, without laying the scene out again. */
function tick() {
  const [clock, words, bar] = [".clock", ".tally", "progress"].map((name) => stage.querySelector(name));
  if (clock) {
    const { deadline } = state.round;
    clock.textContent = farOff(deadline) ? closing(deadline) : countdown(deadline);
    clock.classList.toggle("far-off", farOff(deadline));
    clock.classList.toggle("hurry", secondsUntil(deadline) <= HURRY);
  }
  if (words) words.textContent = progressWords(state);
  const { asked, answered } = tally(state.counts);
  if (bar) Object.assign(bar, { max: asked || 1, value: answered });
}

/** The code and the address can both change. Reloading the page would leave full screen. */
function showWayIn() {
  const [where, code, image] = [".how b", ".code b", "img"].map((name) => part("join").querySelector(name));
  fill(where, address.url.replace(/^https?:\/\//, ""));
  fill(code, state.code);
  part("unreachable").hidden = !address.unreachable;
  const source = qrSource(meeting, `${address.url}/j/${state.code}`);
  if (image.getAttribute("src") !== source) image.src = source;
}

followAddress(meeting, "screen", JSON.parse(part("address").textContent), (next) => {
  address = next;
  draw();
});

const awaited = (state) => state?.round?.status === "computing" && state.round.number;

function timeTheWait(next) {
  if (awaited(next) === awaited(state)) return;
  clearTimeout(waiting);
  overdue = false;
  if (!awaited(next)) return;
  waiting = setTimeout(() => {
    overdue = true;
    draw();
  }, PATIENCE);
}

new Live(meeting, "screen", {
  onState(next) {
    timeTheWait(next);
    state = next;
    takeOwn(next);
    const { revision, answered, counts, ...scene } = next;
    const layout = JSON.stringify([scene, progressWords(next).length]);
    if (layout === drawn) return tick();
    drawn = layout;
    draw();
  },
  onStatus(status) {
    fill(part("trouble"), status === "offline" && _("The connection is lost, so this may be out of date. Trying again…"));
    draw();
  },
  onGone() {
    state = null;
    part("join").hidden = true;
    fill(part("trouble"));
    fill(stage, h("h2", _("This screen is no longer connected to the meeting")),
      h("p", _("Ask the moderator to open the projector again.")));
  },
});

followSecond(meeting, draw);
setInterval(() => state && tick(), 250);
addEventListener("resize", draw);

const fullScreen = part("full-screen");
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => document.documentElement.requestFullscreen());
document.addEventListener("fullscreenchange", () => (fullScreen.hidden = Boolean(document.fullscreenElement)));
