// The box that takes plain words. What it understood joins the query, and shows under it as chips.

import { call, latestOnly } from "./api.js";
import { $, button, capital, counted, fill, h } from "./dom.js";
import { withNames } from "./foods.js";
import { BLANK_QUERY, state, update, watch } from "./state.js";

const LABELS = {
  avoid: (food) => `No ${food.toLowerCase()}`,
  have: (food) => `I have ${food.toLowerCase()}`,
  missing: (count) => `Buy up to ${counted(Number(count), "food")}`,
  servings: (count) => `For ${count}`,
  units: (units) => (units === "us" ? "US units" : "Metric"),
  prefer: (taste) => capital(taste.split(":")[0]),
};
const reading = latestOnly();
const isList = (field) => Array.isArray(BLANK_QUERY[field]);

/** Each field and value that the words gave, and that the query still has. */
const said = () => state.understood.filter(([field, value]) => [state.query[field]].flat().includes(value));

const without = (query, [field, value]) => ({ ...query, [field]: isList(field) ? query[field].filter((each) => each !== value) : "" });
const including = (query, [field, value]) => ({ ...query, [field]: isList(field) ? withNames(query[field], [value]) : value });

/** New words take the place of the earlier ones. What was set in the form stays. */
export async function understand(words = $("words").value.trim()) {
  if (words === state.words && !state.misread) return;
  update({ words, isWaiting: true });
  try {
    const parts = await reading(words ? call("POST", "understand", { text: words }) : Promise.resolve({}));
    const rest = said().reduce(without, state.query);
    const pairs = Object.entries(parts).flatMap(([field, values]) => values.map((value) => [field, value]));
    const query = pairs.reduce(including, rest);
    update({ query, understood: pairs, misread: null, pick: "", anything: false, shared: null, revision: state.revision + 1 });
  } catch (error) {
    // A word that is not understood may be an allergy, so no recipe is shown until it is mended.
    update({ misread: error });
  }
}

function chip(pair) {
  const [field, value] = pair;
  const label = (LABELS[field] ?? capital)(value);
  const remove = () => update({ query: without(state.query, pair), pick: "", anything: false, shared: null });
  return h("li", { "data-field": field }, h("span", {}, label), button("×", remove, { "aria-label": `Take back: ${label}` }));
}

$("words").addEventListener("change", () => understand());
watch(({ words }) => [words], ({ words }) => ($("words").value = words));
watch(({ query, understood, misread }) => [query, understood, misread], ({ misread }) => fill($("understood"), !misread && said().map(chip)));
