// Adding, renaming and withdrawing options.
import { h } from "../shared/dom.js";
import { translated, worded } from "../shared/wording.js";
import { _ } from "../shared/words.js";
import { words } from "./choose/words.js";
import { edited, form, openDialog } from "./dialog.js";
import { acting } from "./feedback.js";
import { call, isOver } from "./meeting.js";
import { badge, button, card, field, line, paragraph } from "./parts.js";
import { region } from "./patch.js";

const fields = (name = "", description = "") => [
  field(words.name, line("name", name, { autofocus: true })),
  field(words.description, paragraph("description", description, { required: false })),
];

export const addOption = form("add-option", () => ({
  title: words.add,
  body: [
    h("p", _("Everyone sees it at once. Answers so far are kept, and those who gave them are asked only about the new option. It enters the result at the next close.")),
    fields(),
  ],
  submit: words.addIt,
  async run(values) {
    await call("POST", "/options", values);
    return _("The option was added.");
  },
}));

const rename = form("rename-option", ({ alternatives, descriptions }, old) => ({
  title: _("Rename %(old)s", { old }),
  body: [
    h("p", _("The name changes everywhere at once, and every answer is kept. For a different plan, add an option instead.")),
    fields(old, descriptions[alternatives.indexOf(old)]),
  ],
  submit: _("Save"),
  async run({ name, description }) {
    await call("POST", "/options/rename", {
      name: old, to: name, ...edited({ description }, { description: descriptions[alternatives.indexOf(old)] }),
    });
    return _("The option was saved.");
  },
}));

function withdraw(name) {
  openDialog({
    title: _("Withdraw %(name)s?", { name }),
    body: h("p", _("It leaves everyone’s screen at once, and the result at the next close. Answers about the other options are kept. You can offer it again later.")),
    submit: _("Withdraw the option"),
    danger: true,
    async run() {
      await call("POST", "/options/withdraw", { name });
      return _("The option was withdrawn.");
    },
  });
}

function options({ alternatives, descriptions, withdrawn, over }) {
  const offerAgain = (name) => acting(() => call("POST", "/options", { name }), _("It is on offer again."));
  return [
    h("ul.entries",
      alternatives.map((name, at) => h("li.offer",
        h("div", h("strong", worded(name)), descriptions[at] !== "" && h("p.hint.typed", { dir: "auto" }, translated(descriptions[at]))),
        !over && h(".row",
          button(_("Rename"), () => rename(name), ".small", translated(name)),
          button(_("Withdraw"), () => withdraw(name), ".small", translated(name))))),
      withdrawn.map((name) => h("li.offer",
        h("div", worded(name), " ", badge(_("Withdrawn"))),
        !over && button(_("Offer again"), offerAgain(name), ".small", translated(name))))),
    !over && h(".row", button(words.add, () => addOption(), ".small")),
  ];
}

export function optionsCard() {
  const pick = (state) => {
    const { alternatives, descriptions, withdrawn } = state;
    return state.question.kind === "choose" && { alternatives, descriptions, withdrawn, over: isOver(state) };
  };
  return card(_("Options"), region(".stack", pick, options));
}
