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

/** Replace an element's children. The focus goes to the new child with the same id, or else stays near. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  element.replaceChildren(...present(children));
  if (!focused || document.activeElement === focused) return;
  ($(focused.id) ?? element.closest("[tabindex]"))?.focus({ preventScroll: true });
}

export const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);

export const field = (label, control) => h("label.field", {}, label, control);

export const toggle = (label, checked, onchange, id) =>
  h("label.switch", {}, h("input", { type: "checkbox", role: "switch", checked, onchange, id }), h("span", {}, label));

/** A place to drop files on, with a button for those who cannot drag. */
export function dropZone(words, onFiles, multiple = false) {
  const take = (files) => files.length && onFiles([...files]);
  const input = h("input.unseen", { type: "file", multiple, onchange: () => (take(input.files), (input.value = "")) });
  const over = (isOver) => (event) => {
    event.preventDefault();
    zone.classList.toggle("over", isOver);
    if (event.type === "drop") take(event.dataTransfer.files);
  };
  const zone = h("label.drop", { ondragover: over(true), ondragleave: over(false), ondrop: over(false) }, input, words);
  return zone;
}

export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** The list without the item if it is there, and with it if not. */
export const toggled = (list, item) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const forbidden = new Map();

/** localStorage or sessionStorage. With a value it writes. If the browser forbids that, it lasts as long as the page. */
export function remembered(storage, key, value) {
  try {
    if (value !== undefined) window[storage].setItem(`softchef ${key}`, value);
    return window[storage].getItem(`softchef ${key}`) ?? "";
  } catch {
    if (value !== undefined) forbidden.set(storage + key, value);
    return forbidden.get(storage + key) ?? "";
  }
}
