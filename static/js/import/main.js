// Importing: read a file, ask what it leaves open, show what would happen, and then do it.
import { asFile, formData, onSubmit, ownTimeZone } from "../home/forms.js";
import { api, ApiError } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { finished } from "./finished.js";
import { mapping } from "./mapping.js";
import { question, refusal } from "./questions.js";
import { review } from "./review.js";

// A large file may come over a slow connection.
const PATIENCE = { seconds: 1800 };

const form = document.getElementById("source");
const outcome = document.getElementById("outcome");
const languageMenu = document.querySelector(".language");

/** What is being imported. It is replaced whenever the source changes, which ends its replies. */
let upload = null;

function send({ kind, file, choices, seen }, fields) {
  const { meeting } = form.dataset;
  const path = meeting ? `/meetings/${meeting}/uploads/${kind}` : "/uploads/meeting";
  const given = Object.entries({ ...choices, ...fields }).filter(([, value]) => value !== "");
  return api("POST", path, formData({ ...Object.fromEntries(given), file }), { ...PATIENCE, seen });
}

function show(...cards) {
  fill(outcome, cards);
  outcome.querySelector("h2")?.focus({ preventScroll: true });
  outcome.scrollIntoView({ block: "start" });
}

async function preview(choices) {
  // Switching would reload the page, and a browser cannot carry a chosen file across that.
  languageMenu.hidden = true;
  const mine = (upload = { ...upload, choices, seen: null, preview, apply });
  const changed = document.activeElement?.closest(".mapping [name]")?.name;
  const scrolled = outcome.querySelector(".cells")?.scrollLeft;
  outcome.inert = true;
  if (!outcome.hasChildNodes()) fill(outcome, h("p", _("Reading…")));
  let cards, read = false;
  try {
    const reply = await send(mine, { preview: true });
    if (form.dataset.meeting) mine.seen = reply.revision;
    cards = review(mine, reply, form.dataset);
    read = true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const { choice, table = null } = error.reply;
    cards = h("section.card.stack", choice ? question(mine, error.reply) : refusal(error.message), mapping(mine, table));
  }
  if (upload !== mine) return;
  outcome.inert = false;
  // Someone who is changing the reading stays where they are, unless there is a question for them.
  if (changed && read) {
    fill(outcome, cards);
    (outcome.querySelector(`.mapping [name="${changed}"]:not([hidden])`) ?? outcome.querySelector("h2")).focus();
  } else show(cards);
  const cells = outcome.querySelector(".cells");
  const answers = cells?.querySelector(".answer, .place");
  const unseen = answers && answers.offsetLeft + answers.offsetWidth > cells.clientWidth;
  cells?.scrollTo({ left: scrolled ?? (unseen ? answers.offsetLeft : 0) });
}

async function apply(fields) {
  const mine = upload;
  const more = form.dataset.meeting ? {} : { time_zone: ownTimeZone() };
  const reply = await send(mine, { ...fields, ...more }).catch(async (error) => {
    if (!error.reply?.stale) throw error;
    await preview(mine.choices);
    outcome.prepend(h("p.notice.warn", { role: "alert", dir: "auto" }, error.message));
  });
  if (!reply) return;
  form.hidden = true;
  const title = fields.title ?? document.getElementById("question").textContent;
  show(finished(mine.kind, reply, { title, mailed: fields.mail, unreachable: "unreachable" in form.dataset }));
}

function forget() {
  upload = null;
  languageMenu.hidden = false;
  outcome.inert = false;
  fill(outcome);
}

async function read() {
  const { kind, file, pasted } = form.elements;
  forget();
  if (!file.files.length && !pasted.value.trim()) throw new ApiError(_("Choose a file, or paste some cells."));
  upload = { kind: kind.value, entered: {}, file: asFile(pasted.value, _("Pasted cells")) };
  if (file.files.length) {
    // A copy, so that what is imported is what was shown, even if the file is saved again.
    const [chosen] = file.files;
    const bytes = await chosen.arrayBuffer().catch(() => null);
    if (!bytes) throw new ApiError(_("The file has changed or moved. Choose it again."));
    upload = { kind: kind.value, entered: {}, file: new File([bytes], chosen.name) };
  }
  // Not awaited: another file may be chosen while this one is still being read.
  preview({});
}

function showKind() {
  const kind = form.elements.kind.value;
  for (const hint of form.querySelectorAll("[data-kind]")) hint.hidden = hint.dataset.kind !== kind;
  for (const item of form.querySelectorAll("[data-template]")) {
    const serves = /^(trust|roster|options)/.exec(item.dataset.template)?.[0] ?? "opinions";
    item.hidden = serves !== kind;
  }
  forget();
}

if (form) {
  const { kind, file, pasted } = form.elements;
  kind.value = new URLSearchParams(location.search).get("kind");
  showKind();
  for (const radio of kind) radio.addEventListener("change", showKind);
  // Otherwise choosing the same file again, once it is corrected, would go unnoticed.
  file.addEventListener("click", () => (file.value = ""));
  file.addEventListener("change", () => file.files.length && form.querySelector("button:not([type=button])").click());
  pasted.addEventListener("input", () => {
    file.value = "";
    forget();
  });
  onSubmit(form, read);
}
