// Personal links, on their way into a spreadsheet or by email.
import { ngettext } from "./words.js";
import { h } from "./dom.js";

/** A spreadsheet would run a cell that starts like a formula. */
const inert = (cell) => cell.replace(/^["=+@-]/, "'$&");

const rows = (links) => links.map(({ name, email, link }) => [name, email, link].map(inert));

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

/** What became of links that were to be emailed. */
export function mailing(links) {
  const unsent = links.filter(({ mailed }) => !mailed).length;
  const queued = links.length - unsent;
  return [
    queued > 0 && h("p.notice", ngettext("%(count)s email is queued. People shows when it has gone.", "%(count)s emails are queued. People shows when each has gone.", queued)),
    unsent > 0 && h("p.notice.warn", ngettext("%(count)s person has no usable email address. Pass their link on yourself.", "%(count)s people have no usable email address, and are listed first. Pass their links on yourself.", unsent)),
  ];
}
