// Forms that talk to the API, so that a refusal leaves everything typed where it is.
import { api, ApiError } from "../shared/api.js";
import { sentence } from "../shared/fields.js";
import { _, timeText } from "../shared/words.js";

const RETRY = 3000;

const isOutage = (error) => error.status === 0 || error.status === 503;

let outage = null;

/** Resolves once the server answers again. */
const serverBack = () => (outage ??= new Promise((resolve) => {
  const ask = async () => {
    if (await api("GET", "/tokens").then(() => false, isOutage)) return setTimeout(ask, RETRY);
    outage = null;
    resolve();
  };
  setTimeout(ask, RETRY);
}));

/** Run `action`, and put the server's refusal, if there is one, in `alert`. */
export async function attempt(alert, action) {
  alert.textContent = "";
  alert.classList.remove("passed");
  try {
    await action();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.beside) return;
    alert.textContent = error.status === 401
      ? _("You have been signed out. Copy anything that you typed, then reload this page to sign in.")
      : sentence(error.message);
    alert.scrollIntoView({ block: "nearest" });
    if (isOutage(error)) sayWhenPassed(alert);
  }
}

async function sayWhenPassed(alert) {
  const said = alert.firstChild;
  await serverBack();
  if (alert.firstChild !== said) return;
  alert.textContent = _("The server is answering again. Try once more.");
  alert.classList.add("passed");
}

/** `action(fields)` runs one at a time, so a double click makes nothing twice. */
export function onSubmit(form, action) {
  const alert = form?.querySelector("[role=alert]");
  // A refusal was of what the form held then.
  form?.addEventListener("input", () => alert.replaceChildren());
  form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    try {
      await attempt(alert, () => action(form.elements));
    } finally {
      form.ariaBusy = "false";
    }
  });
}

/** Never settles, which keeps a form busy until the next page has come. */
export const goTo = (path) => new Promise(() => location.assign(path));

// A page that comes back by the Back button would still be busy, and out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());

export function offerToReveal(form) {
  const { reveal, password } = form.elements;
  reveal?.addEventListener("change", () => (password.type = reveal.checked ? "text" : "password"));
}

export function formData(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) data.set(name, value);
  return data;
}

/** Pasted text as a file. The byte-order mark settles its encoding. */
export const asFile = (text, name) => new File(["\ufeff", text], name);

export function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) time.textContent = timeText(time.dateTime);
}

export const ownTimeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
