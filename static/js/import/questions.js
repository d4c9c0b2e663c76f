// What a file leaves open, put to the moderator. Nothing is chosen for them.
import { check, field, line, select } from "../console/parts.js";
import { sentence } from "../home/forms.js";
import { h, named } from "../shared/dom.js";
import { _ } from "../shared/words.js";

export const MEANINGS = {
  ranks: _("Ranks: 1 is best"),
  scores: _("Scores"),
  preferences: _("Preferences between pairs"),
  ratios: _("Ratios between pairs"),
};

export const heading = (text) => h("h2", { tabindex: -1 }, text);

export const refusal = (message) => h("section.card.stack",
  heading(_("This cannot be imported as it is")),
  h("p.notice.danger", { dir: "auto" }, message),
  h("p", _("Nothing was changed. Put it right, then choose the file or paste the cells again.")));

/** A form whose values become the upload's next choices. */
function asking(style, upload, choicesFrom, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    upload.preview(choicesFrom(Object.fromEntries(new FormData(event.target))));
  };
  return h(`form.stack${style}`, { onsubmit }, children);
}

const radio = (value, label) =>
  h("label.check", h("input", { type: "radio", name: "pick", value, required: true }), named(label));

const scaleHint = () => _("Worst, then best: 0,10");

export function question(upload, { choice, detail, candidates, unmatched, free }) {
  if (choice === "options") return matchOptions(upload, unmatched, free);
  const scaleField = { values: "scale", scale: "scale", trust_scale: "trust_scale" }[choice];
  const other = radio("other", _("Another scale"));
  const own = line("own", "", { required: false, oninput: () => (other.control.checked = true) });
  const picked = ({ pick, own }) => ({
    ...upload.choices,
    ...(pick === "other" ? { [scaleField]: own } : candidates[pick].choices),
  });
  return asking(".card", upload, picked,
    heading(_("One thing to settle")),
    h("fieldset.stack.tight",
      h("legend", { dir: "auto" }, detail),
      candidates.map(({ label }, at) => radio(at, sentence(label))),
      scaleField && [other, h(".indented", field(scaleHint(), own))]),
    h("p", h("button.primary", _("Continue"))));
}

function matchOptions(upload, unmatched, free) {
  const ways = (name) => [
    ["", _("Choose…")],
    ...free.map((option) => [JSON.stringify(option), _("It is “%(option)s”", { option })]),
    [JSON.stringify(name), _("Add it as a new option")],
    ["null", _("Leave it out")],
  ];
  const menus = unmatched.map((name, at) => Object.assign(select(at, ways(name)), { required: true }));
  const picked = (values) => ({
    ...upload.choices,
    options: JSON.stringify(Object.fromEntries(unmatched.map((name, at) => [name, JSON.parse(values[at])]))),
  });
  return asking(".card", upload, picked,
    heading(_("Which options are these?")),
    h("p", _("The file has options that the meeting does not know by these names.")),
    unmatched.map((name, at) => field(named(name), menus[at])),
    h("p", h("button.primary", _("Continue"))),
    free.length > 0 && h("p.hint", _("Is this another question altogether?"), " ",
      h("a", { href: "/meetings/import" }, _("Start a new meeting from the file."))));
}

/** Every choice, open to change: for a file that was misread, or a choice that was a slip. */
export function adjustments(upload, read = {}) {
  const { kind, choices } = upload;
  const text = (name, label, hint) => field(label, line(name, choices[name], { required: false }), hint);
  const meanings = [["", _("As the file says")], ...Object.entries(MEANINGS)];
  const fields = {
    opinions: () => [
      field(_("The numbers are"), select("values", meanings, choices.values), _("Ranks, scores or pairs")),
      text("scale", _("Scale"), scaleHint()),
      text("columns", _("Columns"), _("Counted from 1, as in 10-15")),
    ],
    trust: () => [text("trust_scale", _("Scale"), _("No trust, then full trust, as in 1,4")), text("trust_column", _("Column"), _("Its heading, or its number"))],
  }[kind];
  if (!fields) return null;
  const others = (read.questions ?? []).filter(({ label }) => label !== read.question?.label);
  const again = (label, next) => h("button.small", { type: "button", onclick: () => upload.preview(next) }, named(label));
  return h("details", h("summary", _("Read it another way")),
    asking(".card", upload, (values) => ({ ...choices, ...values }),
      others.length > 0 && h(".stack.tight", h("h3", _("Another question of this file")),
        others.map(({ label, choices }) => again(label, choices))),
      h(".thirds", fields()),
      h(".row", h("button", _("Read it again")),
        Object.keys(choices).length > 0 && again(_("Forget my choices"), {}))));
}

export function seatStrangers(upload, checked) {
  const onchange = ({ target }) => upload.preview({ ...upload.choices, invite: target.checked });
  return check("invite", _("Give a seat to everyone who has none"), { checked, onchange });
}
