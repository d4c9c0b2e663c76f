// Where an expert stands in the closest contest: the heads on each side, and the room's median.
import { h, woven } from "../shared/dom.js";
import { optionName, shortLabels } from "../shared/labels.js";
import { Opinion } from "../shared/opinion.js";
import { preferenceWords } from "../shared/preference-words.js";
import { _, number } from "../shared/words.js";

export function standChart(state) {
  const { result, opinion, group, alternatives } = state;
  const { pair: [a, b], heads } = result.duels[0];
  if (!opinion || ![a, b].every((name) => alternatives.includes(name))) return null;
  const label = shortLabels(state);
  const own = new Opinion(state, opinion).of(a, b);
  // Where scores decide, the group's opinion is a mean, which a few extreme answers can tilt.
  const median = result.by_heads ? new Opinion(state, group).of(a, b) : null;
  const mark = (kind, p, word) => p !== null && h(`.mark.${kind}`, { style: `inset-inline-start: ${(100 - p * 100).toFixed(1)}%; --at: ${1 - p}` }, h("span", word));
  const reading = [
    own === null ? _("You have not compared these two.") : _("Your answer: %(words)s.", { words: preferenceWords(a, b, own) }),
    median !== null && _("The room's middle answer: %(words)s.", { words: preferenceWords(a, b, median) }),
  ].filter(Boolean);
  return h(
    "section.card.stack.tight",
    h("h2", _("Where you stand")),
    h(".ends", [a, b].map((name, at) => h("p", woven(_("%(count)s for %(option)s"), { count: h("b.heads", number(heads[at])), option: optionName(name, label(name)) })))),
    h(".track", { role: "img", "aria-label": reading.join(" ") }, mark("group", median, _("Room's middle")), mark("you", own, _("You"))),
    own === null && h("p.hint", reading[0]),
  );
}
