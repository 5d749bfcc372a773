// The source and the adapted recipe side by side, with what changed marked in both.

import { button, h } from "./dom.js";

const GONE = { replace: "out", remove: "out", adjust: "adjusted" };
const COME = { replace: "swapped in", add: "added", adjust: "adjusted" };

function card(recipe, marks, { tag, words, bought = [], onChange }) {
  const line = (text, at) => {
    const action = marks.lines[at];
    return h(
      "li",
      { "data-change": action },
      h(action ? tag : "span", {}, text),
      action && h("small.tag", {}, words[action]),
      bought.includes(recipe.foods?.[at]?.food) && h("small.tag.buy", {}, "to buy"),
      onChange && button("⇄", () => onChange(at), { class: "swap", id: `change-${at}`, title: "Change or leave out", "aria-label": `Change ${text}` }),
    );
  };
  const step = (pieces) => h("li", {}, pieces.map(([text, isChanged]) => (isChanged ? h(tag, {}, text) : text)));
  return [
    h("ul.lines", { "aria-label": "Ingredients" }, recipe.ingredients.map(line)),
    marks.steps.length
      ? h("ol.steps", { "aria-label": "Steps" }, marks.steps.map(step))
      : h("p.hint", {}, "The source gives no steps."),
  ];
}

/** A recipe as it is, with nothing marked. */
export function plainRecipe(recipe) {
  const [lines, steps] = card(recipe, { lines: [], steps: recipe.steps.map((step) => [[step, false]]) }, {});
  const part = (title, content) => h("div", {}, h("header", {}, title), content);
  return h("div.recipes.alone", {}, h("article.card.adapted", {}, part(h("h2", {}, "Ingredients"), lines), part(h("h3", {}, "Steps"), steps)));
}

export function titleOf({ title, kind, servings, makes }) {
  const details = [kind, servings ? `serves ${servings}` : makes && `makes ${makes}`].filter(Boolean);
  return h("div", {}, h("p.kicker", {}, details.join(" · ")), h("h1", {}, title));
}

/** `style` is the control that chooses the steps. A recipe that is its source over again stands alone. */
export function recipePair(answer, style, onChange) {
  const { picture, case: source } = answer;
  const text = ({ ingredients, steps }) => JSON.stringify([ingredients, steps]);
  const isSame = text(answer) === text(source);
  const [oldLines, oldSteps] = card(source, picture.source, { tag: "del", words: GONE });
  const [lines, steps] = card(answer, picture.adapted, { tag: "ins", words: COME, bought: answer.to_buy, onChange });
  const heading = (...parts) => h("header", {}, parts);
  return h(
    isSame ? "div.recipes.alone" : "div.recipes",
    {},
    h(
      "article.card.adapted",
      {},
      h("div", {}, heading(h("h2", {}, isSame ? "Ingredients" : "Your recipe")), lines),
      h("div", {}, heading(h("h3", {}, "Steps"), style), steps),
    ),
    !isSame &&
      h(
        "article.card.source",
        {},
        h("div", {}, heading(h("h2", {}, "The original"), h("cite", {}, source.title)), oldLines),
        h("div", {}, heading(h("h3", {}, "Steps")), oldSteps),
      ),
  );
}
