// Adapting one's own recipe: taking it in as text or a file, and changing any of its lines.

import { call, upload } from "./api.js";
import { question } from "./asking.js";
import { asked, reporting, toast } from "./dialogs.js";
import { $, button, capital, dropZone, field, fill, h } from "./dom.js";
import { folded, state, update, watch } from "./state.js";

const NOTHING = "nothing";
const OFFERS = 8;

/** An order less its remark, as in "eggplant, diced". */
const named = (order) => capital(order.split(",")[0]);

/** Of a recipe or a case, what the server needs in order to adapt it. */
export const sourceOf = ({ title, kind, servings, makes, ingredients, steps }) => ({ title, kind, servings, makes, ingredients, steps });

/** Go to the view that adapts this recipe. The foods that were wanted of another recipe are not asked of it. */
export function adapt(recipe) {
  update({ view: "adapt", source: sourceOf(recipe), replace: {}, query: { ...state.query, want: [] }, pick: "", shared: null, answers: [] });
  $("result").focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function take(content) {
  fill($("source-report"), h("p", {}, "Reading…"));
  try {
    const { recipes, problems } = await call("POST", "read", await content);
    const choice = h("select", {}, recipes.map(({ title }, at) => new Option(title, at)));
    fill($("source-report"));
    if (recipes.length > 1 && !(await asked("Which recipe?", field("It holds several", choice), { yes: "Adapt it" }))) return;
    if (problems.length) toast(`Left out: ${problems[0]}`);
    adapt(recipes[choice.value]);
  } catch (error) {
    fill($("source-report"), h("p", {}, capital(error.message)));
  }
}

/** The change to the state that orders something for a food of the answer's case: a food, NOTHING, or null for any. */
function ordering(answer, old, order) {
  const isFound = state.view !== "adapt";
  // The other lines of a found recipe, or of a second way, stay as they are shown only if they are ordered too.
  const replace = { ...((isFound || state.at > 0) && answer.picture.orders), ...(!isFound && state.replace), [old]: order };
  if (folded(order ?? "") === folded(old)) delete replace[old];
  // The wants that found the recipe have done their work, and a food that is being taken out cannot stay wanted.
  const brought = (isChosen) => answer.changes.filter((change) => change.new && isChosen(change)).map((change) => change.new.food);
  const gone = [old, ...brought((change) => change.old?.food === old)].map(folded);
  const wanted = isFound && state.query.want.length ? brought((change) => !change.old) : state.query.want;
  const query = { ...state.query, want: wanted.filter((name) => !gone.includes(folded(name))), diet: [...new Set(answer.picture.diets)] };
  return { view: "adapt", source: sourceOf(answer.case), replace, query, pick: "", shared: null };
}

/** Only those that give a whole recipe for the present diets and pantry, and that it does not have already. */
async function substitutesIn(answer, old) {
  const [path, body] = question({ ...state, ...ordering(answer, old, null) });
  const { answers } = await call("POST", path, { ...body, top: OFFERS, steps: "edited" });
  const isThere = (line) => answer.foods.some(({ food }) => food === line?.food);
  const fresh = answers.filter(({ changes }) => !isThere(changes.find((change) => change.old?.food === old)?.new));
  const orders = new Set(fresh.map(({ picture }) => picture.orders[old]));
  return [...orders].filter((order) => order && order !== NOTHING);
}

async function substitutesOf(food) {
  const { avoid, diet } = state.query;
  return (await call("POST", "substitutes", { foods: [food], avoid, diet, user: state.cooks, top: OFFERS }))[food];
}

/** A line that the case lacks was wanted, or came with another change. Either way it is the query that changes. */
function changeAddition(food, order) {
  const { want, avoid } = state.query;
  const others = want.filter((name) => folded(name) !== folded(food));
  const query = { ...state.query, want: order === NOTHING ? others : [...others, order], avoid: others.length < want.length ? avoid : [...avoid, food] };
  update({ query, pick: state.view === "find" ? state.pick : "" });
}

/** Ask what is to become of a line of the answer. */
export async function changeLine(answer, at) {
  const { food, text } = answer.foods[at];
  const change = answer.changes.find((each) => each.new?.food === food);
  const old = change ? change.old?.food : food || text;
  const offers = h("div.pills", { role: "group", "aria-label": "Substitutes", "aria-live": "polite" }, h("p.hint", {}, "Trying substitutes…"));
  const other = h("input", { maxlength: 200, placeholder: "A food, or a whole line" });
  const offer = (name) => button(named(name), ({ target }) => target.closest("dialog").close(`=${name}`));
  const show = (foods) => fill(offers, foods.length ? foods.map(offer) : h("p.hint", {}, "No other substitute is known to work here."));
  const failed = (error) => (error.status < 500 ? show([]) : fill(offers, h("p.hint", {}, error.message)));
  (old ? substitutesIn(answer, old) : substitutesOf(food)).then(show, failed);
  const choice = await asked(`Change ${text}`, [offers, field("Or use", other)], { typed: "Use it", [`=${NOTHING}`]: "Leave it out" });
  const order = choice === "typed" ? other.value.trim() : choice.slice(1);
  if (order && old) update(ordering(answer, old, order));
  else if (order) changeAddition(food, order);
}

function orderChip([old, order]) {
  const label = order === NOTHING ? `No ${old.toLowerCase()}` : `${named(order)} for ${old.toLowerCase()}`;
  return h("li", {}, h("span", {}, label), button("×", () => takeBack(old), { "aria-label": `Take back: ${label}` }));
}

export function takeBack(old) {
  update({ replace: Object.fromEntries(Object.entries(state.replace).filter(([food]) => food !== old)), pick: "" });
}

function show({ source, replace }) {
  const another = () => {
    update({ source: null, replace: {}, pick: "" });
    $("pasted").focus();
  };
  fill(
    $("source-bar"),
    source && [
      h("p", {}, "Adapting ", h("strong", {}, source.title)),
      h("ul.chips", { "aria-label": "Your changes" }, Object.entries(replace).map(orderChip)),
      button("Another recipe", another, { id: "another" }),
    ],
  );
}

$("source").addEventListener("submit", (event) => {
  event.preventDefault();
  take({ pasted: $("pasted").value });
});
const takeFile = reporting(([file]) => take(upload(file).then((sent) => ({ file: sent }))));
$("source-drop").replaceWith(dropZone(["Or drop a file here, or ", h("u", {}, "choose one")], takeFile));
$("pasted").addEventListener("drop", ({ dataTransfer: { files } }) => files.length && takeFile(files));
$("pasted").addEventListener("input", ({ target }) => update({ draft: target.value }));
watch(({ draft }) => [draft], ({ draft }) => $("pasted").value === draft || ($("pasted").value = draft));
watch(({ source, replace }) => [source, replace], show);
