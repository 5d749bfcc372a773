// Why there is no recipe, with buttons that mend it.

import { takeBack } from "./adapting.js";
import { reporting } from "./dialogs.js";
import { $, button, capital, fill, h, listed } from "./dom.js";
import { withNames } from "./foods.js";
import { refresh, unlock } from "./session.js";
import { chooseCooks, edit, folded, state, update, watch } from "./state.js";
import { understand } from "./words.js";

/** Put other names, or none, in place of one that is not known, in whichever lists have it. */
function correct(name, ...foods) {
  const mended = (list) => withNames([], state.query[list].flatMap((each) => (folded(each) === folded(name) ? foods : each)));
  const orders = Object.entries(state.replace).flatMap(([old, order]) => (folded(order) === folded(name) ? foods : [order]).map((each) => [old, each]));
  update({ replace: Object.fromEntries(orders) });
  edit({ want: mended("want"), avoid: mended("avoid"), have: mended("have") });
}

/** A button that makes a change which the server has tried. None drops a diet or a food to leave out. */
function advised({ field, value, title, to_buy: lacking }) {
  const names = value.split("|");
  const rest = () => state.query[field].filter((name) => !names.map(folded).includes(folded(name)));
  const [label, apply] = {
    missing: [`Buy ${listed(lacking)}`, () => edit({ missing: value })],
    have: ["Cook without the pantry", () => update({ usesPantry: false, query: { ...state.query, have: [], missing: "" }, anything: true })],
    kind: [`Allow more than a ${value}`, () => update({ query: { ...state.query, kind: "" }, anything: true })],
  }[field] ?? [`Do without ${listed(names).toLowerCase()}`, () => update({ query: { ...state.query, [field]: rest() }, anything: true })];
  return button([h("strong", {}, label), title && h("small", {}, `That gives ${title}`)], apply, { class: "advice" });
}

/** A heading, a sentence and buttons. */
function worded({ message, status, food, user, nearest = [], cause, advice = [] }) {
  if (state.misread && state.view === "find") {
    const words = `${capital(message.replace("not understood: ", ""))}.`;
    const reword = button("Reword it", () => $("words").focus(), { class: "primary" });
    return ["Some of those words were not understood", words, reword, button("Clear the words", () => understand(""))];
  }
  const orders = state.view === "adapt" ? Object.keys(state.replace) : [];
  const undo = orders.map((old) => button(`Take back the change of ${old.toLowerCase()}`, () => takeBack(old)));
  if (food) {
    const words = nearest.length ? "No food has that name. Did you mean:" : "No food has that name. Try another word for it.";
    const guesses = nearest.map((name) => button(name, () => correct(food, name)));
    return [`What is “${food}”?`, words, guesses, button("Take it off the list", () => correct(food), { class: "quiet" })];
  }
  if (status === 401) {
    const words = `Without it, nothing is known of the diets of ${listed(state.cooks)}. Each start of the server makes a new one: open the link that softchef serve printed.`;
    const open = button("Enter the token", reporting(() => unlock()), { class: "primary" });
    return ["This browser has lost the server's token", words, open, button("Cook for anyone, with no one's diets", () => chooseCooks([]))];
  }
  if (user) {
    const others = () => chooseCooks(state.cooks.filter((name) => name !== user));
    return [`There is no cook named ${user}`, "They may have been deleted.", button(`Cook without ${user}`, others)];
  }
  // Of the remedies that are commands, the page has its own way to all but declaring a food.
  const clauses = (cause ?? message).split("; ").filter((clause, at) => !at || /declare/.test(clause) || !/(^| )--\w|softchef library/.test(clause));
  const words = capital(clauses.join("; ")).replace(/(?<![.?!])$/, ".");
  // Where nothing has been tried, the wants are what the cook can still give up.
  const untried = ["want", "dish", "cuisine"].flatMap((field) => state.query[field].map((value) => ({ field, value, to_buy: [] })));
  const ways = advice.length || undo.length ? advice : untried;
  if (status === 422) return [state.view === "adapt" ? "This recipe cannot be made to fit" : "Nothing fits all of that", words, ways.map(advised), undo];
  if (state.shared) return ["That link does not work", words, button("Search with what it still holds", () => update({ shared: null }))];
  return status === 400 ? ["That cannot be used", words, undo] : ["That did not work", words, button("Try again", reporting(() => refresh()))];
}

export function showProblem(problem) {
  const [heading, words, ...buttons] = worded(problem);
  fill($("problem"), h("h1", {}, heading), h("p", {}, words), h("div.buttons", {}, buttons));
}

watch(({ problem }) => [problem], ({ problem }) => problem && showProblem(problem));
