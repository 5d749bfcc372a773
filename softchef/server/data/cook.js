// Who the page cooks for: choosing a user, saving their diets and pantry, and their ratings.

import { call } from "./api.js";
import { prompted, reporting, toast } from "./dialogs.js";
import { $, button, counted, fill, h, remembered } from "./dom.js";

const SAMPLE = "sample";
// A stored name never starts with a space.
const OTHER = " other";

const address = (name) => `users/${encodeURIComponent(name)}`;

export class Cook {
  name = "";
  pantry = true;
  #names = [];
  #profile = null;
  #stars = new Map();

  constructor(form, onChange) {
    Object.assign(this, { form, onChange });
    $("cook").addEventListener(
      "change",
      reporting(async ({ target }) => {
        try {
          await (target.value === OTHER ? this.#enrol() : this.#choose(target.value));
        } finally {
          this.#show();
        }
        onChange();
      }),
    );
  }

  async start(trusted) {
    if (trusted) {
      this.#names = await call("GET", "users");
      const last = remembered("localStorage", "cook");
      if (last === SAMPLE || this.#names.includes(last)) await this.#choose(last);
    }
    this.#show();
  }

  /** The stars that this cook has given a recipe since the page was opened. */
  starsOf(recipe) {
    return this.#stars.get(JSON.stringify([this.name, recipe])) ?? 0;
  }

  /** A rating needs a stored user, and the cook may decline to be one. */
  async rate(recipe, stars) {
    const isNew = !this.#profile;
    if (isNew && !(await this.#enrol())) return;
    this.#profile = await call("POST", "ratings", { user: this.name, recipe, stars });
    this.#stars.set(JSON.stringify([this.name, recipe]), stars);
    this.#show();
    toast(`${this.name} gave ${recipe.title} ${counted(stars, "star")}.`);
    // The recipe on show was found without this user's own limits.
    const { diets, pantry } = this.#profile;
    if (isNew && diets.length + pantry.length) this.onChange();
  }

  async #choose(name) {
    const isStored = name && (name !== SAMPLE || this.#names.includes(name));
    this.#profile = isStored ? await call("GET", address(name)) : null;
    this.name = remembered("localStorage", "cook", name);
    this.pantry = true;
  }

  async #enrol() {
    const label = "A name, for ratings, diets and a pantry";
    const typed = await prompted({ title: "Who is cooking?", label, action: "Continue", most: 100 });
    if (!typed) return false;
    const { name } = await call("PATCH", address(typed), {});
    this.#names = await call("GET", "users");
    await this.#choose(name);
    return true;
  }

  async #change(change) {
    this.#profile = await call("PATCH", address(this.name), change);
    this.#show();
    this.onChange();
  }

  async #save() {
    const { diet, have } = this.form.question();
    if (!diet.length && !have) return toast("First switch on a diet, or list what you have.");
    await this.#change({ add: { diets: diet, pantry: have ?? [] } });
    toast(`Saved for ${this.name}.`);
  }

  #show() {
    const names = [...new Set([...this.#names, SAMPLE])].map((name) => new Option(name, name));
    fill($("cook"), new Option("Anyone", ""), names, new Option("Someone else…", OTHER));
    $("cook").value = this.name;
    $("profile").hidden = !this.#profile;
    if (!this.#profile) return;
    const { diets, pantry, history } = this.#profile;
    const drop = (diet) => reporting(() => this.#change({ remove: { diets: [diet] } }));
    const chip = (diet) => h("li", {}, diet, button("×", drop(diet), { "aria-label": `Stop ${diet} for ${this.name}` }));
    const usePantry = ({ target }) => {
      this.pantry = target.checked;
      this.onChange();
    };
    const box = h("input", { type: "checkbox", checked: this.pantry, onchange: usePantry });
    fill(
      $("profile"),
      h("p", {}, `${this.name} has cooked ${counted(history.length, "recipe")}.`),
      diets.length > 0 && h("div.box", {}, "Always", h("ul.chips", {}, diets.map(chip))),
      pantry.length > 0 && h("label", { title: pantry.join(", ") }, box, ` Use their pantry of ${counted(pantry.length, "food")}`),
      button("Save this query's diets and pantry", reporting(() => this.#save()), { class: "link" }),
    );
  }
}
