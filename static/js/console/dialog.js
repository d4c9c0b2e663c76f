// Every form of the console is a dialog, which no push redraws. What is typed in one outlives a
// refusal, a reload and signing in again.
import { byQuestion } from "../shared/by-question.js";
import { fill, h } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { explain, tell, warn, whenPassed } from "./feedback.js";
import { isOver, now, onConnection, page, pinSeen, watch } from "./meeting.js";
import { button } from "./parts.js";
import { signedOut } from "./trouble.js";

const AFTER_THE_END = new Set(["addendum", "response", "new-question"]);
const forms = new Map();
let current;

/** What has been typed in this question's forms, and a way to store it. */
function drafts() {
  const store = byQuestion(`console-${page.id}-${page.me}`, now.state);
  const kept = JSON.parse(sessionStorage.getItem(store)) ?? { open: null, typed: {} };
  return { kept, keep: () => sessionStorage.setItem(store, JSON.stringify(kept)) };
}

/**
 * Show a dialog in place of any other. `submit` is its button's text, and `run(values)` may give
 * a sentence to confirm with. `review(values, state)` is called on every input and every push.
 * @param {{title: string, body: unknown, submit?: string, run?: (values: any) => unknown,
 *   review?: (values: any, state: any) => void, buttons?: unknown, danger?: boolean, wide?: boolean}} dialog
 */
export function openDialog({ title, body, submit, run, review, buttons, danger, wide }) {
  current?.close();
  pinSeen(true);
  const heading = h("h2", { id: "dialog-title", tabindex: -1, dir: "auto" }, title);
  const problem = h(".problem.notice.danger", { role: "alert" });
  const go = submit && h(`button.${danger ? "danger" : "primary"}`, submit);
  const form = h("form.stack", { onsubmit }, heading, body, problem,
    h(".said", { role: "alert" }), h(".said", { role: "status" }),
    h(".row.buttons", go, buttons, button(submit ? _("Cancel") : _("Close"), () => element.close())));
  const element = h(`dialog${wide ? ".wide" : ""}`, { "aria-labelledby": heading.id }, form);
  const values = () => Object.fromEntries(new FormData(form));
  const look = () => review?.(values(), now.state);
  const stop = watch((state) => state.revision, look);
  const close = element.close.bind(element);

  async function onsubmit(event) {
    event.preventDefault();
    if (!run || go.ariaBusy === "true") return;
    go.ariaBusy = true;
    fill(problem);
    try {
      const done = await run(values());
      element.close("done");
      if (typeof done === "string") tell(done);
    } catch (error) {
      if (error.beside) return;
      if (error.reply?.done) element.close("done");
      if (!element.isConnected) return void warn(explain(error));
      const said = h("span", now.gone ? signedOut() : explain(error));
      fill(problem, said).scrollIntoView({ block: "nearest" });
      // What is wrong with the form stays wrong, and a colleague's change must be read.
      if (error.passing) whenPassed(() => said.remove());
    } finally {
      go.ariaBusy = false;
    }
  }

  // The browser's own `close` event comes later, by when another dialog may be open.
  element.close = (how) => {
    if (!element.isConnected) return;
    close();
    stop();
    element.remove();
    current = null;
    pinSeen(false);
    element.dispatchEvent(new CustomEvent("ended", { detail: how }));
    if (document.activeElement === document.body) {
      document.querySelector(".view:not([hidden])").focus({ preventScroll: true });
    }
  };
  element.addEventListener("close", () => element.close());
  form.addEventListener("input", look);
  form.addEventListener("input", () => now.gone || fill(problem));
  document.body.append(element);
  element.showModal();
  (form.querySelector("[autofocus]") ?? heading).focus();
  return (current = Object.assign(element, { form, problem }));
}

/** Gives a function that opens `build(state, about, typed)`, with what was last typed into it. */
export function form(name, build) {
  const open = (/** @type {unknown} */ about = null) => {
    // First, since a form stores its draft as it ends.
    current?.close();
    const [key, { kept, keep }] = [JSON.stringify([name, about]), drafts()];
    const typed = kept.typed[key] ?? {};
    const dialog = openDialog(build(now.state, about, typed));
    restore(dialog.form, typed);
    // Only what was touched, so that the rest follows whatever a deputy has changed meanwhile.
    dialog.form.addEventListener("input", ({ target }) => {
      // A radio button with no value belongs to a control that keeps its own draft.
      if (!target.name || target.matches("[type=radio]:not([value])")) return;
      typed[target.name] = target.type === "checkbox" ? target.checked : target.value;
      kept.open = [name, about];
      kept.typed[key] = typed;
      keep();
    });
    dialog.addEventListener("ended", ({ detail }) => {
      // Someone who steps out to check a figure wants their paragraph back, but not their choices.
      const written = [...dialog.form.querySelectorAll("textarea[required], [data-kept]")];
      kept.typed[key] = Object.fromEntries(written.map((area) => [area.name, area.value]));
      if (detail === "done" || !written.some((area) => area.value)) delete kept.typed[key];
      kept.open = null;
      keep();
    });
  };
  forms.set(name, open);
  return open;
}

/** Of a form's values, those that differ from what it opened with. The rest are not the sender's. */
export const edited = (values, opened) =>
  Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== opened[name]));

/**
 * What is no form control rides in one, to be kept with the rest of what is typed.
 * @param {string} name
 * @param {Record<string, string>} typed
 */
export function rider(name, typed) {
  const input = h("input", { type: "hidden", name, value: typed[name] });
  return {
    input,
    kept: () => (input.value ? JSON.parse(input.value) : undefined),
    keep(/** @type {unknown} */ value) {
      input.value = JSON.stringify(value);
      input.dispatchEvent(new Event("input", { bubbles: true }));
    },
  };
}

function restore(form, typed) {
  for (const [name, value] of Object.entries(typed)) {
    const control = form.elements.namedItem(name);
    if (control) control[control.type === "checkbox" ? "checked" : "value"] = value;
  }
  form.dispatchEvent(new Event("input"));
}

/** Open again the form that was being filled when this page was left. */
export function resume() {
  const { kept } = drafts();
  if (kept.open && (!isOver(now.state) || AFTER_THE_END.has(kept.open[0]))) forms.get(kept.open[0])(kept.open[1]);
}

onConnection(() => {
  if (now.gone && current && !current.problem.hasChildNodes()) fill(current.problem, signedOut());
});
