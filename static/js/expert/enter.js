// A personal or a projector's link: its token becomes a cookie, and leaves the address bar.
import { api } from "../shared/api.js";
import { _ } from "../shared/words.js";
import { forgetCopies } from "./copies.js";
import { Retrier } from "./retry.js";

const problem = document.getElementById("problem");

function giveUp(message) {
  document.querySelector("h1").textContent = _("This link did not open");
  problem.textContent = message;
  document.getElementById("by-code").hidden = false;
}

async function enter() {
  const token = location.hash.slice(1);
  if (!token) return giveUp(_("The end of the link is missing. Open it again from your invitation, or copy all of it."));
  await forgetCopies();
  try {
    const { meeting, role } = await api("POST", "/enter", { token }, { seconds: 20 });
    location.replace(role === "screen" ? `/screen/${meeting}` : `/m/${meeting}`);
  } catch (error) {
    if (error.passing) throw error;
    giveUp(error.message);
  }
}

const entering = new Retrier(enter, () => {
  problem.textContent = _("The server cannot be reached. This page keeps trying.");
});
addEventListener("hashchange", () => entering.run());
entering.run();
