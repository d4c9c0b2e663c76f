// @ts-check
// Waiting for a moderator to confirm a claim. The server says which page comes next.
import { api } from "../shared/api.js";
import { _ } from "../shared/words.js";

const [claim, problem] = /** @type {HTMLElement[]} */ (["claim", "problem"].map((id) => document.getElementById(id)));
const { meeting, status, next } = /** @type {Record<string, string>} */ (claim.dataset);
const path = `/meetings/${meeting}/claim`;
let withdrawing = false;

const moveOn = () => withdrawing || location.replace(`/m/${meeting}`);

async function ask() {
  let pause = 5;
  try {
    const reply = await api("GET", path);
    if (reply.status !== status) moveOn();
    problem.textContent = "";
    ({ pause } = reply);
  } catch (/** @type {any} */ error) {
    if (error.status === 404) moveOn();
    else problem.textContent = _("The server cannot be reached. This page keeps trying.");
  }
  setTimeout(ask, 1000 * pause * (0.5 + Math.random()));
}

document.getElementById("withdraw")?.addEventListener("click", async () => {
  withdrawing = true;
  try {
    await api("DELETE", path, undefined, { seconds: 20 });
  } catch (/** @type {any} */ error) {
    withdrawing = error.status === 404;
    if (!withdrawing) problem.textContent = error.message;
  }
  if (withdrawing) location.replace(next);
});

ask();
