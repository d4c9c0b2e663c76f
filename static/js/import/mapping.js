// @ts-check
// A table's first rows, and all that it is taken to mean. Any of it can be changed in place.
import { button, field, line, select } from "../console/parts.js";
import { h, named } from "../shared/dom.js";
import { _ } from "../shared/words.js";

/**
 * @typedef {Record<string, string>} Choices
 * @typedef {{kind: string, choices: Choices, preview: (choices: Choices) => void}} Upload
 * @typedef {{number: number, heading: string, label: string, role: string, cells: string[]}} Column
 * @typedef {{question: string, sheet: string, sheets: string[], rows: string, numbers: number[], columns: Column[],
 *   values: string | null, scale: number[] | null, words: Record<string, number | null>}} Table
 * @typedef {{label: string, choices: Choices}} Way
 */

const PERSON = { name: _("Name"), surname: _("Surname"), email: _("Email") };

/** @type {Record<string, Record<string, string>>} */
const ROLES = {
  opinions: {
    answer: _("Answers"),
    place: _("Place in an order"),
    ...PERSON,
    group: _("Group"),
    option: _("Option"),
    other: _("Other option"),
    criterion: _("Criterion"),
    count: _("Count of ballots"),
    round: _("Round"),
    reason: _("Reason"),
  },
  trust: { ...PERSON, name: _("Who trusts"), option: _("Whom"), answer: _("Trust") },
  roster: { ...PERSON, group: _("Group"), language: _("Language") },
};

const JUDGING = ["answer", "place"];

const VALUES = {
  ranks: _("Ranks"),
  scores: _("Scores, to choose among options"),
  ratings: _("Ratings of each item"),
  preferences: _("Preferences between pairs"),
  ratios: _("Ratios between pairs"),
};

/** @param {Choices} choices @param {string[]} names */
const without = (choices, ...names) =>
  Object.fromEntries(Object.entries(choices).filter(([name]) => !names.includes(name)));

/** The field's name, which trust has its own of. @param {Upload} upload @param {string} name */
const own = ({ kind }, name) => (kind === "trust" ? `trust_${name}` : name);

/** @param {string} name @param {string[][]} ways @param {string} chosen @param {(value: string) => void} then */
function menu(name, ways, chosen, then) {
  const control = /** @type {HTMLSelectElement} */ (select(name, ways, chosen));
  control.addEventListener("change", () => then(control.value));
  return control;
}

/** What is shown stands, but only answers take several columns. @param {Upload} upload @param {Table} table @param {Column} changed @param {string} role */
function giveRole({ choices, preview }, { columns }, changed, role) {
  const setAside = (choices.roles ?? "").split(",");
  const roles = columns.flatMap(({ number, role: had }) => {
    if (number === changed.number) return `${number}=${role}`;
    if (had === "unused") return setAside.filter((entry) => entry === `${number}=unused`);
    return `${number}=${had === role && !JUDGING.includes(role) ? "unused" : had}`;
  });
  const rest = without(choices, "columns", "name_column", "group_column", "count_column", "trust_column", "options");
  preview({ ...rest, roles: roles.join(",") });
}

/** @param {Column} column */
const heading = (column) => h(`th.${column.role}`, { scope: "col", title: column.heading },
  h("span", named(column.label || _("Column %(number)s", column))));

/** @param {Upload} upload @param {Table} table */
function grid(upload, table) {
  const roles = [["unused", _("Not used")], ...Object.entries(ROLES[upload.kind])];
  /** @param {Column} column */
  const role = (column) => {
    const control = menu(`role-${column.number}`, roles, column.role, (value) => giveRole(upload, table, column, value));
    control.ariaLabel = _("Column %(number)s: %(heading)s", { number: column.number, heading: column.label });
    return h(`td.${column.role}`, control);
  };
  return h(".cells", { role: "region", tabindex: 0, "aria-label": _("The first rows of the file") },
    h("table",
      h("thead",
        h("tr", h("td"), table.columns.map(role)),
        h("tr", h("th", { scope: "col" }, _("Row")), table.columns.map(heading))),
      h("tbody", table.numbers.map((number, at) =>
        h("tr", h("th", { scope: "row" }, String(number)),
          table.columns.map((column) => h(`td.${column.role}`, h("span", named(column.cells[at])))))))));
}

/** @param {Upload} upload @param {Table} table @param {Way[]} questions */
function menus(upload, table, questions) {
  const { kind, choices, preview } = upload;
  const answers = table.columns.filter(({ role }) => JUDGING.includes(role));
  const shown = questions.findIndex((way) => Number.parseInt(way.choices.columns) === answers[0]?.number);
  const people = (choices.roles ?? "").split(",").filter((entry) => !/=(answer|place|unused)$/.test(entry)).join(",");
  /** @param {string} at */
  const ask = (at) => preview({
    ...without(choices, "values", "scale", "words", "options"), roles: people, ...questions[Number(at)]?.choices,
  });
  const unset = ["", _("Choose…")];
  return [
    table.sheets.length > 1 && field(_("Sheet"),
      menu("sheet", table.sheets.map((name) => [name, name]), table.sheet, (name) => preview({ [own(upload, "sheet")]: name }))),
    questions.length > 1 && field(_("Question"),
      menu("question", [unset, ...questions.map(({ label }, at) => [String(at), label])], String(shown), ask)),
    kind === "opinions" && field(_("The answers are"),
      menu("values", [unset, ...Object.entries(VALUES)], table.values ?? "", (values) => preview({ ...without(choices, "scale"), values }))),
  ];
}

