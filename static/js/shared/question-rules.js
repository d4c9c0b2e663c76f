// @ts-check
// The part of the question form that sets its rules: a named set, and the single rules folded away.
import { api, ApiError } from "./api.js";
import { criteriaFields } from "./criteria-fields.js";
import { fill, h } from "./dom.js";
import { check, freshId, refuseAt, sentence } from "./fields.js";
import { ruleFields, written } from "./rule-fields.js";
import { _, ngettext } from "./words.js";

/**
 * @typedef {import("./rule-fields.js").Settings} Settings
 * @typedef {{name: string, title: string, meaning: string, settings: Settings}} Preset
 * @typedef {{rows: import("./rule-fields.js").Row[], usual: Settings, presets: Preset[]}} KindForm
 */

const PAUSE = 300;

/**
 * @param {string} legend
 * @param {Preset[]} presets
 * @param {ReturnType<typeof ruleFields>} rules
 */
function presetChoice(legend, presets, rules) {
  const name = freshId();
  const radios = presets.map(({ settings }) => h("input", { type: "radio", name, oninput: () => rules.set(settings) }));
  return {
    field: h("fieldset.presets", h("legend", legend), presets.map(({ title, meaning }, at) => check(radios[at], title, meaning))),
    /** Tick the set that the single rules now amount to, and give its title. */
    match() {
      const now = rules.values();
      const same = presets.find(({ settings }) => Object.keys(settings).every((rule) => written(now[rule]) === written(settings[rule])));
      radios.forEach((radio, at) => (radio.checked = presets[at] === same));
      return same?.title;
    },
  };
}

/** @param {unknown[]} fields */
const singleRules = (...fields) => h("details", h("summary", _("Single rules")), h(".stack",
  h("p.hint", _("Thresholds and shares run from 0 to 1: write 0.75 or 3/4.")), fields));

/**
 * @param {KindForm} form
 * @param {Settings} settings
 */
function choosing({ rows, presets }, settings) {
  const own = rows.filter(({ name }) => name !== "winners");
  const rules = ruleFields([{ name: "winners", label: _("How many to choose"), meaning: "", choices: null, main: true }, ...own], settings);
  const winners = /** @type {HTMLElement} */ (rules.fields.get("winners"));
  winners.className = "how-many";
  Object.assign(/** @type {object} */ (winners.querySelector("input")), { type: "number", min: 1, required: true });
  const named = presetChoice(_("Rules"), presets, rules);
  const criteria = criteriaFields(settings.criteria ?? []);
  const fields = (/** @type {boolean} */ main) => own.filter((row) => row.main === main).map(({ name }) => rules.fields.get(name));
  return {
    fold: _("Rules, criteria and anonymity"),
    shown: winners,
    folded: [named.field, criteria.field],
    checks: [],
    single: singleRules(fields(true),
      h("details", h("summary", _("Advice, clusters, trust and penalties")), h(".stack", fields(false)))),
    /** @returns {Settings} */
    values: () => ({ ...rules.values(), criteria: criteria.values(), scale: settings.scale }),
    review() {
      const { length } = criteria.values();
      return [named.match() ?? _("Your own rules"), length > 0 && ngettext("%(count)s criterion", "%(count)s criteria", length)];
    },
    /** @type {typeof rules.refuse} */
    refuse(name, text) {
      if (name !== "criteria") return rules.refuse(name, text);
      refuseAt(criteria.field, _("Give each criterion a name of its own, of up to 200 characters, and a weight from 0.001 to 1000."));
      return true;
    },
  };
}

/**
 * @param {KindForm} form
 * @param {Settings} settings
 */
function rating({ rows, presets }, settings) {
  const rules = ruleFields(rows.filter(({ name }) => name !== "show_groups"), settings);
  const named = presetChoice(_("How to rate"), presets, rules);
  const groups = h("input", { type: "checkbox", checked: settings.show_groups });
  const inWords = h("p.notice.in-words", { role: "status" });
  /** @returns {Settings} */
  const values = () => ({ ...rules.values(), show_groups: groups.checked });
  let [pause, worded] = [0, ""];

  /** @param {string} asked */
  async function word(asked) {
    let said = [];
    try {
      const { rule, problems } = await api("POST", "/questions/check", { title: "", kind: "rate", settings: values() });
      said = rule.length ? rule : Object.entries(problems).filter(([field]) => field !== "title").map(([, text]) => sentence(text));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
    }
    if (asked !== worded) return;
    fill(inWords, said.join(" ") || null);
    if (!said.length) worded = "";
  }

  return {
    fold: _("Rules and anonymity"),
    shown: h(".stack.tight", named.field, inWords),
    folded: [],
    checks: [check(groups, _("Show experts the results by group"), _("A group of under three is never shown."))],
    single: singleRules([...rules.fields.values()]),
    values,
    review() {
      const asked = JSON.stringify(values());
      if (asked !== worded) {
        clearTimeout(pause);
        pause = setTimeout(word, PAUSE, (worded = asked));
      }
      return [!named.match() && _("Your own scale"), groups.checked && _("By group")];
    },
    refuse: rules.refuse,
  };
}

/** `shown` is always in view. `review` follows every change, and gives a few words on what is folded away. */
export const RULES_OF = { choose: choosing, rate: rating };
