// The page: each change to the form asks again, and the address always holds the query.

import "./theme.js";
import { AnswerView } from "./answer.js";
import { call } from "./api.js";
import { Cook } from "./cook.js";
import { reporting } from "./dialogs.js";
import { $, button, capital, fill, h } from "./dom.js";
import { QueryForm } from "./form.js";
import { showKept } from "./keeping.js";

const ALTERNATIVES = 4;
const EXAMPLES = [
  ["drink", "Gin and strawberries", "and no lemon", "d=Gin|Strawberry&u=Lemon"],
  ["drink", "Mint and lime", "without the alcohol", "d=Mint|Lime&diet=no%20alcohol&k=drink"],
  ["salad", "A chickpea salad", "vegan, healthy, for two", "d=Chickpea&diet=vegan&k=salad&prefer=healthy&servings=2"],
  ["sandwich", "A chicken sandwich", "with avocado, and no egg", "d=Chicken|Avocado&diet=egg-free&k=sandwich"],
  ["main", "What is in the fridge", "and one thing from the shop", "a=Spaghetti|Egg|Bacon|Garlic|Olive%20oil|Salt|Black%20pepper&k=main&missing=1"],
  ["dessert", "Something chocolate", "with no dairy", "d=Chocolate&diet=dairy-free&k=dessert"],
];

let form, cook, view;
let latest = 0;

function show(part) {
  for (const id of ["welcome", "problem", "answer"]) $(id).hidden = id !== part;
  $("result").removeAttribute("aria-busy");
}

function record(pick, how) {
  const search = [form.link(), pick > 0 && `pick=${pick + 1}`].filter(Boolean).join("&");
  const address = new URL(search ? `?${search}` : "./", location.href);
  if (address.href !== location.href) history[how](null, "", address);
}

function showProblem({ message, status, food, nearest = [] }) {
  const correct = (name) => () => {
    form.correct(food, name);
    ask().then(() => $("result").focus());
  };
  const heading = food ? `What is “${food}”?` : status === 422 ? "Nothing fits all of that" : "That did not work";
  const words = nearest.length ? "No food has that name. Did you mean:" : capital(message.replace("no answer: ", ""));
  document.title = "softchef";
  fill($("problem"), h("h1", {}, heading), h("p", {}, words), h("div.buttons", {}, nearest.map((name) => button(name, correct(name)))));
  show("problem");
}

/** With `always`, even an empty form gets a recipe. */
async function ask({ pick = 0, always = false, how = "pushState" } = {}) {
  const mine = ++latest;
  view?.close();
  record(pick, how);
  if (!always && !form.link()) {
    document.title = "softchef";
    return show("welcome");
  }
  const question = { ...form.question(), user: cook.name || null, pantry: cook.pantry, top: ALTERNATIVES, explain: true };
  $("result").setAttribute("aria-busy", "true");
  try {
    const { answers } = await call("POST", "ask", { ...question, steps: "edited" });
    if (mine !== latest) return;
    show("answer");
    view = new AnswerView({ question, answers, pick, cook, onPick: (at) => record(at, "replaceState") });
    $("announcer").textContent = `Found ${answers[view.pick].title}.`;
  } catch (error) {
    if (mine === latest) showProblem(error);
  }
}

function follow() {
  form.restore(location.search);
  return ask({ pick: Number(new URLSearchParams(location.search).get("pick") ?? 1) - 1, how: "replaceState" });
}

function reveal() {
  $("result").focus({ preventScroll: true });
  $("result").scrollIntoView();
}

async function start() {
  const choices = await call("GET", "choices");
  form = new QueryForm(choices, () => ask());
  cook = new Cook(form, () => ask({ always: Boolean(cook.name) }));
  await cook.start(choices.trusted);
  $("size").textContent = choices.recipes.toLocaleString("en");
  const example = ([, title, rest, search]) => h("li", {}, h("a.card", { href: `?${search}` }, h("strong", {}, title), rest));
  fill($("examples"), EXAMPLES.filter(([kind]) => choices.kinds.includes(kind)).map(example));
  $("query").addEventListener("submit", () => {
    form.commit();
    ask({ always: true }).then(reveal);
  });
  addEventListener("popstate", follow);
  await follow();
  // On a phone the form fills the screen, and a link is for its recipe.
  if (location.search) $("result").scrollIntoView();
}

$("query").addEventListener("submit", (event) => event.preventDefault());
// Were the focus to move first, a half-typed food would become a chip and push the button from under the pointer.
$("find").addEventListener("mousedown", (event) => event.preventDefault());
$("show-kept").addEventListener("click", reporting(showKept));
document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  reveal();
});
start().catch(showProblem);
