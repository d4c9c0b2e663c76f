// Building elements. Strings always become text nodes, so nothing a user typed is read as markup.

/** `h("button.primary", {onclick}, "Save")`. Null, undefined and false are left out. */
export function h(selector, attributes, ...children) {
  if (attributes?.constructor !== Object) return h(selector, {}, attributes, ...children);
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (shown(value)) element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(shown));
  return element;
}

export const shown = (value) => value !== null && value !== undefined && value !== false;

/** A name that someone typed, in whichever direction it runs. */
export const named = (text) => h("bdi", text);

/** The runs of a sentence's text, with `elements` between them: `woven(_("%(a)s or %(b)s?"), {a, b})`. */
export const woven = (sentence, elements) =>
  sentence.split(/%\((\w+)\)s/).map((part, at) => (at % 2 ? elements[part] : part)).filter(Boolean);

/** Have a screen reader say this. */
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}
