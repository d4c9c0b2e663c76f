// @ts-check
// The fields of one question. They take and give the API's question body.
import { api, ApiError } from "./api.js";
import { fill, h } from "./dom.js";
import { check, freshId, labelled, refuseAt } from "./fields.js";
import { pastedList } from "./pasted-list.js";
import { RULES_OF } from "./question-rules.js";
import { _ } from "./words.js";

/**
 * @typedef {import("./pasted-list.js").KindName} KindName
 * @typedef {import("./rule-fields.js").Settings} Settings
 * @typedef {{title: string, kind: KindName, alternatives: string[], descriptions: Record<string, string>,
 *   sections: Record<string, string>, settings: Settings, suggesting?: boolean, anonymous?: boolean}} Question
 * @typedef {Partial<Question> & {list?: string, exact?: import("./pasted-list.js").Listed[]}} Typed
 */

/** @type {[KindName, string][]} */
const KINDS = [["choose", _("Choose")], ["rate", _("Rate each one")]];

/** @param {Partial<Question>} draft */
function listedIn({ alternatives = [], descriptions = {}, sections = {} }) {
  const [described, filed] = [descriptions, sections].map((texts) => new Map(Object.entries(texts)));
  return alternatives.map((name) => ({ name, description: described.get(name) ?? "", section: filed.get(name) ?? "" }));
}

/**
 * `typed` is from an earlier form's `typed()`.
 * @param {{kinds: Record<KindName, import("./question-rules.js").KindForm>, draft?: Partial<Question>, typed?: Typed}} given
 */
export function questionForm({ kinds, draft = {}, typed = {} }) {
  const start = { ...draft, ...typed };
  const first = start.kind ?? "choose";
  let { suggesting } = start;
  const title = h("input", {
    value: start.title, dir: "auto", autocomplete: "off", required: true, placeholder: _("Which rescue plan goes first?"), onpaste,
  });
  const titleField = labelled(_("Question"), title);
  const anonymous = h("input", { type: "checkbox", checked: start.anonymous });
  const suggests = h("input", { type: "checkbox", oninput: () => (suggesting = suggests.checked) });
  const anonymousField = h("div",
    check(anonymous, _("Anonymous"), _("Moderators see who has answered, but never who said what. Stated trust is not used, and you cannot enter answers for anyone. Fixed once the first round opens.")));
  const either = [
    anonymousField,
    check(suggests, _("Experts may suggest more"), _("Nobody else sees a suggestion until you accept it.")),
  ];
  const [body, summary, folded, inBrief] = [h(".stack"), h("summary"), h(".stack"), h("span.hint")];
  const radios = freshId();
  const element = h(".question-form.stack", { oninput: review }, titleField,
    h("fieldset.kinds", h("legend.unseen", _("What experts do")), KINDS.map(([name, text]) =>
      h("label", h("input", { type: "radio", name: radios, checked: name === first, oninput: () => turnTo(name) }), text))),
    body, h("details", summary, folded));

  /** @param {KindName} name */
  const partsOf = (name) => ({
    name,
    list: pastedList(name, (name === first && typed.exact) || (name === (draft.kind ?? "choose") ? listedIn(draft) : []), name === first ? typed.list : ""),
    rules: RULES_OF[name](kinds[name], (name === first && start.settings) || kinds[name].usual),
  });
  let kind = partsOf(first);
  const built = new Map([[first, kind]]);

  /** @param {KindName} name */
  function turnTo(name) {
    const text = kind.list.text();
    kind = built.get(name) ?? partsOf(name);
    built.set(name, kind);
    draw();
    kind.list.write(text);
  }

  function draw() {
    const { list, rules } = kind;
    fill(body, list.field, rules.shown);
    fill(summary, rules.fold, " ", inBrief);
    fill(folded, rules.folded, h("div", rules.checks, either), rules.single);
    review();
  }

  function review() {
    // With nothing listed, suggestions are the only way to begin.
    suggests.disabled = !kind.list.text().trim();
    suggests.checked = suggests.disabled || (suggesting ?? kind.name === "rate");
    fill(inBrief, [...kind.rules.review(), anonymous.checked && _("Anonymous")].filter(Boolean).join(" · "));
  }

  /**
   * A question pasted together with its options goes into both fields.
   * @param {ClipboardEvent} event
   */
  function onpaste(event) {
    const [line, ...rest] = (event.clipboardData?.getData("text") ?? "").trim().split(/\r?\n/);
    if (rest.length < 2 || kind.list.text()) return;
    event.preventDefault();
    title.setRangeText(line, title.selectionStart, title.selectionEnd, "end");
    kind.list.write(rest.join("\n").trim());
  }

  /**
   * @param {string} field
   * @param {string} text
   */
  function refusal(field, text) {
    if (!kind.rules.refuse(field, text)) refuseAt({ title: titleField, anonymous: anonymousField }[field] ?? kind.list.field, text);
    return Object.assign(new ApiError(text, 422), { beside: true });
  }

  /** @returns {Promise<Question>} Once the server has checked it. A refusal is shown beside its field, and thrown. */
  async function read() {
    const { items } = await kind.list.read().catch((error) => {
      throw error.status === 422 ? refusal("alternatives", error.message) : error;
    });
    /** @param {"description" | "section"} part */
    const byName = (part) => Object.fromEntries(items.filter((item) => item[part]).map((item) => [item.name, item[part] ?? ""]));
    const question = {
      title: title.value,
      kind: kind.name,
      alternatives: items.map(({ name }) => name),
      descriptions: byName("description"),
      sections: byName("section"),
      settings: kind.rules.values(),
      suggesting: suggests.checked,
      anonymous: anonymous.checked,
    };
    const [problem] = Object.entries((await api("POST", "/questions/check", question)).problems);
    if (problem) throw refusal(...problem);
    return question;
  }

  draw();
  return {
    element,
    read,
    focus: () => title.focus(),
    takeFile: (/** @type {File} */ file) => kind.list.takeFile(file),
    /** @returns {Typed} */
    typed: () => ({
      title: title.value, kind: kind.name, list: kind.list.text(), exact: kind.list.exact(),
      settings: kind.rules.values(), suggesting, anonymous: anonymous.checked,
    }),
  };
}
