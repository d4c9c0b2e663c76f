// A link that works once: set-up, invitation, password or sign-in.
import { api } from "../shared/api.js";
import { attempt, goTo, offerToReveal, onSubmit } from "./forms.js";

const token = location.hash.slice(1);
const form = document.getElementById("welcome");
const checking = document.getElementById("checking");

// Pasting another link into the same tab changes only the fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());
offerToReveal(form);
onSubmit(form, async ({ name, password }) => {
  const { next } = await api("POST", "/welcome", { token, name: name?.value, password: password?.value });
  await goTo(next);
});

function open(link) {
  const { name, password } = form.elements;
  form.hidden = false;
  if (!password) return form.querySelector("button:not([type=button])").click();
  if (link.name) Object.assign(name, { value: link.name, readOnly: true });
  (link.name ? password : name).focus();
}

attempt(checking, async () => {
  try {
    open(await api("POST", "/welcome/check", { token }));
  } catch (error) {
    if (error.status !== 404) throw error;
    const spent = document.getElementById("spent");
    spent.hidden = false;
    spent.querySelector("h1").focus();
  }
  checking.remove();
});
