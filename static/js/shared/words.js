// Translation, from the catalogue that the page loads before any module.

/** `_("Round %(number)s", {number})`. Text that is filled in keeps its own direction. */
export const _ = (text, fields) => filled(window.gettext?.(text) ?? text, fields);

/** `ngettext("%(count)s answer", "%(count)s answers", count)` */
export function ngettext(one, many, count, fields) {
  const text = window.ngettext?.(one, many, count) ?? (count === 1 ? one : many);
  return filled(text, { count: count.toLocaleString(), ...fields });
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

function filled(text, fields = {}) {
  return text.replace(/%\((\w+)\)s/g, (match, name) =>
    RIGHT_TO_LEFT.test(fields[name]) ? `\u2068${fields[name]}\u2069` : fields[name]);
}

/** A name that keeps its own direction inside a sentence. */
export const isolated = (name) => filled("%(name)s", { name });

/** In the server's sentences, a right-to-left name would pull the figure after it to its other side. */
export function legible(state) {
  const { result, firmness } = state;
  if (!result) return state;
  const names = result.ranking.flat().sort((a, b) => b.length - a.length);
  const mended = (text) => names.reduce((so, name) => so.replaceAll(name, () => isolated(name)), text);
  const words = { headline: mended(result.headline), explanation: result.explanation.map(mended) };
  return { ...state, result: { ...result, ...words }, firmness: firmness?.map(mended) };
}
