// A list of foods: a chip for each, and a combobox that completes the next.

import { call } from "./api.js";
import { button, counted, fill, h } from "./dom.js";

const PAUSE_MS = 80;
const SEPARATORS = /[,;|\t\r\n]/;

export class FoodList {
  #names = [];
  #options = [];
  #active = -1;
  #timer;

  constructor(root, onChange) {
    const { id, dataset } = root;
    this.onChange = onChange;
    this.hint = dataset.hint;
    this.chips = h("ul.chips", { "aria-label": `${dataset.label}: chosen` });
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
    fill(root, h("label", { for: this.input.id }, dataset.label), box, this.list);
    this.#offer([]);
  }

  get names() {
    return this.#names;
  }

  set names(names) {
    this.#names = [...new Map(names.map((name) => [name.toLowerCase(), name])).values()];
    const chip = (name) =>
      h("li", {}, h("span", {}, name), button("×", () => this.#remove(name), { "aria-label": `Remove ${name}` }));
    fill(this.chips, this.#names.map(chip));
    this.input.placeholder = names.length ? " " : this.hint;
  }

  /** Make chips of what is typed. */
  commit() {
    this.#add(this.input.value.split(SEPARATORS));
  }

  #add(given) {
    const names = given.map((name) => name.trim()).filter(Boolean);
    this.input.value = "";
    this.#offer([]);
    if (!names.length) return;
    this.names = [...this.#names, ...names];
    this.onChange();
  }

  #remove(name) {
    this.names = this.#names.filter((other) => other !== name);
    this.input.focus({ preventScroll: true });
    this.onChange();
  }

  #typed() {
    const typed = this.input.value;
    clearTimeout(this.#timer);
    // The list on show is for the earlier text, so Enter must not pick from it.
    this.#highlight(-1);
    if (!typed.trim() || SEPARATORS.test(typed)) return this.#offer([]);
    this.#timer = setTimeout(async () => {
      const options = await call("GET", `foods?${new URLSearchParams({ q: typed, limit: 7 })}`).catch(() => []);
      if (this.input.value === typed) this.#offer(options);
    }, PAUSE_MS);
  }

  #offer(options) {
    this.#options = options;
    const option = ({ food, recipes }, at) =>
      h(
        "li",
        { id: `${this.list.id}-${at}`, role: "option", onclick: () => this.#add([food]) },
        h("span", {}, food),
        recipes > 0 && h("small", {}, counted(recipes, "recipe")),
      );
    fill(this.list, options.map(option));
    this.list.hidden = !options.length;
    this.input.setAttribute("aria-expanded", options.length > 0);
    this.#highlight(options.length ? 0 : -1);
  }

  #highlight(at) {
    this.#active = at;
    [...this.list.children].forEach((option, place) => option.setAttribute("aria-selected", place === at));
    this.input.setAttribute("aria-activedescendant", this.list.children[at]?.id ?? "");
  }

  #key(event) {
    const count = this.#options.length;
    const step = { ArrowDown: 1, ArrowUp: count - 1 }[event.key];
    if (event.isComposing) return;
    if (count && step !== undefined) this.#highlight((this.#active + step + count) % count);
    else if (event.key === "Enter" && this.#active >= 0) this.#add([this.#options[this.#active].food]);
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
    this.#add([this.input.value, ...text.split(SEPARATORS)]);
  }
}
