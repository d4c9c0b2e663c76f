// What is fetched apart from the state: only while it is on show, and never faster than it helps.
import { fill, h } from "../shared/dom.js";
import { _, number } from "../shared/words.js";
import { explain } from "./feedback.js";
import { now, read, watch } from "./meeting.js";
import { button } from "./parts.js";
import { list, redraw } from "./patch.js";

const PAUSE = 700;
const RETRY = 3000;

export class Remote {
  /** Gets `path()` whenever `version(state)` changes, while any of `places` is on show. */
  constructor({ path, version, places, show }) {
    Object.assign(this, { path, places, show, stale: false, busy: false, timer: null });
    this.problem = h("p.notice.warn");
    watch(version, (picked) => {
      this.stale = Boolean(picked);
      queueMicrotask(() => this.#fetch());
    });
    document.addEventListener("viewchange", () => this.#fetch());
    document.addEventListener("visibilitychange", () => this.#fetch());
  }

  /** For something that the moderator did, which waits for no pause. */
  reload() {
    this.stale = true;
    this.#resume();
  }

  #resume() {
    clearTimeout(this.timer);
    this.timer = null;
    this.#fetch();
  }

  async #fetch() {
    const wanted = !document.hidden && this.places.some((place) => !place.closest("[hidden]"));
    if (!this.stale || !wanted || this.busy || this.timer || now.gone) return;
    const [path, started] = [this.path(), performance.now()];
    let pause = RETRY;
    this.busy = true;
    this.stale = false;
    try {
      const reply = await read(path);
      if (path === this.path()) this.show(reply);
      fill(this.problem);
      // A server that is slow to answer is busy with the room, which comes first.
      pause = Math.max(PAUSE, 2 * (performance.now() - started));
    } catch (error) {
      fill(this.problem, _("This could not be loaded, and will be tried again."), " ", explain(error));
      this.stale = true;
    } finally {
      this.busy = false;
      this.timer = setTimeout(() => this.#resume(), path === this.path() ? pause : 0);
    }
  }
}

/** A list that comes a page at a time. `items` names the reply's field; `query()` filters it. */
export class Paged {
  /**
   * @param {{path: string | (() => string), items: string, version: (state: any) => unknown, render: (item: any) => Element,
   *   empty: () => string, query?: () => object, rows?: HTMLElement, frame?: HTMLElement}} list
   */
  constructor({ path, items, version, render, empty, query = () => ({}), rows = h("ul.entries"), frame = rows }) {
    const [show, footer] = [list(rows, render), h(".pager")];
    this.page = 1;
    this.element = h(".stack", { tabindex: -1 });
    let position;
    this.remote = new Remote({
      path: () => `${typeof path === "function" ? path() : path}?${new URLSearchParams({ ...query(), page: this.page })}`,
      version,
      places: [this.element],
      show: (reply) => {
        this.page = reply.page;
        frame.hidden = !reply.total;
        // An entry's buttons depend on the step, so a new step redraws them all.
        const step = [now.state.next.action, now.state.meeting.archived];
        show(reply[items].map((item) => ({ ...item, step })));
        const at = JSON.stringify([reply.page, reply.pages, reply.total || empty()]);
        if (at !== position) redraw(footer, reply.total ? this.#pager(reply) : h("p.hint", empty()));
        position = at;
      },
    });
    frame.hidden = true;
    fill(this.element, this.remote.problem, frame, fill(footer, h("p.hint", _("Loading…"))));
  }

  turnTo(page) {
    this.page = page;
    this.remote.reload();
  }

  #pager({ page, pages, total }) {
    const turn = (text, to) => button(text, () => {
      this.turnTo(to);
      this.element.focus({ preventScroll: true });
      this.element.parentElement.scrollIntoView();
    }, ".small");
    return pages > 1 && [
      h("p.hint", _("Page %(page)s of %(pages)s · %(total)s in all", { page, pages, total: number(total) })),
      page > 1 && turn(_("Previous"), page - 1),
      page < pages && turn(_("Next"), page + 1),
    ];
  }
}
