// The form for a new meeting. It shows how the options were read before anything is made.
import { api, ApiError } from "../shared/api.js";
import { fill, h, named } from "../shared/dom.js";
import { _, ngettext } from "../shared/words.js";
import { asFile, attempt, formData, goTo, isOutage, onSubmit, ownTimeZone, serverBack } from "./forms.js";

const start = JSON.parse(document.getElementById("start").textContent);
const form = document.getElementById("new-meeting");
const { title, options, zone, list, preset } = form.elements;
const understood = document.getElementById("understood");
const rules = [...form.querySelectorAll("[data-rule]")];

// Options that were copied or read from a file stay exact for as long as their line is untouched.
let given = new Map();

const read = (file) => api("POST", "/uploads/options", formData({ file }));

async function currentOptions() {
  const lines = options.value.split("\n").filter((line) => line.trim());
  const exact = lines.map((line) => given.get(line));
  if (exact.every(Boolean)) return exact;
  const found = await read(asFile(options.value, _("Options")));
  return found.length === lines.length ? found.map((option, at) => exact[at] ?? option) : found;
}

function takeOptions(exact) {
  const lines = exact.map(({ name, description }) => (description ? `${name}: ${description}` : name));
  options.value = lines.map((line) => line.replace(/\s+/g, " ")).join("\n");
  given = new Map(options.value.split("\n").map((line, at) => [line, exact[at]]));
  showOptions();
}

async function showOptions() {
  const text = options.value;
  options.rows = Math.min(14, Math.max(5, text.split("\n").length + 1));
  // One option is no fault while the second is still to be typed.
  const several = /\S\s*[\n,;\t]\s*\S/.test(text);
  let shown = null;
  try {
    const found = several ? await currentOptions() : [];
    shown = found.length > 0 && [
      ngettext("%(count)s option:", "%(count)s options:", found.length),
      found.map(({ name, description }) =>
        h("span.chip", named(name), description !== "" && [" ", h("bdi.hint", { title: description }, description)])),
    ];
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    shown = error.message;
    if (isOutage(error)) serverBack().then(() => options.value === text && showOptions());
  }
  if (options.value === text) fill(understood, shown);
}

let pause;
options.addEventListener("input", () => {
  clearTimeout(pause);
  pause = setTimeout(showOptions, 400);
});

list.addEventListener("change", () =>
  attempt(form.querySelector("[role=alert]"), async () => {
    if (list.files.length) takeOptions(await read(list.files[0]));
  }));

// A question pasted together with its options goes into both fields.
title.addEventListener("paste", (event) => {
  const [first, ...rest] = event.clipboardData.getData("text").trim().split(/\r?\n/);
  if (rest.length < 2 || options.value) return;
  event.preventDefault();
  title.setRangeText(first, title.selectionStart, title.selectionEnd, "end");
  options.value = rest.join("\n").trim();
  showOptions();
});

const typedRules = () => Object.fromEntries(rules.map((rule) => [rule.dataset.rule, rule.value]));

function setRules(values) {
  for (const rule of rules) rule.value = values[rule.dataset.rule];
  describeRules();
}

function describeRules() {
  const same = (name) => rules.every((rule) => rule.value === start.presets[name][rule.dataset.rule]);
  for (const radio of preset) radio.checked = same(radio.value);
  const words = { default: _("recommended"), paper: _("as published") };
  document.getElementById("rules-state").textContent = words[preset.value] ?? _("your own");
}

for (const radio of preset) radio.addEventListener("change", () => setRules(start.presets[radio.value]));
for (const rule of rules) rule.addEventListener("input", describeRules);

/** The field of a rule that was refused may be folded away. */
function pointAtRule(error) {
  const refused = rules.find(({ dataset }) => dataset.rule === error.reply?.setting);
  for (const fold of form.querySelectorAll("details")) fold.open ||= fold.contains(refused ?? null);
  refused?.focus();
  throw error;
}

onSubmit(form, async ({ briefing, drill, roster }) => {
  const found = await currentOptions();
  const { id } = await api("POST", "/meetings", {
    title: title.value,
    alternatives: found.map(({ name }) => name),
    descriptions: Object.fromEntries(found.map(({ name, description }) => [name, description])),
    briefing: briefing.value,
    drill: drill.checked,
    time_zone: zone.value,
    settings: typedRules(),
    roster_of: roster?.checked ? roster.value : null,
  }).catch(pointAtRule);
  await goTo(`/meetings/${id}`);
});

const zones = new Set([start.time_zone ?? ownTimeZone(), ownTimeZone(), "UTC", ...(Intl.supportedValuesOf?.("timeZone") ?? [])]);
fill(zone, [...zones].map((name) => h("option", { value: name }, name.replaceAll("_", " "))));
setRules(start.rules);
if (start.options.length) takeOptions(start.options);
else showOptions();
