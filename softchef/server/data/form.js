// The query's form. It shows the state's query, and each control edits that.

import { $, capital, fill, h, toggle, toggled } from "./dom.js";
import { FoodList, pantryNames, withNames } from "./foods.js";
import { edit, savedPantry, state, watch } from "./state.js";

const SINGLES = ["kind", "missing", "servings", "scale", "units"];
const DEGREES = ["No matter", "A little", "Somewhat", "Very", "Above all"];
const LISTS = [
  { id: "want", label: "I want", hint: "gin, strawberries…" },
  { id: "avoid", label: "Leave out", hint: "mint, nuts…", isStrict: true },
  { id: "have", label: "Use only what I have", hint: "Type or paste a list", read: pantryNames },
  { id: "dish", label: "Dish", hint: "risotto, negroni…", sort: "dishes" },
  { id: "cuisine", label: "Cuisine", hint: "Thai…", sort: "cuisines" },
];

const fields = $("query").elements;
const lists = LISTS.map((list) => {
  const onAdd = (names) => edit({ [list.id]: withNames(state.query[list.id], names) });
  const onRemove = (name) => edit({ [list.id]: toggled(state.query[list.id], name) });
  const control = new FoodList({ ...list, onAdd, onRemove });
  $(list.id).replaceWith(control.element);
  watch(({ query, unknown }) => [query[list.id], unknown], ({ query }) => control.show(query[list.id]));
  return control;
});

/** Make chips of all that is typed and not yet entered. */
export const commit = () => Promise.all(lists.map((list) => list.commit()));

/** A diet in another spelling gets a switch of its own: to hide it would be to hide part of the query. */
export function dietSwitches(chosen, onToggle, prefix) {
  const diets = [...new Set([...state.choices.diets, ...chosen])];
  return diets.map((diet) => toggle(capital(diet), chosen.includes(diet), ({ target }) => onToggle(diet, target.checked), `${prefix}-${diet}`));
}

function slider(taste) {
  const isOurs = (given) => given.toLowerCase().split(":")[0] === taste;
  const given = state.query.prefer.find(isOurs);
  const words = h("span", { "aria-hidden": "true" });
  const describe = () => {
    words.textContent = DEGREES[input.value * (DEGREES.length - 1)];
    input.setAttribute("aria-valuetext", words.textContent);
    input.style.setProperty("--part", input.value);
  };
  const choose = ({ target: { value } }) => {
    const own = value > 0 ? [value < 1 ? `${taste}:${value}` : taste] : [];
    edit({ prefer: [...state.query.prefer.filter((each) => !isOurs(each)), ...own] });
  };
  const range = { type: "range", min: 0, max: 1, step: 0.25, value: given ? (given.split(":")[1] ?? 1) : 0 };
  const input = h("input", { id: `taste-${taste}`, ...range, oninput: describe, onchange: choose });
  describe();
  return h("div.slider", {}, h("label", { for: input.id }, capital(taste)), input, words);
}

function show({ query, choices, usesPantry }) {
  fill($("diets"), dietSwitches(query.diet, (diet) => edit({ diet: toggled(state.query.diet, diet) }), "diet"));
  fill($("tastes"), choices.tastes.map(slider));
  $("limit").hidden = !choices.have;
  $("limit").textContent = `This server uses only: ${choices.have?.join(", ")}.`;
  $("missing-row").hidden = !(query.have.length || query.missing || (usesPantry && savedPantry().length));
  $("more-count").textContent = [...query.diet, ...query.prefer, query.servings, query.scale, query.units].filter(Boolean).length || "";
}

function showSingle(control, value) {
  control.value = value;
  if (control.options && control.value !== value) control.append(new Option(capital(value), value, false, true));
}

const kinds = () => state.choices.kinds.map((kind) => new Option(capital(kind), kind));
watch(({ choices }) => [choices], () => fill(fields.kind, new Option("Anything", ""), kinds()));
for (const name of SINGLES) {
  // Servings and a scale are two ways to say how much, so the later one clears the other.
  const rival = { servings: { scale: "" }, scale: { servings: "" } }[name];
  fields[name].addEventListener("change", ({ target }) => edit({ ...rival, [name]: target.value.trim() }));
  watch(({ query, choices }) => [query[name], choices], ({ query }) => showSingle(fields[name], query[name]));
}
$("all-diets").addEventListener("click", ({ target }) => {
  target.ariaExpanded = String(target.ariaExpanded === "false");
  target.textContent = target.ariaExpanded === "true" ? "Fewer diets" : "More diets";
});
$("more").open = matchMedia("(min-width: 56rem)").matches;
watch(({ query, choices, cooks, users, usesPantry }) => [query, choices, cooks, users, usesPantry], show);
