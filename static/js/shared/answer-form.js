// An opinion on the whole question, as a ranking, as pairs or as ratings on criteria. It needs css/answer-form.css.
import { criteriaControl } from "./criteria-control.js";
import { fill, h } from "./dom.js";
import { everyPair, pairKey, pairsControl } from "./pairs-control.js";
import { preferenceWords } from "./preference-words.js";
import { rankingControl } from "./ranking-control.js";
import { allTranslated, translated } from "./wording.js";
import { _ } from "./words.js";

const SHOWN_TO_AMEND = 10;

/** An answer that is not ready to send. The message says what it lacks. */
export class Incomplete extends Error {}

/** A ranking with every place as a list. */
export const tiersOf = (ranking = []) => ranking.map((place) => [place].flat());

/**
 * Gives `{element, answer(), soFar()}`; `answer()` throws Incomplete. The element is not a <form>.
 * `draft` is what `onChange(draft)` last gave, or an answer. With `amend`, pairs change an opinion
 * that exists, so any one will do: `amend.first` are shown first, each with `amend.hint(a, b)`.
 * `seen` are the options that were there when the form was opened. Only these go last by being
 * left untapped, and not one of them that the draft has judged in a `new` pair.
 * With `criteria` and their `scale` it starts on ratings, and with `ratingsOnly` offers nothing else.
 * @param {Record<string, any>} options
 */
