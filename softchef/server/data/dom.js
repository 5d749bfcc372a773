// Every element is made here. Strings become text nodes, so a recipe's words are never read as markup.

export const $ = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** An element. An attribute named on… is a listener, and one named --… is a CSS variable. */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key.startsWith("--")) element.style.setProperty(key, value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export const fill = (element, ...children) => element.replaceChildren(...present(children));

export const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** localStorage or sessionStorage, which a browser may forbid. With a value it writes. */
export function remembered(storage, key, value) {
  try {
    if (value !== undefined) window[storage].setItem(`softchef ${key}`, value);
    return window[storage].getItem(`softchef ${key}`) ?? "";
  } catch {
    return value ?? "";
  }
}
