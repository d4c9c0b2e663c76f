// The form for a new meeting.
import { api } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { agenda } from "./agenda.js";
import { attempt, goTo, onSubmit, ownTimeZone, showLocalTimes } from "./forms.js";

const start = JSON.parse(document.getElementById("start").textContent);
const form = document.getElementById("new-meeting");
const { zone, list } = form.elements;
const questions = agenda(document.getElementById("agenda"), document.getElementById("add-question"), start);

list.addEventListener("change", () =>
  attempt(document.getElementById("list-problem"), async () => {
    if (list.files.length) await questions.first().takeFile(list.files[0]);
  }));

onSubmit(form, async ({ briefing, groups, drill, roster }) => {
  const [first, ...further] = await questions.read();
  const { id } = await api("POST", "/meetings", {
    ...first,
    questions: further,
    briefing: briefing.value,
    groups: groups.value.split("\n"),
    drill: drill.checked,
    time_zone: zone.value,
    roster_of: roster?.checked ? roster.value : null,
  });
  await goTo(`/meetings/${id}`);
});

const zones = new Set([start.time_zone ?? ownTimeZone(), ownTimeZone(), "UTC", ...(Intl.supportedValuesOf?.("timeZone") ?? [])]);
fill(zone, [...zones].map((name) => h("option", { value: name }, name.replaceAll("_", " "))));
showLocalTimes();
questions.first().focus();
