// @ts-check
// With no signal, a link would swap this page, which still works, for the browser's error page.
import { h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { sheet } from "./sheet.js";

/**
 * Follows the links in `element` only once the server has answered.
 * @param {HTMLElement} element
 * @param {{ended?: boolean, refresh: () => Promise<boolean>}} live
 */
export function guardLinks(element, live) {
  const unreachable = sheet(
    _("No connection"),
    h("p", _("That needs the server, which cannot be reached. You are still in your seat. Try again once the connection is back.")),
  );
  element.addEventListener("click", async (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || live.ended || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (await live.refresh()) location.assign(link.href);
    else if (!live.ended && !unreachable.open) unreachable.showModal();
  });
}
