// Small pieces that every view of the console is built from.
import { h } from "../shared/dom.js";
import { _, timeText } from "../shared/words.js";

let ids = 0;

export const badge = (text, tone = "plain") => h(`span.badge.${tone}`, text);

/** Something that a person wrote, with its line breaks and its own direction. */
export const quoted = (text) => h("p.typed", { dir: "auto" }, text);

/** For a table that may be wider than the page. */
export const scrolling = (label, table) => h(".chart-table", { tabindex: 0, role: "group", "aria-label": label }, table);

export function time(moment) {
  const at = new Date(moment);
  const today = at.toDateString() === new Date().toDateString();
  const style = { timeStyle: "short", dateStyle: today ? undefined : "medium" };
  return h("time", { datetime: moment, title: timeText(at, { dateStyle: "medium", timeStyle: "medium" }) }, timeText(at, style));
}

/** `style` is classes, such as ".small.quiet". `about` tells apart buttons with the same text. */
export function button(text, onclick, style = "", about = "") {
  const label = about ? `${text}: ${about}` : null;
  return h(`button${style}`, { type: "button", onclick, "aria-label": label, "data-acts": onclick.acts }, text);
}

export const newTab = (text, href, style = "") =>
  h(`a${style}`, { href, target: "_blank" }, text, h("span.unseen", ` ${_("(opens a new tab)")}`));

export function card(title, ...children) {
  const id = `part-${++ids}`;
  return h("section.card.stack", { "aria-labelledby": id, tabindex: -1 }, h("h2", { id }, title), children);
}

export function field(label, control, hint) {
  control.id = `part-${++ids}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(".field",
    h("label", { for: control.id }, label),
    hint && h("p.hint", { id: `${control.id}-hint` }, hint),
    control);
}

export const line = (name, value = "", more = {}) =>
  h("input", { name, value, dir: "auto", autocomplete: "off", required: true, ...more });

export const paragraph = (name, value = "", more = {}) =>
  h("textarea", { name, rows: 3, dir: "auto", required: true, ...more }, value);

/** `choices` are pairs of a value and its words. */
export const select = (name, choices, chosen) =>
  h("select", { name }, choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text)));

export const check = (name, text, more = {}) =>
  h("label.check", h("input", { type: "checkbox", name, ...more }), h("span", text));

export const fact = (term, ...details) => h("div", h("dt", term), h("dd", details));

/** One thing that a moderator can do: what it is and when it takes effect, then its controls. */
export const offer = (title, hint, ...controls) =>
  h(".offer", h("div", h("h3", title), hint && h("p.hint", hint)), h(".row", controls));
