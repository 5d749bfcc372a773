// The page: which of its parts are on show, and how it starts. state.js has all that it knows.

import "./theme.js";
import "./asking.js";
import "./answer.js";
import "./cooks.js";
import "./library.js";
import { addressOf, follow, stateAt } from "./address.js";
import { takeToken } from "./api.js";
import { $, fill, h } from "./dom.js";
import { commit } from "./form.js";
import { showProblem } from "./problem.js";
import { catchUp, fetched, ofThisTab } from "./session.js";
import { isCooking, shown, state, update, watch } from "./state.js";
import { understand } from "./words.js";

const EXAMPLES = [
  ["drink", "Gin and strawberries", "and no lemon", "d=Gin|Strawberry&u=Lemon"],
  ["main", "Something Thai", "with tofu, and no peanuts", "d=Tofu&cuisine=Thai&diet=peanut-free"],
  ["drink", "Mint and lime", "without the alcohol", "d=Mint|Lime&diet=no%20alcohol&k=drink"],
  ["salad", "A chickpea salad", "vegan, healthy, for two", "d=Chickpea&diet=vegan&k=salad&prefer=healthy&servings=2"],
  ["main", "What is in the fridge", "and one thing from the shop", "a=Spaghetti|Egg|Bacon|Garlic|Olive%20oil|Salt|Black%20pepper&k=main&missing=1"],
  ["dessert", "Something chocolate", "with no dairy", "d=Chocolate&diet=dairy-free&k=dessert"],
];

const result = () => $({ library: "library", cooks: "cooks" }[state.view] ?? "result");

function reveal() {
  result().focus({ preventScroll: true });
  result().scrollIntoView();
}

function showParts({ view, problem, isWaiting, opened, source, shared }) {
  const answer = !problem && shown();
  const parts = {
    kitchen: isCooking(),
    saying: view === "find",
    sort: view === "find",
    source: view === "adapt" && !source && !shared,
    "source-bar": view === "adapt" && source && !shared,
    library: view === "library",
    cooks: view === "cooks",
    welcome: view === "find" && !problem && !answer && !isWaiting,
    waiting: isWaiting,
    problem,
    answer,
  };
  for (const [id, isShown] of Object.entries(parts)) $(id).hidden = !isShown;
  $("find").textContent = view === "adapt" ? "Adapt it" : "Find a recipe";
  $("kitchen").classList.toggle("starting", parts.source);
  $("result").classList.toggle("stale", isWaiting);
  $("waiting").textContent = answer ? "Looking… The recipe below is the earlier one, and may not fit what you ask now." : "Looking…";
  for (const link of $("views").children) {
    link.href = addressOf({ view: link.dataset.view, opened: null });
    link.ariaCurrent = link.dataset.view === view ? "page" : null;
  }
  const title = { library: opened?.title ?? "Library", cooks: "Cooks" }[view] ?? answer?.title;
  document.title = title ? `${title} · softchef` : "softchef";
}

function showExamples({ choices }) {
  const example = ([, title, rest, search]) => h("li", {}, h("a.card", { href: `?${search}` }, h("strong", {}, title), rest));
  $("size").textContent = choices.recipes.toLocaleString("en");
  fill($("examples"), EXAMPLES.filter(([kind]) => choices.kinds.includes(kind)).map(example));
}

/** A link within the page changes the state, and loads nothing. */
function navigate(event) {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || link.pathname !== location.pathname) return;
  event.preventDefault();
  if (link.matches(".skip")) return reveal();
  const { view } = link.dataset;
  const { opened } = stateAt(link.search);
  // The views' own links keep all else as it is, such as the chosen recipe and the search.
  const isOtherMeal = view === "adapt" ? state.view !== view : view === "find" && state.view === "adapt";
  update(view ? { view, opened: null, ...(isOtherMeal && { pick: "", shared: null, answers: [] }) } : link.closest("#library") ? { opened } : stateAt(link.search));
  result().focus({ preventScroll: true });
  if (link.closest("#examples")) result().scrollIntoView();
  else scrollTo(0, 0);
}

async function start() {
  takeToken();
  // Nothing is drawn or asked until the address has been read as well.
  await follow({ ...(await fetched()), ...ofThisTab() });
  const later = () => catchUp().catch(() => {});
  addEventListener("popstate", () => follow().then(later));
  addEventListener("storage", ({ key }) => key === "softchef token" && later());
  addEventListener("focus", later);
  document.addEventListener("click", navigate);
  // On a phone the form fills the screen, and a link is for its recipe.
  if (location.search) result().scrollIntoView();
}

watch(({ problem, isWaiting, view, source }) => [problem, isWaiting, view, source, shown(), addressOf()], showParts);
watch(({ choices }) => [choices], showExamples);
watch(({ isWaiting }) => [!isWaiting && shown()?.title], () => ($("announcer").textContent = !state.isWaiting && shown()?.title ? `Found ${shown().title}.` : ""));

async function submit(event) {
  event.preventDefault();
  await Promise.all([commit(), state.view === "find" && understand()]);
  if (!$("source").hidden) return $("source").requestSubmit();
  update({ anything: true, shared: null, ...(state.problem && !state.isWaiting && { revision: state.revision + 1 }) });
  reveal();
}

for (const form of ["query", "saying"]) $(form).addEventListener("submit", submit);
// Were the focus to move first, a half-typed food would become a chip and push the button from under the pointer.
$("find").addEventListener("mousedown", (event) => event.preventDefault());
// A file that misses its target would take the page's place.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());

start().catch((error) => {
  showProblem(error);
  $("problem").hidden = $("kitchen").hidden = false;
  for (const form of ["query", "saying"]) $(form).remove();
  $("problem").querySelector("button")?.replaceWith(h("a", { href: "" }, "Load the page again"));
});
