// Secrets that are shown once, and so must be easy to take away.
import { copyText } from "../shared/clipboard.js";
import { announce, fill, h } from "../shared/dom.js";
import { _ } from "../shared/words.js";

const CONFIRMED_FOR = 3000;

/** `text()` gives what to copy. `about` tells apart buttons with the same label. */
export function copyButton(label, text, style = "", about = null) {
  const onclick = () => {
    if (!copyText(text())) return;
    announce(_("Copied"));
    fill(button, _("Copied"));
    setTimeout(() => fill(button, label), CONFIRMED_FOR);
  };
  const name = about && `${label}: ${about}`;
  const button = h(`button${style}`, { type: "button", onclick, "aria-label": name }, label);
  return button;
}

export function showSecret(form, label, value) {
  const id = `${form.id}-secret`;
  const input = h("input", { id, value, readonly: true, dir: "ltr", onfocus: () => input.select() });
  const place = form.querySelector(".secret");
  fill(place, h("label", { for: id }, label), input, copyButton(_("Copy"), () => value));
  place.hidden = false;
  input.focus();
}

export function download(href, name = "") {
  h("a", { href, download: name }).click();
}