/** @param {string} name @param {unknown} value */
const figure = (name, value) => line(name, String(value ?? ""), { required: false, type: "number", step: "any", dir: "ltr" });

/** @param {Upload} upload @param {Table} table */
function scale(upload, { values, scale: ends }) {
  const { kind, choices, preview } = upload;
  const [worst, best] = ends?.map((end) => Number(end.toPrecision(12))) ?? [];
  /** @type {Choices} */
  const fixed = kind === "opinions" && values ? { values } : {};
  const reverse = ends && button(values === "ranks" ? _("Reverse the order") : _("Reverse the scale"),
    () => preview({ ...choices, ...fixed, [own(upload, "scale")]: `${best},${worst}` }));
  reverse?.setAttribute("name", "reverse");
  let labels = [_("Worst"), _("Best")];
  if (kind === "trust") labels = [_("No trust"), _("Full trust")];
  else if (values === "preferences" || values === "ratios") labels = [_("For the second"), _("For the first")];
  return h(".figures",
    values !== "ranks" && [field(labels[0], figure("worst", worst)), field(labels[1], figure("best", best))],
    reverse);
}

/** @param {Upload} upload */
function rarely({ kind, choices }, rows = "") {
  /** @param {string} name @param {string} label @param {string} hint */
  const text = (name, label, hint, placeholder = "") =>
    field(label, line(name, choices[name]?.replaceAll("\n", "; "), { required: false, placeholder }), hint);
  const repeats = [["", _("Ask")], ["last", _("Keep the latest")], ["first", _("Keep the earliest")], ["all", _("Keep all, as different people")]];
  return h("details", { open: ["rows", "blank", "repeats", "encoding"].some((name) => choices[name]) },
    h("summary", _("Rows, blanks and encoding")),
    h(".halves",
      kind !== "options" && text("rows", _("Rows to read"), _("As in 2-41"), rows),
      ["opinions", "trust"].includes(kind) && [
        text("blank", _("Cells that mean no answer"), _("As in skipped; 99")),
        field(_("Several rows under one name"), select("repeats", repeats, choices.repeats ?? "")),
      ],
      text("encoding", _("Encoding"), _("If names are garbled, as in cp1250"))));
}

/** The choices that the typed fields make. @param {Upload} upload @param {Table | null} table @param {HTMLFormElement} form */
function typed(upload, table, form) {
  const { worst, best, rows, blank, repeats, encoding, ...rest } = /** @type {Choices} */ (Object.fromEntries(new FormData(form)));
  const words = Object.keys(table?.words ?? {}).flatMap((word, at) => (rest[`word-${at}`] ? `${word}=${rest[`word-${at}`]}` : []));
  return {
    ...upload.choices,
    ...(worst !== undefined && { [own(upload, "scale")]: worst || best ? `${worst},${best}` : "" }),
    ...(worst && upload.kind === "opinions" && { values: table?.values ?? "" }),
    ...(words.length > 0 && { [own(upload, "words")]: words.join(",") }),
    rows: rows ?? "",
    blank: blank?.split(";").map((cell) => cell.trim()).join("\n") ?? "",
    repeats: repeats ?? "",
    encoding,
  };
}

/** @param {Upload} upload @param {Table | null} table @param {Way[]} questions */
export function mapping(upload, table, questions = []) {
  const words = Object.entries(table?.words ?? {});
  const again = h("button.primary", { name: "again", hidden: true }, _("Read it again"));
  const form = /** @type {HTMLFormElement} */ (h("form.stack.mapping",
    table?.question ? h("h3", named(table.question)) : null,
    table && grid(upload, table),
    table && h(".halves", menus(upload, table, questions), upload.kind !== "roster" && scale(upload, table)),
    words.length > 0 && h("fieldset", h("legend", _("What each word is worth")),
      h(".figures", words.map(([word, worth], at) => field(named(word), figure(`word-${at}`, worth))))),
    rarely(upload, table?.rows),
    h(".row", again,
      Object.values(upload.choices).some(Boolean) && button(_("Forget my choices"), () => upload.preview({}), ".small.quiet"))));
  form.addEventListener("input", () => {
    again.hidden = false;
    // What is shown no longer follows from these fields, so it cannot be imported.
    document.querySelector("#outcome .confirm")?.setAttribute("inert", "");
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    upload.preview(typed(upload, table, form));
  });
  return form;
}
