// @ts-check
// `navigator.clipboard` is missing on plain HTTP, which a hall's network has, and Safari copies
// only what is selected. So the text is selected in a dialog, which stays if the browser refuses.
import { h } from "./dom.js";
import { _ } from "./words.js";

/** Whether it worked. @param {string} text */
export function copyText(text) {
  const said = h("span", { id: "copy-by-hand" }, _("This browser would not copy it. Select the text and copy it by hand."));
  const field = h("textarea", { readonly: true, rows: 6, cols: 60, dir: "ltr" }, text);
  const close = () => {
    dialog.close();
    dialog.remove();
  };
  const dialog = h("dialog.card", { "aria-labelledby": said.id, onclose: close },
    h(".stack", h("label.field", said, field), h("button", { type: "button", onclick: close }, _("Close"))));
  document.body.appendChild(dialog).showModal();
  field.focus();
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  if (copied) close();
  return copied;
}
