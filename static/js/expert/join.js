// The page that takes a name and gives a seat.
import { api } from "../shared/api.js";
import { sleep } from "../shared/clock.js";
import { _ } from "../shared/words.js";
import { forgetCopies } from "./copies.js";
import { randomId, Slot } from "./storage.js";

const form = document.getElementById("join");
const [name, group, problem, taken, waiting] = ["name", "group", "problem", "taken", "waiting"].map((id) => document.getElementById(id));
const button = form.querySelector("button");
const { code } = form.dataset;
const kept = new Slot("join", code);
/** The page began to load the seat's script. Leaving would throw away what has come of it. */
async function seatScript() {
  // Only with these options does every browser take the request for that same one.
  const asked = fetch(document.getElementById("next").href, { credentials: "include", mode: "no-cors" });
  return asked.then((reply) => reply.text()).catch(() => sleep(2000).then(seatScript));
}

const script = seatScript();
name.value ||= kept.get()?.name ?? "";
name.addEventListener("input", () => kept.merge({ name: name.value }));
// Coming back from the seat must not show a button that is stuck.
addEventListener("pageshow", (event) => event.persisted && location.reload());

function askWhetherTheirs(asking) {
  [form.hidden, taken.hidden] = [asking, !asking];
  document.getElementById("taken-by").textContent = _("There is already a seat for %(name)s.", { name: name.value });
  (asking ? taken.querySelector("h2") : name).focus();
}

/** A busy server says when to ask again. The form then stays as it is, and asks by itself. */
async function patiently(ask) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!error.reply.busy) throw error;
      waiting.textContent = _("Many people are arriving at once. Keep this page open, and it lets you in by itself.");
      await sleep(error.pause + 1000 * Math.random());
    }
  }
}

async function send(control, path, more) {
  if (document.querySelector("[aria-busy=true]")) return;
  // The same key and name give the same seat, however often the request is repeated.
  const key = kept.get()?.key ?? randomId();
  const label = control.textContent;
  kept.merge({ key });
  problem.textContent = "";
  Object.assign(control, { ariaBusy: true, textContent: _("Joining…") });
  await forgetCopies();
  try {
    const body = { code, name: name.value, group: group?.value, key, ...more };
    const { meeting } = await patiently(() => api("POST", path, body, { seconds: 20 }));
    await Promise.race([script, sleep(60000)]);
    // Whoever has this browser next must find neither the name nor the key.
    kept.set(null);
    location.replace(`/m/${meeting}`);
  } catch (error) {
    waiting.textContent = "";
    if (error.reply.name_taken) askWhetherTheirs(true);
    else problem.textContent = error.message;
    Object.assign(control, { ariaBusy: false, textContent: label });
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  send(button, "/join", { remember: true, unless_taken: true });
});
// The second half of a double tap on Join is no answer to the question that takes its place.
const onTap = (id, act) => document.getElementById(id).addEventListener("click", ({ detail, target }) => detail > 1 || act(target));
onTap("yes", (control) => send(control, "/claim"));
onTap("no", (control) => send(control, "/join", { remember: true, someone_else: true }));
onTap("rename", () => askWhetherTheirs(false));
button.disabled = false;
form.querySelector(".late").remove();
