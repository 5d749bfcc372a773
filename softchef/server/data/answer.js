// The answers to one query: the alternatives, the chosen recipe, and what can be done with it.

import { adapt, changeLine } from "./adapting.js";
import { link } from "./address.js";
import { asked, reporting, toast } from "./dialogs.js";
import { $, button, capital, counted, field, fill, h } from "./dom.js";
import { balance, nutrition, shopping } from "./figures.js";
import { someone } from "./household.js";
import { recipePair, titleOf } from "./recipes.js";
import { fetched, privately } from "./session.js";
import { caseName, picked, rewritten, shown, state, stylist, update, userNamed, wantsNeural, watch } from "./state.js";
import { reasons } from "./why.js";

const STARS = [1, 2, 3, 4, 5];

/** The change to the state that notes something on an answer. */
function noted(answer, notes) {
  const withNotes = (each) => (each === answer ? { ...each, ...notes } : each);
  return { answers: state.answers.map(withNotes), shared: state.shared && withNotes(state.shared) };
}

const sent = ({ title, ingredients, steps, kind, servings, makes, adaptation, case: source }) =>
  ({ title, ingredients, steps, kind, servings, makes, adaptation, case: { title: source.title } });

async function rate(stars) {
  const [answer, recipe] = [picked(), sent(shown())];
  const user = await someone();
  if (!user) return;
  await privately("POST", "ratings", { user, recipe, stars });
  // Whoever rates is cooking, so their diets hold from now on. The steps stay the ones that they rated.
  const cooks = state.cooks[0] === user ? state.cooks : [user, ...state.cooks.filter((name) => name !== user)];
  update({ ...(await fetched()), ...noted(answer, { stars }), cooks, style: wantsNeural() ? "neural" : "edited" });
  toast(`${user} gave ${recipe.title} ${counted(stars, "star")}.`);
}

async function keep() {
  const [answer, recipe] = [picked(), sent(shown())];
  const input = h("input", { value: answer.keptAs ?? recipe.title, required: true, maxlength: 500 });
  if (!(await asked("Keep this recipe", field("Its title", input), { yes: "Keep" }))) return;
  const { title } = await privately("POST", "kept", { ...recipe, title: input.value, user: userNamed(state.cooks[0])?.name });
  update(noted(answer, { keptAs: title }));
  toast(`${title} is in the library now, and later searches can find it.`);
}

async function copyLink() {
  const address = await link();
  try {
    await navigator.clipboard.writeText(address);
    toast("The link is copied. It shows this recipe, and names no cook.");
  } catch {
    // Only a secure page has a clipboard.
    await asked("A link to this recipe", field("Copy it from here", h("input", { value: address })), { yes: "Done" });
  }
}

function actions({ stars: given, keptAs }) {
  const disabled = state.isWaiting;
  const star = (stars) =>
    button(stars <= given ? "★" : "☆", reporting(() => rate(stars)), {
      id: `star-${stars}`,
      class: stars <= given && "lit",
      "aria-label": `Give ${counted(stars, "star")}`,
      "aria-pressed": String(stars === given),
      disabled,
    });
  return h(
    "div.actions",
    {},
    h("div.stars", { role: "group", "aria-label": "Rate this recipe" }, STARS.map(star)),
    button(keptAs ? "Kept ✓" : "Keep", reporting(keep), { id: "keep", class: "primary", disabled }),
    button("Link", copyLink, { id: "link", "aria-label": "Copy a link", disabled }),
    button("Print", () => print(), { id: "print", disabled }),
  );
}

/** One recipe's alternatives are named by the foods that the others do not all bring in. */
function wayName(answer) {
  const brought = ({ changes }) => changes.filter(({ action }) => action !== "adjust").map((change) => change.new?.food ?? `no ${change.old.food}`);
  const own = brought(answer).filter((food) => !state.answers.every((other) => brought(other).includes(food)));
  return capital([...new Set(own)].join(", ").toLowerCase()) || "The fewest changes";
}

function tab(answer, at) {
  const changes = answer.changes.filter(({ action }) => action !== "adjust").length;
  const label = [h("strong", {}, state.view === "adapt" ? wayName(answer) : answer.case.title), h("small", {}, changes ? counted(changes, "change") : "As it is")];
  return button(label, () => update({ at, pick: caseName(answer) }), { id: `pick-${at}`, "aria-pressed": String(answer === picked()) });
}

/** The switch says whose the steps on show are, not whose were asked for. */
function styleSwitch(isNeural, isUnchanged) {
  const choice = (style, label, isOn) => button(label, () => update({ style }), { id: style, "aria-pressed": String(isOn) });
  const name = stylist() && !isUnchanged ? `In ${stylist()}'s style` : "Rewritten";
  const label = state.written === "waiting" && wantsNeural() ? "Writing…" : name;
  return h("div.segments", { role: "group", "aria-label": "Whose steps" }, choice("edited", "Edited", !isNeural), choice("neural", label, isNeural));
}

function sharedNote() {
  const check = button("Make it fit mine", () => (state.view === "adapt" ? adapt(state.shared.case) : update({ shared: null })), { class: "link" });
  return h("p.note.warning", {}, "This recipe came in the link, as it was sent. It is not checked against any diet here. ", check);
}

function show({ answers, shared, written }) {
  const answer = shown();
  if (!answer || state.problem) return;
  const isNeural = answer !== picked();
  const isUnchanged = wantsNeural() && Array.isArray(written) && !isNeural;
  const reason = rewritten()?.reason || "the writer had no other way to put them";
  fill(
    $("answer"),
    shared && sharedNote(),
    answers.length > 1 && h("nav.alternatives", { "aria-label": "Alternatives" }, answers.map(tab)),
    h(
      "header.title",
      {},
      titleOf(answer),
      h("p.adaptation", {}, answer.adaptation),
      actions(picked()),
      isUnchanged && h("p.hint", {}, capital(`these are the edited steps, since ${reason}.`)),
    ),
    recipePair(answer, !shared && styleSwitch(isNeural, isUnchanged), !shared && ((at) => state.isWaiting || changeLine(answer, at))),
    shopping(answer),
    balance(answer),
    nutrition(answer),
    reasons(answer),
  );
}

watch(({ answers, written, style, isWaiting, problem }) => [answers, picked(), written, style, isWaiting, problem, stylist()], show);
