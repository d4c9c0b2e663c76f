// The console's views. The address names the one on show, so Back and reload keep it.
import { h } from "../shared/dom.js";
import { watch } from "./meeting.js";
import { region } from "./patch.js";

/** `views` is by name: `{title, content, mark, when}`. `mark(state)` is what waits there, and `when(state)` whether it is needed. */
export function showViews(navigation, container, views) {
  const parts = Object.entries(views).map(([name, { title, content, mark, when }]) => ({
    name,
    when,
    link: h("a", { href: `#${name}` }, title,
      mark && region("span.badge.warn", mark, (text) => text)),
    view: h(".view.stack", { tabindex: -1, role: "region", "aria-label": title, hidden: true }, content),
  }));
  navigation.append(...parts.map(({ link }) => link));
  container.replaceChildren(...parts.map(({ view }) => view));

  function turn() {
    const wanted = parts.find(({ name }) => name === location.hash.slice(1).split("/")[0]);
    // Another fragment, such as the skip link's, is no reason to leave a view.
    if (!wanted && location.hash && parts.some(({ view }) => !view.hidden)) return null;
    const shown = wanted && !wanted.link.hidden ? wanted : parts[0];
    for (const part of parts) {
      part.view.hidden = part !== shown;
      part.link.ariaCurrent = part === shown ? "page" : null;
    }
    document.dispatchEvent(new Event("viewchange"));
    return shown.view;
  }

  for (const { link, view, when } of parts.filter((part) => part.when)) {
    watch(when, (needed) => {
      link.hidden = !needed;
      if (!needed && !view.hidden) location.replace(`#${parts[0].name}`);
    });
  }
  turn();
  addEventListener("hashchange", () => {
    const view = turn();
    view?.focus({ preventScroll: true });
    if (view && navigation.getBoundingClientRect().top < 0) navigation.scrollIntoView();
  });
}
