// A dialog over the seat. The meeting goes on behind it, and whatever is typed in it stays.
import { h } from "../shared/dom.js";
import { _ } from "../shared/words.js";

let made = 0;

export function sheet(title, ...inside) {
  const id = `sheet-${++made}`;
  const dialog = h(
    "dialog.sheet",
    { "aria-labelledby": id },
    h(
      ".stack",
      h(".row.spread", h("h2", { id, tabindex: "-1", autofocus: true }, title), h("button.small", { type: "button", onclick: () => dialog.close() }, _("Close"))),
      h("p.notice.moved-on", { role: "status" }),
      inside,
    ),
  );
  dialog.addEventListener("close", () => {
    dialog.querySelector(".moved-on").textContent = "";
    if (document.activeElement === document.body) document.querySelector("h1").focus({ preventScroll: true });
  });
  return document.body.appendChild(dialog);
}

/** Tells whoever is in a dialog that there is a new step behind it. False if none is open. */
export function tellSheet(step) {
  const note = document.querySelector("dialog[open] .moved-on");
  if (note) note.textContent = _("The meeting has moved on: “%(step)s”. Close this when you are ready.", { step });
  return Boolean(note);
}

/** Shows `[tone, text]` in a notice, without making a screen reader repeat it. */
export function say(notice, [tone, text] = ["", ""]) {
  notice.className = `notice ${tone}`;
  if (notice.textContent !== text) notice.textContent = text;
}
