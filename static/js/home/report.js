// The report, shown in the page and offered as files. A worker makes each one.
import { api, ApiError } from "../shared/api.js";
import { sleep } from "../shared/clock.js";
import { announce, fill, h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { download } from "./copying.js";
import { attempt } from "./forms.js";

const UNATTENDED_AFTER = 8000;
const part = (id) => document.getElementById(id);
const downloads = part("downloads");
const meeting = `/meetings/${downloads.dataset.meeting}`;
// The report brings its own styles, which must not mix with the page's.
const paper = part("report").attachShadow({ mode: "open" });

const withNames = () => downloads.querySelector("[name=names]:checked").value === "true";

/** Gives the file's address once it is made. */
async function make(format, progress) {
  progress.removeAttribute("value");
  const started = performance.now();
  const language = downloads.querySelector("[name=written_in]").value;
  let job = await api("POST", `${meeting}/exports`, { format, names: withNames(), language }, { once: false });
  while (job.status !== "done") {
    if (job.status === "failed") throw new ApiError(job.error, 500);
    const waited = performance.now() - started;
    await sleep(Math.min(1000, 100 + waited / 10));
    job = await api("GET", `${meeting}/jobs/${job.id}`);
    if (job.progress) progress.value = job.progress;
    part("unattended").hidden = job.status !== "queued" || waited < UNATTENDED_AFTER;
  }
  return `/api${meeting}/jobs/${job.id}/output`;
}

async function fetched(address) {
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) throw new ApiError(_("The report could not be fetched."), response?.status ?? 0);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

function place({ documentElement: { lang, dir }, head, body }) {
  Object.assign(body, { lang, dir });
  const main = body.querySelector("main");
  main.replaceWith(...main.childNodes);
  fill(paper, h("style", head.querySelector("style").textContent.replaceAll(":root", ":host")), body);
}

let showing = 0;

async function showReport() {
  const mine = ++showing;
  const [building, failed] = [part("building"), part("failed")];
  // At once, so that names never linger under the word "Pseudonyms".
  fill(paper);
  [building.hidden, failed.hidden, part("print").disabled] = [false, true, true];
  part("confidential").hidden = !withNames();
  await attempt(failed.firstElementChild, async () => {
    const report = await fetched(await make("report.html", part("built")));
    if (mine !== showing) return;
    place(report);
    announce(_("The report is ready."));
  });
  if (mine !== showing) return;
  const shown = paper.hasChildNodes();
  [building.hidden, failed.hidden, part("print").disabled] = [true, shown, !shown];
}

// A link to a fragment does not reach into a shadow tree by itself.
paper.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  const section = Object.assign(paper.getElementById(link.hash.slice(1)), { tabIndex: -1 });
  section.focus({ preventScroll: true });
  section.scrollIntoView();
});

for (const button of downloads.querySelectorAll("[data-format]")) {
  const progress = button.nextElementSibling;
  button.addEventListener("click", async () => {
    if (!progress.hidden) return;
    progress.hidden = false;
    await attempt(downloads.querySelector("[role=alert]"), async () => download(await make(button.dataset.format, progress)));
    progress.hidden = true;
  });
}

downloads.addEventListener("change", showReport);
part("failed").querySelector("button").addEventListener("click", showReport);
part("print").addEventListener("click", () => print());
showReport();
