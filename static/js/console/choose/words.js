// @ts-check
// The frame's sentences about options.
import { _, ngettext } from "../../shared/words.js";

/** @typedef {typeof words} Words */
/** @typedef {{counted: string, needed: string, seats: string}} Quorum */

export const words = {
  gather: _("Gather the options"),
  gathering: _("Experts suggest options from their phones, and you accept, merge or decline them."),
  tooFew: _("There are too few options for a round."),
  add: _("Add an option"),
  addIt: _("Add the option"),
  name: _("Name"),
  description: _("Description (optional)"),
  suggesting: _("Experts can suggest options"),
  notSuggesting: _("Options from the room"),
  soFar: _("Options so far"),
  briefing: _("Briefing and options"),
  makeOne: _("Make one option…"),
  into: _("Into which option?"),
  fresh: _("Make it a fresh look: ask the whole question again, and judge nobody"),
  quorumMet: (/** @type {Quorum} */ quorum) => _("%(counted)s of %(seats)s have taken part, so the quorum of %(needed)s is met.", quorum),
  quorumAwaited: (/** @type {{needed: string}} */ quorum) => _("The quorum of %(needed)s is not met yet.", quorum),
  quorumMissed: (/** @type {Quorum} */ quorum) => [
    _("Only %(counted)s of %(seats)s have taken part, and the quorum is %(needed)s.", quorum),
    _("You will get a result, but it cannot count as agreed. Those who are missing are recorded as absent, and can answer in the next round."),
  ],
  excused: (/** @type {number} */ count) => ngettext("%(count)s is counted without answering, as nothing new is asked of them.",
    "%(count)s are counted without answering, as nothing new is asked of them.", count),
  updated: _("Everyone sees it at once. The next round is then a fresh look, in which nobody is judged for changing their mind."),
  madeOf: (/** @type {number} */ count) => ngettext("Make an option of %(count)s suggestion", "Make one option of %(count)s suggestions", count),
  like: (/** @type {string} */ option) => _("Like the option %(option)s", { option }),
  stance: (/** @type {string | null} */ stance, /** @type {string} */ option) =>
    (stance === "against" ? _("Against %(option)s", { option }) : _("For %(option)s", { option })),
};
