// The question's rules: the main ones on show, and all of them to change.
import { h } from "../shared/dom.js";
import { ruleFields, ruleText, written } from "../shared/rule-fields.js";
import { _ } from "../shared/words.js";
import { form, rider } from "./dialog.js";
import { call, isOver, page } from "./meeting.js";
import { button, card } from "./parts.js";
import { region, shownWhen } from "./patch.js";

const changeRules = form("rules", ({ question, settings, round, result }, _about, typed) => {
  const kind = page.kinds[question.kind];
  const fixed = kind.rows.filter((row) => row.fixed && round);
  const [rules, draft] = [ruleFields(kind.rows, settings), rider("rules", typed)];
  rules.set(draft.kept() ?? {});
  const fields = (main) => kind.rows.filter((row) => row.main === main && !fixed.includes(row)).map(({ name }) => rules.fields.get(name));
  const keep = () => draft.keep(rules.changes());
  const meaning = h("p.hint", { role: "status" });
  const preset = (set) => button(set.title, () => {
    rules.set(set.settings);
    meaning.textContent = set.meaning;
    keep();
  }, ".small");
  const presets = kind.presets.filter((set) => fixed.every(({ name }) => written(set.settings[name] ?? settings[name]) === written(settings[name])));
  return {
    title: _("Change the rules"),
    wide: true,
    body: [
      h("p", _("They hold from the next close, and results so far stay as they are. Thresholds and shares run from 0 to 1: write 0.75 or 3/4.")),
      presets.length > 0 && h("fieldset.stack.tight", h("legend", _("Fill in a set of rules")), h(".row", presets.map(preset)), meaning),
      h(".stack", { oninput: keep },
        h(".stack", fields(true)),
        fields(false).length > 0 && h("details", h("summary", _("Advice, clusters, trust and penalties")), h(".stack",
          result && h("p.notice", _("Rules about clusters, links, unknown trust and the weight limit wait until you press “Cluster afresh”.")),
          h(".stack", fields(false))))),
      draft.input,
    ],
    submit: _("Save the rules"),
    async run() {
      const changes = rules.changes();
      await call("PATCH", "/settings", changes).catch((error) => {
        throw Object.assign(error, { beside: rules.refuse(error.reply?.setting, error.message) });
      });
      if (result && kind.rows.some(({ name, groundwork }) => groundwork && name in changes)) return _("Saved. Press “Cluster afresh” for the clusters and weights to follow.");
      return Object.keys(changes).length ? _("The rules hold from the next close.") : _("Nothing was changed.");
    },
  };
});

/** The main rules, and any other that departs from its default. */
const summary = ({ kind, settings }) => page.kinds[kind].rows
  .filter(({ name, main }) => main || written(settings[name]) !== written(page.kinds[kind].usual[name]))
  .map((row) => h("div", h("dt", row.label), h("dd", ruleText(row, settings[row.name]))));

export const rulesCard = () => card(_("Rules"),
  region("dl.facts", ({ question, settings }) => ({ kind: question.kind, settings }), summary),
  shownWhen((state) => !isOver(state), h(".row", button(_("Change the rules"), () => changeRules(), ".small"))));
