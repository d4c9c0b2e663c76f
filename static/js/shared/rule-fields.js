// @ts-check
// A question's single rules as the fields of a form.
import { fill, h } from "./dom.js";
import { labelled, refuseAt } from "./fields.js";
import { translated } from "./wording.js";
import { _, number, plainDigits } from "./words.js";

/**
 * @typedef {Record<string, any>} Settings
 * @typedef {{name: string, label: string, meaning: string, choices: Record<string, string> | null, main: boolean}} Row
 */

const MOST_POINTS = 11;

/**
 * Text that the server reads back as exactly this value: two thirds is 2/3, and not 0.6667.
 * @param {unknown} value
 * @returns {string}
 */
export function written(value) {
  if (Array.isArray(value)) return value.join(typeof value[0] === "number" ? "–" : "|");
  if (typeof value === "number" && Number(value.toFixed(6)) !== value) {
    for (let under = 3; under <= 100; under += 1) {
      if (Math.round(value * under) / under === value) return `${Math.round(value * under)}/${under}`;
    }
  }
  return String(value ?? "none");
}

/**
 * For reading.
 * @param {Row} row
 * @param {any} value
 */
export function ruleText({ name, choices }, value) {
  if (value === null) return _("none");
  if (typeof value === "number" && !written(value).includes("/")) return number(value, { maximumFractionDigits: 6 });
  return choices?.[value] ?? (name === "labels" ? value.filter(Boolean).map(translated).join(" · ") : written(value));
}

/**
 * A box for each point of the scale.
 * @param {Row} row
 */
function pointLabels({ label, meaning }) {
  const boxes = h(".points");
  return {
    field: h("fieldset.field", h("legend", label), h("p.hint", meaning), boxes),
    texts: () => [...boxes.querySelectorAll("input")].map((box) => box.value),
    /**
     * @param {string} scale
     * @param {string[] | null} texts
     */
    show(scale, texts) {
      const [low, high] = plainDigits(scale).replace(/(\d)-/g, "$1 ").match(/-?\d+/g)?.map(Number) ?? [];
      const length = high - low < MOST_POINTS ? high - low + 1 : 0;
      fill(boxes, Array.from({ length }, (_none, at) => h("label", h("span", low + at), h("input", {
        value: texts?.[at] ?? "", dir: "auto", autocomplete: "off", "aria-label": _("Label of %(point)s", { point: low + at }),
      }))));
    },
  };
}

/**
 * @param {Row[]} rows
 * @param {Settings} settings
 */
export function ruleFields(rows, settings) {
  /** @type {Map<string, HTMLInputElement>} */
  const controls = new Map();
  const labelsRow = rows.find(({ name }) => name === "labels");
  const labels = labelsRow && pointLabels(labelsRow);
  /** @type {Map<string, HTMLElement>} */
  const fields = new Map(rows.map(({ name, label, meaning, choices }) => {
    if (labels && name === "labels") return [name, labels.field];
    const control = choices
      ? h("select", Object.entries(choices).map(([value, text]) => h("option", { value }, text)))
      : h("input", { autocomplete: "off" });
    controls.set(name, control);
    return [name, labelled(label, control, meaning, ".rule")];
  }));

  // Another scale has its own labels and ends, and the server works out any end that is left empty.
  const ends = [controls.get("high"), controls.get("low")].filter((end) => end !== undefined);
  const scale = controls.get("scale");
  for (const end of ends) end.placeholder = _("Automatic");
  scale?.addEventListener("input", () => {
    labels?.show(scale.value, null);
    for (const end of ends) end.value = "";
  });

  /** @param {Settings} some */
  function set(some) {
    for (const [name, control] of controls) if (name in some) control.value = written(some[name]);
    if (scale && "labels" in some) labels?.show(scale.value, some.labels);
  }

  /** @returns {Settings} As typed, which is how the server takes them. */
  function values() {
    const given = [...controls].filter(([, control]) => control.value.trim() || !ends.includes(control));
    const texts = labels?.texts();
    return { ...Object.fromEntries(given.map(([name, { value }]) => [name, value])), ...(texts && { labels: texts.some(Boolean) ? texts : null }) };
  }

  set(settings);
  return {
    fields,
    set,
    values,
    /** Only what was changed here, so that a deputy's change meanwhile stands. */
    changes: () => Object.fromEntries(Object.entries(values()).filter(([name, value]) => written(value) !== written(settings[name]))),
    /**
     * @param {string} name
     * @param {string} text
     */
    refuse(name, text) {
      const field = fields.get(name);
      if (field) refuseAt(field, text);
      return Boolean(field);
    },
  };
}
