// Personal links, on their way into a spreadsheet.
import { h } from "./dom.js";

/** A spreadsheet would run a cell that starts like a formula. */
const inert = (cell) => cell.replace(/^["=+@-]/, "'$&");

export const rows = (links) => links.map(({ name, email, link }) => [name, email, link].map(inert));

/** As text that pastes into columns. */
export const asColumns = (links) => rows(links).map((row) => row.join("\t")).join("\n");

/** As a file for a mail merge. */
export function saveCsv(links) {
  const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
  const text = [["name", "email", "link"], ...rows(links)].map((row) => `${row.map(quoted)}\r\n`).join("");
  // The byte-order mark is how Excel knows that it is UTF-8.
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  h("a", { href, download: "personal-links.csv" }).click();
}
