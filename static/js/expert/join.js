// The page that takes a name and gives a seat.
import { api } from "../shared/api.js";
import { _ } from "../shared/words.js";
import { randomId, Slot } from "./storage.js";

const form = document.getElementById("join");
const [name, problem] = ["name", "problem"].map((id) => document.getElementById(id));
const button = form.querySelector("button");
const { code } = form.dataset;
const kept = new Slot("join", code);

name.value ||= kept.get()?.name ?? "";
name.addEventListener("input", () => kept.merge({ name: name.value }));
// Coming back from the seat must not show a button that is stuck.
addEventListener("pageshow", (event) => event.persisted && location.reload());

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  // The same key gives the same seat, however often the request is repeated.
  const key = kept.get()?.key ?? randomId();
  kept.merge({ key });
  problem.textContent = "";
  button.textContent = _("Joining…");
  try {
    const { meeting } = await api("POST", "/join", { code, name: name.value, key, remember: true }, { seconds: 20 });
    location.replace(`/m/${meeting}`);
  } catch (error) {
    problem.textContent = error.message;
    button.textContent = _("Join");
  }
});
button.disabled = false;

// While the name is being typed, a slow connection can be fetching the seat's scripts.
import("./seat.js").catch(() => {});
