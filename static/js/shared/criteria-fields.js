// @ts-check
// The criteria of a question, each with its weight.
import { h } from "./dom.js";
import { changed } from "./fields.js";
import { written } from "./rule-fields.js";
import { _ } from "./words.js";

/** @typedef {{name: string, weight: number | string}} Criterion */

const MOST = 8;

/** @param {Criterion[]} given */
export function criteriaFields(given) {
  const list = h(".criteria-rows");
  const more = h("button.small", { type: "button", onclick: () => add({ name: "", weight: 1 }).focus() }, _("Add a criterion"));
  const field = h("fieldset.field", h("legend", _("Criteria")),
    h("p.hint", _("Optional. Experts then rate every option on each, instead of ranking. High is always good, so write “Low cost”. A weight of 2 counts double.")),
    list, h("p", more));

  /** @param {Criterion} criterion */
  function add({ name, weight }) {
    const box = h("input", { value: name, dir: "auto", autocomplete: "off" });
    const remove = () => {
      row.remove();
      more.hidden = false;
      more.focus();
      changed(field);
    };
    const row = h(".criterion-row",
      h("label", h("span.hint", _("Criterion")), box),
      h("label", h("span.hint", _("Weight")), h("input", { value: written(weight), inputmode: "decimal", autocomplete: "off" })),
      h("button.quiet", { type: "button", onclick: remove, "aria-label": _("Remove this criterion") }, "✕"));
    list.append(row);
    more.hidden = list.children.length >= MOST;
    return box;
  }

  /** @returns {Criterion[]} */
  const values = () => [...list.children]
    .map((row) => [...row.querySelectorAll("input")].map((box) => box.value.trim()))
    .filter(([name]) => name)
    .map(([name, weight]) => ({ name, weight: weight || 1 }));

  given.forEach(add);
  return { field, values };
}
