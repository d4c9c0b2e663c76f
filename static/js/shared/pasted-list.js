// @ts-check
// The box for a question's options or items, which shows how the server read them.
import { api, ApiError } from "./api.js";
import { fill, h, named } from "./dom.js";
import { changed, labelled, sentence } from "./fields.js";
import { _, ngettext } from "./words.js";

/**
 * @typedef {{name: string, description: string, section?: string}} Listed
 * @typedef {{items: Listed[], left_out: string[]}} Read
 */

const PAUSE = 400;
const RETRY = 3000;

/** @param {Listed} option */
const optionLine = ({ name, description }) => (description ? `${name}: ${description}` : name).replace(/\s+/g, " ");

/** @param {Listed[]} items */
const itemLines = (items) => items.flatMap(({ name, description, section }, at) => [
  ...(section && section !== items[at - 1]?.section ? [...(at ? [""] : []), `# ${section}`] : []),
  `• ${name}`,
  ...description.split("\n").filter(Boolean).map((note) => `    Note: ${note}`),
]);

/** @param {Read} read */
const optionsRead = ({ items }) => h("p.row.hint",
  ngettext("%(count)s option:", "%(count)s options:", items.length),
  items.map(({ name, description }) =>
    h("span.chip", named(name), description !== "" && [" ", h("bdi.hint", { title: description }, description)])));

/** @param {Read} read */
const itemsRead = ({ items, left_out }) => [
  h("p.hint", ngettext("%(count)s item, as experts will see it:", "%(count)s items, as experts will see them:", items.length)),
  h(".items-read", { tabindex: 0, role: "group", "aria-label": _("As read"), "aria-live": "off" },
    items.map(({ name, description, section }, at) => [
      (section ?? "") !== (items[at - 1]?.section ?? "") && h("p.section", named(section || _("No heading"))),
      h(".item", h("span.hint", at + 1), h("div", named(name), description !== "" && h("p.hint.typed", { dir: "auto" }, description))),
    ])),
  left_out.length > 0 && h("p.notice.warn.hint", _("Left out: %(lines)s. To keep a line, put it in the list, marked like the others.", {
    lines: left_out.map((line) => `“${line}”`),
  })),
];

const WAYS = {
  choose: {
    label: _("Options"),
    hint: _("One on each line. A description may follow a colon. Leave this empty to gather them from the room."),
    example: [_("Boats: reach the east bank first"), _("Medics"), _("Scouts")],
    path: "/uploads/options",
    lines: (/** @type {Listed[]} */ options) => options.map(optionLine),
    draw: optionsRead,
  },
  rate: {
    label: _("Items"),
    hint: _("One on each line, or paste from a document, a spreadsheet or an email. A heading ends with a colon. Evidence goes beneath its item, after “Note:”."),
    example: [_("Roads:"), _("Close the ford"), _("Note: the water rose 40 cm overnight"), _("Move the depot")],
    path: "/uploads/items",
    lines: itemLines,
    draw: itemsRead,
  },
};

/** @typedef {keyof typeof WAYS} KindName */

/**
 * @param {KindName} kind
 * @param {Listed[]} given These stay exact for as long as their text is untouched.
 * @param {string} [typed]
 */
export function pastedList(kind, given, typed) {
  const way = WAYS[kind];
  const box = h("textarea", { rows: 5, dir: "auto", placeholder: way.example.join("\n") });
  const shown = h(".understood.stack.tight", { role: "status" });
  const field = labelled(way.label, box, way.hint);
  field.append(shown);
  /** @type {Read} */
  let exact = { items: given, left_out: [] };

  /**
   * @param {File} file
   * @returns {Promise<Read>}
   */
  async function send(file) {
    const body = new FormData();
    body.set("file", file);
    const reply = await api("POST", way.path, body);
    return Array.isArray(reply) ? { items: reply, left_out: [] } : reply;
  }

  /** @returns {Promise<Read>} */
  async function read() {
    const text = box.value;
    if (!text.trim()) return { items: [], left_out: [] };
    if (text === way.lines(exact.items).join("\n")) return exact;
    const known = new Map(kind === "choose" ? exact.items.map((option) => [optionLine(option), option]) : []);
    const kept = text.split("\n").filter((/** @type {string} */ line) => line.trim()).map((/** @type {string} */ line) => known.get(line));
    if (kept.every(Boolean)) return { items: kept, left_out: [] };
    // The byte-order mark settles its encoding.
    const found = await send(new File(["\ufeff", text], way.label));
    return found.items.length === kept.length ? { ...found, items: found.items.map((each, at) => kept[at] ?? each) } : found;
  }

  async function show() {
    const text = box.value;
    box.rows = Math.min(12, Math.max(5, text.split("\n").length + 1));
    // One option is no fault while the second is still to be typed.
    const enough = (kind === "choose" ? /\S\s*[\n,;\t]\s*\S/ : /\S/).test(text);
    let drawn = null;
    try {
      if (enough) drawn = way.draw(await read());
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      drawn = h("p.hint.unread", sentence(error.message));
      if (/** @type {any} */ (error).passing) setTimeout(() => box.isConnected && box.value === text && show(), RETRY);
    }
    if (box.value === text) fill(shown, drawn);
  }

  let pause = 0;
  box.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(show, PAUSE);
  });
  box.value = typed ?? way.lines(given).join("\n");
  show();

  /** @param {string} text */
  function write(text) {
    box.value = text;
    changed(box);
  }

  return {
    field,
    read,
    write,
    text: () => /** @type {string} */ (box.value),
    /** What was given or came from a file, which its text alone might not be read back as. */
    exact: () => exact.items,
    /** @param {File} file */
    async takeFile(file) {
      exact = await send(file);
      write(way.lines(exact.items).join("\n"));
    },
  };
}
