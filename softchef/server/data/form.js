// The query form, read as a request to the API and as a link in the contest's spelling.

import { $, capital, fill, h } from "./dom.js";
import { FoodList } from "./foods.js";

const LISTS = { d: "want", u: "avoid", a: "have" };
const SINGLES = ["k", "missing", "servings", "units"];
const DEGREES = ["No matter", "A little", "Somewhat", "Very", "Above all"];

const dietSwitch = (diet) =>
  h("label.switch", {}, h("input", { type: "checkbox", role: "switch", value: diet }), h("span", {}, capital(diet)));

const tasteSlider = (taste) =>
  h(
    "div.slider",
    {},
    h("label", { for: `taste-${taste}` }, capital(taste)),
    h("input", { id: `taste-${taste}`, type: "range", name: taste, min: 0, max: 1, step: 0.25, value: 0 }),
    h("span", { "aria-hidden": "true" }),
  );

export class QueryForm {
  constructor(choices, onChange) {
    const changed = () => {
      this.#refresh();
      onChange();
    };
    this.fields = $("query").elements;
    this.lists = Object.fromEntries(Object.values(LISTS).map((id) => [id, new FoodList($(id), changed)]));
    this.fields.k.append(...choices.kinds.map((kind) => new Option(capital(kind), kind)));
    fill($("diets"), choices.diets.map(dietSwitch));
    fill($("tastes"), choices.tastes.map(tasteSlider));
    $("limit").hidden = !choices.have;
    $("limit").textContent = `This server uses only: ${choices.have?.join(", ")}.`;
    $("more").open = matchMedia("(min-width: 56rem)").matches;
    $("tastes").addEventListener("input", () => this.#refresh());
    for (const part of [$("more"), this.fields.k, this.fields.missing]) part.addEventListener("change", changed);
  }

  get #switches() {
    return [...$("diets").querySelectorAll("input")];
  }

  get #sliders() {
    return [...$("tastes").querySelectorAll("input")];
  }

  commit() {
    for (const list of Object.values(this.lists)) list.commit();
  }

  /** Put a food in place of a misspelt name, in whichever list has it. */
  correct(name, food) {
    for (const list of Object.values(this.lists)) list.names = list.names.map((each) => (each === name ? food : each));
  }

  question() {
    const { want, avoid, have } = this.lists;
    const { k, missing, servings, units } = this.fields;
    const chosen = this.#sliders.filter(({ value }) => value > 0);
    return {
      want: want.names,
      avoid: avoid.names,
      have: have.names.length ? have.names : null,
      missing: $("missing-row").hidden ? 0 : Number(missing.value),
      diet: this.#switches.filter(({ checked }) => checked).map(({ value }) => value),
      kind: k.value || null,
      prefer: chosen.map(({ name, value }) => (value < 1 ? `${name}:${value}` : name)),
      servings: servings.value ? Number(servings.value) : null,
      units: units.value || null,
    };
  }

  /** The query as /ccc takes it. It never names the cook. */
  link() {
    const { want, avoid, have, diet, kind, missing, prefer, servings, units } = this.question();
    return Object.entries({ d: want, u: avoid, a: have, diet, k: kind, missing, prefer, servings, units })
      .map(([key, value]) => [key, [value].flat().filter(Boolean).map(encodeURIComponent).join("|")])
      .filter(([, value]) => value)
      .map((pair) => pair.join("="))
      .join("&");
  }

  restore(search) {
    const given = new URLSearchParams(search);
    const names = (key) =>
      given
        .getAll(key)
        .flatMap((value) => value.split("|"))
        .map((name) => name.trim())
        .filter(Boolean);
    for (const [key, id] of Object.entries(LISTS)) this.lists[id].names = names(key);
    // A diet or a kind in another spelling gets a control of its own: dropping it would change the query.
    const diets = names("diet").map((diet) => diet.toLowerCase());
    const offered = this.#switches.map(({ value }) => value);
    $("diets").append(...diets.filter((diet) => !offered.includes(diet)).map(dietSwitch));
    for (const control of this.#switches) control.checked = diets.includes(control.value);
    for (const key of SINGLES) {
      const [control, value] = [this.fields[key], names(key)[0]?.toLowerCase() ?? ""];
      control.value = value;
      if (control.options && control.value !== value) control.append(new Option(capital(value), value, false, true));
    }
    const degrees = new Map(names("prefer").map((taste) => `${taste.toLowerCase()}:1`.split(":")));
    for (const slider of this.#sliders) slider.value = degrees.get(slider.name) ?? 0;
    this.#refresh();
  }

  #refresh() {
    $("missing-row").hidden = !this.lists.have.names.length;
    for (const slider of this.#sliders) {
      const words = DEGREES[slider.value * (DEGREES.length - 1)];
      slider.nextSibling.textContent = words;
      slider.setAttribute("aria-valuetext", words);
      slider.style.setProperty("--part", slider.value);
    }
    const { diet, prefer, servings, units } = this.question();
    $("more-count").textContent = [...diet, ...prefer, servings, units].filter(Boolean).length || "";
  }
}
