// A ranking made by tapping the options in order. The options never move under the finger.
import { announce, fill, h, named } from "./dom.js";
import { allTranslated, translated, worded } from "./wording.js";
import { _, ngettext } from "./words.js";

const SHORT_DESCRIPTION = 110;
// Past this many options, few people rank them all.
const MANY = 8;

/** Each option's place in a list of tiers, from 1. Those tied share the first of their places. */
export function places(tiers) {
  const place = new Map();
  for (const tier of tiers) {
    const number = place.size + 1;
    for (const name of tier) place.set(name, number);
  }
  return place;
}

const without = (tiers, name) =>
  tiers.map((tier) => tier.filter((other) => other !== name)).filter((tier) => tier.length);

/**
 * `tiers` is a list of lists of names, best first. `onChange(tiers)` follows every tap.
 * `apart` maps the options that do not go last when left untapped to a line that says so.
 */
export function rankingControl({ alternatives, descriptions = [], tiers = [], apart, onChange }) {
  const history = [];
  const many = alternatives.length > MANY;
  const buttons = alternatives.map((name, at) => optionButton(translated(name), translated(descriptions[at]), apart.get(name), at, () => toggle(name)));
  const progress = h("p.hint");
  const undo = h("button.small", { type: "button", "data-key": "undo", onclick: stepBack }, _("Undo"));
  const clear = h("button.small", { type: "button", "data-key": "clear", onclick: restart }, _("Start again"));
  const order = h("ol.order");
  const ties = h("details", { "data-key": "ties" }, h("summary", _("Make a tie, or reorder")), order);
  const element = h(
    ".stack.tight",
    h("p", _("Tap the options in order, best first."), " ", many && _("Stop when you like: the rest tie for last.")),
    h("ul.options", buttons.map(({ item }) => item)),
    h(".row.ranking-tools", progress, h(".row", undo, clear)),
    ties,
  );

  function set(next, name) {
    tiers = next;
    draw();
    onChange(tiers);
    const place = places(tiers).get(name);
    const said = place ? _("%(name)s is in place %(place)s.", { name: translated(name), place }) : "";
    announce(`${said} ${progress.textContent}`);
  }

  function change(next, name) {
    history.push(tiers);
    set(next, name);
  }

  function toggle(name) {
    change(places(tiers).has(name) ? without(tiers, name) : [...tiers, [name]], name);
  }

  function stepBack() {
    set(history.pop() ?? without(tiers, tiers.flat().at(-1)));
    if (undo.disabled) buttons[0].button.focus();
  }

  function restart() {
    change([]);
    buttons[0].button.focus();
  }

  function toggleTie(name) {
    const at = tiers.findIndex((tier) => tier.includes(name));
    const [tier, cut] = [tiers[at], tiers[at].indexOf(name)];
    const next = [...tiers];
    if (cut) next.splice(at, 1, tier.slice(0, cut), tier.slice(cut));
    else next.splice(at - 1, 2, [...tiers[at - 1], ...tier]);
    change(next, name);
  }

  function moveUp(name) {
    const at = tiers.findIndex((tier) => tier.includes(name));
    const above = tiers[at].length > 1 ? at : at - 1;
    change([...tiers.slice(0, above), [name], ...without(tiers.slice(above), name)], name);
  }

  function orderRow(name, place, first, tied) {
    const key = alternatives.indexOf(name);
    const tool = (kind, act, attributes, text) =>
      h("button.small", { type: "button", "data-key": `${kind}-${key}`, onclick: () => act(name), ...attributes }, text);
    return h(
      "li",
      h("span.place", String(place)),
      h("span.name", worded(name)),
      !first && [
        tool("tie", toggleTie, { "aria-pressed": String(tied), "aria-label": _("Tie %(name)s with the one above", allTranslated({ name })) }, _("Tie")),
        tool("up", moveUp, { "aria-label": _("Up one place: %(name)s", allTranslated({ name })) }, _("Up")),
      ],
    );
  }

  function draw() {
    const place = places(tiers);
    const left = alternatives.filter((name) => !place.has(name) && !apart.has(name)).length;
    buttons.forEach(({ show }, at) => show(place.get(alternatives[at])));
    progress.textContent = !place.size
      ? _("None ranked yet.")
      : left
        ? ngettext("%(count)s left. It goes last.", "%(count)s left. They tie for last.", left)
        : place.size < alternatives.length
          ? _("%(count)s of %(all)s ranked.", { count: place.size, all: alternatives.length })
          : _("All ranked.");
    element.classList.toggle("ready", place.size === alternatives.length || (many && place.size > 0));
    undo.disabled = !place.size && !history.length;
    clear.disabled = !place.size;
    ties.hidden = place.size < 2;
    const focused = order.contains(document.activeElement) && document.activeElement.dataset.key;
    fill(order, tiers.map((tier, t) => tier.map((name, i) => orderRow(name, place.get(name), !t && !i, i > 0))));
    if (focused) (order.querySelector(`[data-key="${focused}"]`) ?? ties.firstChild).focus();
  }

  draw();
  return element;
}

function optionButton(name, description, untapped, key, toggle) {
  const badge = h("span.place", { "aria-hidden": "true" });
  const spoken = h("span.unseen");
  const note = h("span.untapped");
  const long = description?.length > SHORT_DESCRIPTION;
  const button = h(
    "button.option",
    { type: "button", "data-key": `option-${key}`, onclick: toggle },
    badge,
    h("span.option-text", named(name), spoken, description && !long ? h("span.hint", { dir: "auto" }, description) : null, note),
  );
  const more = long && h(
    "details.about",
    { "data-key": `about-${key}` },
    h("summary", _("About %(name)s", { name })),
    h("p.typed", { dir: "auto" }, description),
  );
  const show = (place) => {
    badge.textContent = place ?? "";
    spoken.textContent = place ? `, ${_("place %(place)s", { place })}` : "";
    note.textContent = (!place && untapped) || "";
    button.setAttribute("aria-pressed", String(Boolean(place)));
  };
  return { button, show, item: h("li", button, more) };
}
