// Small things that several screens show.
import { h } from "../shared/dom.js";
import { setOff, shortLabels } from "../shared/labels.js";
import { places } from "../shared/ranking-control.js";
import { worded } from "../shared/wording.js";
import { _, ngettext, timeText } from "../shared/words.js";

export const heading = (text) => h("h1", { tabindex: "-1", "data-key": "heading" }, text);
export const typed = (text) => h("p.typed", { dir: "auto" }, text);
export const folded = (key, label, ...inside) => h("details", { "data-key": key }, h("summary", label), h(".stack.tight", inside));
export const fromTemplate = (id) => [...document.getElementById(id).content.cloneNode(true).children];
export const textLength = () => document.getElementById("seat").dataset.textLength;

export const button = (style, label, onclick, key = label) => h(`button${style}`, { type: "button", "data-key": key, onclick }, label);

/** A sentence with its options' names shortened and set off. */
export const inWords = (state, sentence) => setOff(sentence, [...state.alternatives, ...(state.result?.ranking?.flat() ?? [])], shortLabels(state));

/** A button with a line that says what it will mean. */
export function offer(key, label, meaning, onclick) {
  const attributes = { type: "button", "data-key": key, "aria-labelledby": `${key}-label`, "aria-describedby": `${key}-meaning`, onclick };
  return h("button.offer", attributes, h("span", { id: `${key}-label` }, label), h("span.hint", { id: `${key}-meaning` }, meaning));
}

/** The first few of a list, with the rest folded away. */
export function firstFew(key, selector, items, count) {
  if (items.length <= count + 1) return h(selector, items);
  const label = ngettext("%(count)s more", "%(count)s more", items.length - count);
  return h("", h(selector, items.slice(0, count)), folded(key, label, h(selector, items.slice(count))));
}

/** A line is drawn under the first `winners`. */
export function rankingList(key, tiers, winners = 0) {
  const place = places(tiers);
  const items = tiers.flatMap((tier) => tier.map((name) =>
    h("li", h("span.place", String(place.get(name))), h("span.name", worded(name)), tier.length > 1 && h("span.badge.plain", _("tied")))));
  items[winners - 1]?.classList.add("last-winner");
  return firstFew(key, "ul.order", items, Math.max(3, winners + 1));
}

export const timeOf = (moment) => timeText(moment, { hour: "2-digit", minute: "2-digit" });
