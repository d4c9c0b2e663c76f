// The meeting's rules: the main ones on show, and all of them to change.
import { h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { form } from "./dialog.js";
import { call, isOver, page } from "./meeting.js";
import { button, card, field, line, select } from "./parts.js";
import { region, shownWhen } from "./patch.js";

const MAIN = 5;
const THIRDS = { [1 / 3]: "1/3", [2 / 3]: "2/3" };

/** As the server reads it back, with nothing lost to rounding. */
const written = (value) => THIRDS[value] ?? String(value ?? "none");

const changeRules = form("rules", ({ settings, result }) => {
  const controls = new Map(page.rules.map(({ name, choices }) => [name, choices
    ? select(name, Object.entries(choices), written(settings[name]))
    : line(name, written(settings[name]), { required: false })]));
  const fields = page.rules.map(({ name, label, meaning }) => field(label, controls.get(name), meaning));
  const preset = (text, name) => button(text, () => {
    for (const [rule, control] of controls) {
      control.value = written(page.presets[name][rule]);
      control.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }, ".small");
  return {
    title: _("Change the rules"),
    wide: true,
    body: [
      h("p", _("They hold from the next close, and results so far stay as they are. Thresholds and shares run from 0 to 1: write 0.75 or 3/4.")),
      h(".halves.rules", fields.slice(0, MAIN)),
      h("details", h("summary", _("Advice, clusters, trust and penalties")), h(".stack",
        h("p.notice", _("Once there is a result, rules about clusters, links, unknown trust and the weight limit wait until you press “Cluster afresh”.")),
        h(".halves.rules", fields.slice(MAIN)),
        h(".row", preset(_("Fill in the recommended rules"), "default"), preset(_("Fill in the published method’s"), "paper")),
        h("p.hint", _("The published method does not count heads, so it can call a divided room agreed.")))),
    ],
    submit: _("Save the rules"),
    async run(values) {
      // Only what was changed here, so that a deputy's change meanwhile stands.
      const changes = Object.entries(values).filter(([name, value]) => value !== written(settings[name]));
      await call("PATCH", "/settings", Object.fromEntries(changes));
      const waits = page.rules.some(({ name, groundwork }) => groundwork && changes.some(([changed]) => changed === name));
      if (result && waits) return _("Saved. Press “Cluster afresh” for the clusters and weights to follow.");
      return changes.length ? _("The rules hold from the next close.") : _("Nothing was changed.");
    },
  };
});

/** The main rules, and any other that departs from its default. */
const summary = (settings) => page.rules
  .filter(({ name }, at) => at < MAIN || settings[name] !== page.presets.default[name])
  .map(({ name, label, choices }) => h("div", h("dt", label), h("dd", choices?.[settings[name]] ?? written(settings[name]))));

export const rulesCard = () => card(_("Rules"),
  region("dl.facts", (state) => state.settings, summary),
  shownWhen((state) => !isOver(state), h(".row", button(_("Change the rules"), () => changeRules(), ".small"))));
