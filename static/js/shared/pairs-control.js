// Pairs of options compared in words. Nothing is chosen beforehand, and a blank pair is not sent.
import { contradictionNote, contradictions } from "./contradictions.js";
import { fill, h, woven } from "./dom.js";
import { optionName, setOff } from "./labels.js";
import { preferenceWords, strengths } from "./preference-words.js";
import { translated, worded } from "./wording.js";
import { _ } from "./words.js";

const MORE_AT_ONCE = 10;
let groups = 0;

export const pairKey = (pair) => JSON.stringify(pair.slice(0, 2).sort());

/** Every pair, neighbours first: the first n - 1 link all the options. */
export const everyPair = (names) =>
  names.flatMap((_name, gap) => (gap ? names.slice(gap).map((b, at) => [names[at], b]) : []));

/**
 * Shows the first `shown` of `pairs` ([a, b]), and the rest on request. `values` ([a, b, p]) are
 * those already answered. `hint(a, b)` may add a line to a pair; `onChange(values)` follows a tap.
 * `more` is the label of the button for the rest.
 * @param {Record<string, any>} options
 */
export function pairsControl({ pairs, shown = pairs.length, values = [], hint, onChange, more: moreLabel = _("Compare more pairs") }) {
  const given = new Map(values.map((value) => [pairKey(value), value]));
  const drawn = new Set();
  const list = h(".stack");
  const doubts = h(".doubts", { role: "status" });
  const doubt = () => fill(doubts, contradictionNote(contradictions([...given.values()])));
  const rest = () => pairs.filter((pair) => !drawn.has(pairKey(pair)));

  function add(pair) {
    const [key, [a, b]] = [pairKey(pair), pair];
    const [first, , p] = given.get(key) ?? [];
    drawn.add(key);
    return list.appendChild(
      pairField(a, b, first === b ? 1 - p : p, hint?.(a, b), (chosen) => {
        if (chosen === undefined) given.delete(key);
        else given.set(key, [a, b, chosen]);
        doubt();
        onChange([...given.values()]);
      }),
    );
  }

  const names = [...new Set(pairs.flat())];
  const about = h("select", { "data-key": "pairs-about" }, h("option", { value: "" }, _("Any option")),
    names.map((name, at) => h("option", { value: at }, translated(name))));
  const none = h("p.hint", { role: "status" });
  const more = h(
    ".stack.tight",
    pairs.length > shown + MORE_AT_ONCE && h("label.field", _("More pairs with"), about),
    h("button", { type: "button", "data-key": "more-pairs", onclick: addMore }, moreLabel),
    none,
  );

  function addMore() {
    const wanted = rest().filter((pair) => !about.value || pair.includes(names[about.value]));
    wanted.slice(0, MORE_AT_ONCE).map(add)[0]?.querySelector("input").focus();
    none.textContent = wanted.length ? "" : _("Every pair with that option is already above.");
    more.hidden = !rest().length;
  }

  pairs.filter((pair, at) => at < shown || given.has(pairKey(pair))).forEach(add);
  more.hidden = !rest().length;
  doubt();
  return h(".stack", list, doubts, more);
}

function pairField(a, b, p, hint, choose) {
  const name = `pair-${++groups}`;
  const blank = h("button.quiet.small", { type: "button", onclick: unset }, _("Clear"));
  const choice = (value, word) => {
    const input = h("input", {
      type: "radio",
      name,
      checked: p !== undefined && preferenceWords(a, b, p) === preferenceWords(a, b, value),
      "aria-label": preferenceWords(a, b, value),
      "data-key": `${pairKey([a, b])}${value}`,
      onchange: () => set(value),
    });
    return h("label.choice", input, h("span", word));
  };
  const better = (option, valueOf) => h(
    ".better",
    h("span", woven(_("%(option)s is better:"), { option: optionName(option) })),
    h(".choices", strengths().map(({ value, word }) => choice(valueOf(value), word))),
  );
  const field = h(
    "fieldset.pair.card",
    h("legend", woven(_("%(a)s or %(b)s?"), { a: worded(a), b: worded(b) }).map((part) => (part instanceof Node ? part : h("span.or", part)))),
    hint && h("p.hint.typed", setOff(hint, [a, b])),
    better(a, (value) => value),
    better(b, (value) => Number((1 - value).toFixed(6))),
    h(".choices", choice(0.5, _("equal")), blank),
  );

  function set(value) {
    blank.style.visibility = value === undefined ? "hidden" : "";
    choose(value);
  }

  function unset() {
    for (const input of field.querySelectorAll("input")) input.checked = false;
    field.querySelector("input").focus();
    set(undefined);
  }

  blank.style.visibility = p === undefined ? "hidden" : "";
  return field;
}
