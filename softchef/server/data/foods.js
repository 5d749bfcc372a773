// A list of foods, dishes or cuisines: a chip for each, and a combobox that completes the next. Its names are kept by whoever shows it.

import { call, withKeys } from "./api.js";
import { reporting } from "./dialogs.js";
import { button, counted, fill, h } from "./dom.js";
import { folded, state, update } from "./state.js";

const PAUSE_MS = 80;
const SEPARATORS = /[,;|\t\r\n]/;

/** The names in a text, read as a pantry's file is. Those that are no food's stay as written, and are marked. */
export async function pantryNames(text) {
  const read = await call("POST", "pantry", { text });
  update({ unknown: [...state.unknown, ...read.filter(({ food }) => !food).map(({ name }) => folded(name))] });
  return read.map(({ name, food }) => food ?? name.slice(0, 200));
}

export const withNames = (names, more) => [...new Map([...names, ...more].map((name) => [folded(name), name])).values()];

export class FoodList {
  #names = [];
  #options = [];
  #active = -1;
  #timer;

  /**
   * `read` turns a typed or pasted text into names. With `isStrict`, Enter never takes a suggestion that was not
   * chosen with the arrow keys: to leave out nutmeg for "nut" would serve nuts.
   */
  constructor({ id, label, hint, onAdd, onRemove, read, isStrict = false, sort = "foods" }) {
    Object.assign(this, { hint, onAdd, onRemove, read, isStrict, sort });
    this.chips = h("ul.chips", { "aria-label": `${label}: chosen` });
    this.list = h("ul.options", { id: `${id}-options`, role: "listbox", "aria-label": "Suggestions", tabindex: -1 });
    this.input = h("input", {
      id: `${id}-input`,
      role: "combobox",
      "aria-autocomplete": "list",
      "aria-controls": this.list.id,
      autocapitalize: "none",
      spellcheck: "false",
      maxlength: 200,
      oninput: () => this.#typed(),
      onkeydown: (event) => this.#key(event),
      onpaste: (event) => this.#paste(event),
      // A food that was typed and not entered must still count, above all one to leave out.
      onblur: () => document.hasFocus() && this.commit(),
    });
    const box = h("div.box", { onclick: ({ target }) => target === box && this.input.focus() }, this.chips, this.input);
    // A press on a suggestion must not take the focus from the input.
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
    this.element = h("div.foods", { id }, h("label", { for: this.input.id }, label), box, this.list);
    this.#offer([]);
  }

  show(names) {
    const chip = (name) => {
      const isUnknown = state.unknown.includes(folded(name));
      const words = h("span", {}, name, isUnknown && h("i", {}, " not known"));
      return h(isUnknown ? "li.unknown" : "li", {}, words, button("×", () => this.#remove(name), { "aria-label": `Remove ${name}` }));
    };
    this.#names = names;
    fill(this.chips, names.map(chip));
    this.input.placeholder = names.length ? " " : this.hint;
  }

  /** Make chips of what is typed. */
  commit(text = this.input.value) {
    if (!this.read || !text.trim()) return this.#add(text.split(SEPARATORS));
    this.#add([]);
    return reporting(async () => this.onAdd(await this.read(text)))();
  }

  #add(given) {
    const names = given.map((name) => name.trim().replace(/\s+/g, " ")).filter(Boolean);
    this.input.value = "";
    this.#offer([]);
    if (names.length) this.onAdd(names);
  }

  #remove(name) {
    this.input.focus({ preventScroll: true });
    this.onRemove(name);
  }

  #typed() {
    const typed = this.input.value;
    clearTimeout(this.#timer);
    // The list on show is for the earlier text, so Enter must not pick from it.
    this.#highlight(-1);
    if (!typed.trim() || SEPARATORS.test(typed)) return this.#offer([]);
    this.#timer = setTimeout(async () => {
      const options = await call("GET", withKeys(this.sort, { q: typed, limit: 7 })).catch(() => []);
      if (this.input.value === typed) this.#offer(options.map(({ food, name = food, recipes }) => ({ name, recipes })));
    }, PAUSE_MS);
  }

  #offer(options) {
    this.#options = options;
    const option = ({ name, recipes }, at) =>
      h(
        "li",
        { id: `${this.list.id}-${at}`, role: "option", onclick: () => this.#add([name]) },
        h("span", {}, name),
        recipes > 0 && h("small", {}, counted(recipes, "recipe")),
      );
    fill(this.list, options.map(option));
    this.list.hidden = !options.length;
    this.input.setAttribute("aria-expanded", options.length > 0);
    // Only the rest of a half-typed word is safe to take unseen. "Risotto" does not mean risotto rice.
    const [first, typed] = [options[0]?.name ?? "", this.input.value].map(folded);
    const isCompletion = first && first.startsWith(typed) && first[typed.length] !== " ";
    this.#highlight(isCompletion && !this.isStrict ? 0 : -1);
  }

  #highlight(at) {
    this.#active = at;
    [...this.list.children].forEach((option, place) => option.setAttribute("aria-selected", place === at));
    if (at < 0) this.input.removeAttribute("aria-activedescendant");
    else this.input.setAttribute("aria-activedescendant", this.list.children[at].id);
  }

  #key(event) {
    const count = this.#options.length;
    const step = { ArrowDown: 1, ArrowUp: count - 1 }[event.key];
    if (event.isComposing) return;
    if (count && step !== undefined) this.#highlight((this.#active < 0 && step > 1 ? step : this.#active + step) % count);
    else if (event.key === "Enter" && this.#active >= 0) this.#add([this.#options[this.#active].name]);
    else if (event.key === "Enter" && this.input.value.trim()) this.commit();
    else if (event.key === "Escape" && count) this.#offer([]);
    else if (event.key === "Backspace" && !this.input.value && !event.repeat && this.#names.length) {
      this.#remove(this.#names.at(-1));
    } else return;
    event.preventDefault();
  }

  #paste(event) {
    const text = event.clipboardData.getData("text");
    if (!SEPARATORS.test(text)) return;
    event.preventDefault();
    this.commit(`${this.input.value}\n${text}`);
  }
}
