// The projector. It is given only what the whole hall may see.
import { followAddress, qrSource } from "../shared/address.js";
import { api } from "../shared/api.js";
import { ChartView } from "../shared/chart.js";
import { countdown, secondsUntil } from "../shared/clock.js";
import { announce, fill, h } from "../shared/dom.js";
import { Live } from "../shared/live.js";
import { _ } from "../shared/words.js";
import { fit } from "./fit.js";
import { progressWords, sceneOf, tally } from "./scenes.js";

const HURRY = 30;
const PATIENCE = 15000;
const part = (id) => document.getElementById(id);
const stage = part("stage");
const { meeting } = stage.dataset;
const chart = new ChartView({ heading: "h3" });
let state, address, drawn, charted, waiting, overdue;

function draw() {
  if (!state) return;
  const scene = sceneOf(state, chart.element, overdue);
  document.body.dataset.scene = scene.name;
  part("join").hidden = scene.name === "over";
  part("drill").hidden = !state.meeting.drill;
  part("locked").hidden = !state.locked;
  showWayIn();
  fill(part("title"), state.meeting.title);
  fill(stage, scene.parts);
  tick();
  fit(stage);
  announce(stage.querySelector("h2").textContent);
  if (chart.element.isConnected) loadChart();
}

async function loadChart() {
  const wanted = JSON.stringify(state.result);
  if (wanted === charted) return;
  charted = wanted;
  // An earlier round's chart must not stand beside this round's words.
  chart.element.hidden = true;
  const charts = await api("GET", `/meetings/${meeting}/charts?as=screen`).catch(() => null);
  if (!state || wanted !== charted) return;
  charted = charts?.backing && wanted;
  if (!charted) return;
  const { leader } = state.result;
  const title = leader ? _("Backing for %(leader)s", { leader }) : charts.backing.title;
  chart.show({ ...charts.backing, title }).element.hidden = false;
  draw();
}

/** What changes by the second or by the answer, without laying the scene out again. */
function tick() {
  const [clock, words, bar] = [".clock", ".tally", "progress"].map((name) => stage.querySelector(name));
  if (clock) {
    clock.textContent = countdown(state.round.deadline);
    clock.classList.toggle("hurry", secondsUntil(state.round.deadline) <= HURRY);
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

setInterval(() => state && tick(), 250);
addEventListener("resize", draw);

const fullScreen = part("full-screen");
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => document.documentElement.requestFullscreen());
document.addEventListener("fullscreenchange", () => (fullScreen.hidden = Boolean(document.fullscreenElement)));
