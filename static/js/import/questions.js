// What a file leaves open, put to the moderator. Nothing is chosen for them.
import { check, field, select } from "../console/parts.js";
import { h, named } from "../shared/dom.js";
import { sentence } from "../shared/fields.js";
import { _ } from "../shared/words.js";

export const heading = (text) => h("h2", { tabindex: -1 }, text);

export const refusal = (message) => [
  heading(_("This cannot be imported as it is")),
  h("p.notice.danger", { dir: "auto" }, message),
  h("p", _("Nothing was changed. Say below how to read it, or correct the file and choose it again.")),
];

/** A form whose values become the upload's next choices. */
function asking(upload, choicesFrom, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    upload.preview(choicesFrom(Object.fromEntries(new FormData(event.target))));
  };
  return h("form.stack", { onsubmit }, children);
}

const way = ({ label, outcome }, at) => h("label.check.way",
  h("input", { type: "radio", name: "pick", value: at, required: true }),
  h("span", named(sentence(label)), outcome && h("span.hint", named(outcome))));

export function question(upload, { choice, detail, candidates, unmatched, free }) {
  if (choice === "options") return matchOptions(upload, unmatched, free);
  return asking(upload, ({ pick }) => ({ ...upload.choices, ...candidates[pick].choices }),
    heading(_("One thing to settle")),
    h("fieldset.stack.tight", h("legend", { dir: "auto" }, detail), candidates.map(way)),
    candidates.length > 0 && h(".row", h("button.primary", _("Continue")), h("span.hint", _("Or say below how to read it."))));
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
  return asking(upload, picked,
    heading(_("Which options are these?")),
    h("p", _("The file has options that the meeting does not know by these names.")),
    unmatched.map((name, at) => field(named(name), menus[at])),
    h("p", h("button.primary", _("Continue"))),
    free.length > 0 && h("p.hint", _("Is this another question altogether?"), " ",
      h("a", { href: "/meetings/import" }, _("Start a new meeting from the file."))));
}

export function seatStrangers(upload, checked) {
  const onchange = ({ target }) => upload.preview({ ...upload.choices, invite: target.checked });
  return check("invite", _("Give a seat to everyone who has none"), { checked, onchange });
}
