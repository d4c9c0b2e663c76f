// @ts-check
// Labelled controls, and a refusal beside the one that it is about.
import { h } from "./dom.js";

let ids = 0;

export const freshId = () => `field-${++ids}`;

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 * @param {string} [style]
 * @returns {HTMLElement}
 */
export function labelled(label, control, hint = "", style = ".field") {
  const id = (control.id = freshId());
  if (hint) control.setAttribute("aria-describedby", `${id}-hint`);
  return h(style, h("div", h("label", { for: id }, label), hint ? h("p.hint", { id: `${id}-hint` }, hint) : null), control);
}

/**
 * @param {HTMLElement} box
 * @param {string} text
 * @param {string} hint
 */
export const check = (box, text, hint) => h("label.check", box, h("span", text, hint !== "" && h("span.hint", ` ${hint}`)));

/**
 * Until anything in its form is changed. The field may be folded away.
 * @param {HTMLElement} field
 * @param {string} text
 */
export function refuseAt(field, text) {
  const control = /** @type {HTMLElement} */ (field.querySelector("input, select, textarea, summary"));
  const said = h("p.refusal", { role: "alert", id: freshId() }, sentence(text));
  field.querySelector(".refusal")?.remove();
  field.append(said);
  for (let fold = field.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
  control.ariaInvalid = "true";
  control.setAttribute("aria-errormessage", said.id);
  control.focus({ preventScroll: true });
  said.scrollIntoView({ block: "center" });
  field.closest("form")?.addEventListener("input", () => {
    said.remove();
    control.ariaInvalid = null;
    control.removeAttribute("aria-errormessage");
  }, { once: true });
}

/**
 * Tell the form of a change that was not typed.
 * @param {Element} element
 */
export const changed = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));
