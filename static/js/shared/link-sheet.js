// Personal links, on their way into a spreadsheet.

/** A spreadsheet would run a cell that starts like a formula. */
const inert = (cell) => cell.replace(/^["=+@-]/, "'$&");

export const rows = (links) => links.map(({ name, email, link }) => [name, email, link].map(inert));

/** As text that pastes into columns. */
export const asColumns = (links) => rows(links).map((row) => row.join("\t")).join("\n");