export function answerForm({ alternatives, descriptions, seen = alternatives, draft = {}, amend, criteria = [], scale, ratingsOnly, onChange }) {
  const offered = (name) => alternatives.includes(name);
  const judged = draft.new ?? [];
  const now = {
    mode: ratingsOnly ? "ratings" : (draft.mode ?? (criteria.length ? "ratings" : draft.pairs ? "pairs" : "ranking")),
    ranking: tiersOf(draft.ranking).map((tier) => tier.filter(offered)).filter((tier) => tier.length),
    among: draft.among ?? seen.filter((name) => !judged.some(([added]) => added === name)),
    pairs: (draft.pairs ?? []).filter(([a, b]) => offered(a) && offered(b)),
    implied: draft.implied,
    ratings: draft.ratings,
    at: draft.at,
  };
  const rating = criteria.length > 0 && criteriaControl({ alternatives, criteria, scale, ratings: now.ratings ?? [], at: now.at ?? 0, onChange: (fields) => change(fields) });
  const change = (fields) => {
    Object.assign(now, fields);
    onChange?.({ ...now });
  };
  const control = h("");
  const modes = { ...(rating && { ratings: _("Rate") }), ranking: _("Rank"), pairs: _("Compare pairs") };
  const switcher = h(
    ".choices.modes",
    { role: "radiogroup", "aria-label": _("How to answer") },
    Object.entries(modes).map(([mode, label]) => h(
      "label.choice",
      h("input", { type: "radio", name: "mode", checked: mode === now.mode, "data-key": `mode-${mode}`, onchange: () => (change({ mode }), draw()) }),
      h("span", label),
    )),
  );

  function pairs() {
    const all = new Map([...(amend?.first ?? []), ...everyPair(alternatives)].map((pair) => [pairKey(pair), pair]));
    return h(
      ".stack",
      h("p", amend ? _("Change any pair. Those left blank stay as they are.") : _("For each pair, say which is better and by how much.")),
      describedOptions(alternatives, descriptions),
      pairsControl({
        pairs: [...all.values()],
        shown: amend ? SHOWN_TO_AMEND : alternatives.length - 1,
        values: now.pairs,
        hint: amend?.hint,
        onChange: (values) => change({ pairs: values, implied: allStand(values) ? now.implied : undefined }),
      }),
    );
  }

  /** What was implied through a withdrawn option rests on the other pairs, and falls if one is changed. */
  const allStand = (values) => now.pairs.every((pair) => values.some((value) => JSON.stringify(value) === JSON.stringify(pair)));

  function untapped(name) {
    const said = judged.filter((pair) => pair.includes(name)).map((pair) => preferenceWords(...pair));
    return said.length
      ? _("You said: %(words)s. That stands unless you tap it.", { words: said })
      : _("New. Left untapped, it stays unjudged and does not go last.");
  }

  function draw() {
    if (now.mode === "ratings") return void fill(control, describedOptions(alternatives, descriptions), rating.element);
    const apart = new Map(alternatives.filter((name) => !now.among.includes(name)).map((name) => [name, untapped(name)]));
    const onChange = (ranking) => change({ ranking });
    fill(control, now.mode === "pairs" ? pairs() : rankingControl({ alternatives, descriptions, tiers: now.ranking, apart, onChange }));
  }

  function rated() {
    const given = rating.ratings().filter(([, , value]) => value !== null);
    const rows = criteria.map(({ name }) => [name, given.filter(([criterion]) => criterion === name).map((each) => each.slice(1))]);
    return { criteria: Object.fromEntries(rows.filter(([, row]) => row.length).map(([name, row]) => [name, Object.fromEntries(row)])), scale, among: alternatives };
  }

  const soFar = () => (now.mode === "ratings" ? rated() : now.mode === "pairs" ? { pairs: now.pairs, implied: now.implied } : { ranking: now.ranking });

  /** `quietly`: it is only being looked at, so the form must not turn to what is missing. */
  function answer({ quietly = false } = {}) {
    if (now.mode === "ratings") {
      const blank = rating.blank();
      if (blank && !quietly) rating.show(blank.at);
      if (blank) throw new Incomplete(_("Rate %(option)s on %(criterion)s, or tap “Cannot judge”.", allTranslated(blank)));
      if (new Set(Object.values(rated().criteria).flatMap(Object.keys)).size < 2) throw new Incomplete(_("Rate at least two options, or abstain."));
      return rated();
    }
    if (now.mode === "ranking") {
      if (!now.ranking.length) throw new Incomplete(_("Nothing is ranked yet. Tap the best option first."));
      const among = alternatives.filter((name) => [...now.among, ...now.ranking.flat()].includes(name));
      if (among.length < 2) throw new Incomplete(_("Rank at least two options."));
      const standing = judged.filter(([a, b]) => !among.includes(a) || !among.includes(b));
      const ranking = now.ranking.map((tier) => (tier.length > 1 ? tier : tier[0]));
      return { ranking, among, ...(standing.length && { new: standing }) };
    }
    const linking = [...now.pairs, ...(now.implied ?? [])];
    if (!linking.length) throw new Incomplete(_("No pair is answered yet."));
    const gap = !amend && firstGap(alternatives, linking);
    if (gap) throw new Incomplete(_("Compare %(a)s with %(b)s too, so that every option has a place.", allTranslated(gap)));
    return { ...(now.pairs.length && { pairs: now.pairs }), ...(now.implied?.length && { implied: now.implied }) };
  }

  draw();
  return { element: h(".stack", !ratingsOnly && switcher, control), answer, soFar };
}

/** Two neighbours that no chain of answered pairs links. */
function firstGap(names, pairs) {
  const linked = new Set([names[0]]);
  for (const name of linked) {
    for (const [a, b] of pairs) if (a === name || b === name) linked.add(a).add(b);
  }
  const at = names.findIndex((name) => !linked.has(name));
  return at > 0 && { a: names[at - 1], b: names[at] };
}

/** The descriptions, folded away, for controls that show only names. */
export function describedOptions(alternatives, descriptions = []) {
  const described = alternatives.map((name, at) => translated([name, descriptions[at]])).filter(([, text]) => text);
  return described.length > 0 && h(
    "details",
    { "data-key": "descriptions" },
    h("summary", _("About the options")),
    h("dl.described", described.map(([name, text]) => [h("dt", { dir: "auto" }, name), h("dd.typed", { dir: "auto" }, text)])),
  );
}
