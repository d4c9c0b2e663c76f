// @ts-check
// An answer that rates items is saved in pieces, each of which changes only the items that it names.

/**
 * @typedef {{ratings?: Record<string, number | null>, comments?: Record<string, string>}} Piece Null is "cannot judge".
 * @typedef {"ratings" | "comments"} Field
 */

/** @type {Field[]} */
const FIELDS = ["ratings", "comments"];

/** @type {(entries: (field: Field) => [string, any][]) => Piece} */
const built = (entries) => Object.fromEntries(FIELDS.filter((field) => entries(field).length).map((field) => [field, Object.fromEntries(entries(field))]));

/** An item may be called "constructor". @type {(piece: Piece | null | undefined, field: Field, item: string) => any} */
export const said = (piece, field, item) => (Object.hasOwn(piece?.[field] ?? {}, item) ? piece?.[field]?.[item] : undefined);

/** The later wins. @param {(Piece | null | undefined)[]} pieces */
export const joined = (...pieces) => built((field) => pieces.flatMap((piece) => Object.entries(piece?.[field] ?? {})));

/** @type {(piece: Piece, wanted: (field: Field, item: string, value: any) => boolean) => Piece} */
export const only = (piece, wanted) => built((field) => Object.entries(piece[field] ?? {}).filter(([item, value]) => wanted(field, item, value)));

/** @param {Piece} piece */
export const itemsIn = (piece) => [...new Set(FIELDS.flatMap((field) => Object.keys(piece[field] ?? {})))];

/** What of `piece` would change `whole`. The server trims a comment, and keeps no empty one. @type {(piece: Piece, whole?: Piece) => Piece} */
export const news = (piece, whole) =>
  only(piece, (field, item, value) => (field === "comments" ? value.trim() !== (said(whole, field, item) ?? "").trim() : value !== said(whole, field, item)));

/** In the wording that its items now have. @type {(piece: Piece, state: {renamed?: Record<string, string>}) => Piece} */
export function reworded(piece, { renamed }) {
  const names = new Map(Object.entries(renamed ?? {}));
  return built((field) => Object.entries(piece[field] ?? {}).map(([item, value]) => [names.get(item) ?? item, value]));
}

/** What stands in an item's place, if it is to be rated afresh in other words. @type {(item: string, state: any) => string | undefined} */
export const successor = (item, { round, alternatives }) =>
  alternatives.includes(item) ? undefined : Object.entries(round?.reworded ?? {}).find(([, earlier]) => earlier.includes(item))?.[0];

/** @type {(state: {round: {asks: number[]}, alternatives: string[]}) => string[]} */
export const askedItems = ({ round, alternatives }) => round.asks.map((at) => alternatives[at]);
