// A recipe's figures before and after its changes, and the list of what to buy.

import { reporting, toast } from "./dialogs.js";
import { button, capital, h } from "./dom.js";

// The ends of the scales, unless a drink is past them: a martini's strength, a punch's sugar, a sour's acid.
const FULL_SCALE = { Strength: 40, Sugar: 20, Acid: 1.5 };
const NUTRIENTS = [
  ["energy", "Energy", "kcal"], ["protein", "Protein", "g"], ["fat", "Fat", "g"],
  ["carbohydrate", "Carbohydrate", "g"], ["fiber", "Fibre", "g"], ["sodium", "Sodium", "mg"],
];

/** A pair of bars, or one if there is nothing to compare. */
function level({ quality, unit, before, after }, full, figure) {
  const isPair = before !== undefined;
  const longest = Math.max(full, before ?? 0, after) || 1;
  const bar = (name, value) =>
    h(`div.level.${name}`, {}, isPair && h("span", {}, capital(name)), h("span.track", { "--part": value / longest }), h("b", {}, figure(value)));
  return h("div", {}, h("h3", {}, quality, " ", h("small", {}, unit)), isPair && bar("before", before), bar("after", after));
}

const card = (name, title, note, levels) => h(`section.card.figures.${name}`, {}, h("header", {}, h("h2", {}, title), note && h("p.hint", {}, note)), levels);

export function balance({ picture, changes }) {
  const drawn = (each) => {
    const full = FULL_SCALE[each.quality];
    return level({ ...each, before: changes.length ? each.before : undefined }, full, (value) => value.toFixed(full < 10 ? 2 : 1));
  };
  return picture.balance.length > 0 && card("balance", "The drink's balance", "", picture.balance.map(drawn));
}

export function nutrition({ nutrition: { before, after } = {}, changes }) {
  if (!after) return null;
  const earlier = changes.length > 0 && before;
  const drawn = ([name, quality, unit]) => {
    const amount = (figures) => figures[name] * (unit === "mg" ? 1000 : 1);
    const figure = (value) => (value < 10 && unit === "g" ? value.toFixed(1) : Math.round(value).toLocaleString("en"));
    return earlier
      ? level({ quality, unit, before: amount(earlier), after: amount(after) }, 0, figure)
      : h("div", {}, h("h3", {}, quality), h("p", {}, `${figure(amount(after))} ${unit}`));
  };
  const [was, is] = [earlier || after, after].map(({ covered }) => `${Math.round(100 * covered)}%`);
  const covered = was === is ? `${is} of its weight` : `${was} of its weight before, and ${is} after`;
  const title = after.servings ? "Nutrition of a serving" : "Nutrition of the whole recipe";
  return card("nutrition", title, `Estimated from the USDA's figures, which cover ${covered}.`, NUTRIENTS.map(drawn));
}

export function shopping({ ingredients, foods, to_buy: lacking }) {
  if (!lacking.length) return null;
  const linesOf = (food) => ingredients.filter((_, at) => foods[at].food === food);
  const lines = lacking.flatMap((food) => (linesOf(food).length ? linesOf(food) : food));
  const copy = async () => {
    if (!navigator.clipboard) throw new Error("Only a secure page may copy. Select the list instead.");
    await navigator.clipboard.writeText(lines.join("\n"));
    toast("The list is copied.");
  };
  return h(
    "section.card.shopping",
    {},
    h("header", {}, h("h2", {}, "To buy"), button("Copy the list", reporting(copy), { class: "link" })),
    h("ul", {}, lines.map((line) => h("li", {}, h("label", {}, h("input", { type: "checkbox" }), line)))),
  );
}
