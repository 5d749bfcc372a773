// The form's part that says who is eating, and what of theirs then holds.

import { asked, reporting, toast } from "./dialogs.js";
import { $, button, counted, field, fill, h, listed, toggled } from "./dom.js";
import { changeUser, privately, refresh, unlock } from "./session.js";
import { chooseCooks, household, savedPantry, state, update, userNamed, watch } from "./state.js";

const SAMPLE = "sample";

/** Make a cook, and give their name. A name that is nearly a stored one is first asked about. */
export async function enrol(name, isSure = false) {
  try {
    const user = await privately("POST", "users", { name, is_sure: isSure });
    await refresh();
    return user.name;
  } catch (error) {
    if (error.status !== 409) throw error;
    if (error.user) return error.user;
    const [near] = error.nearest;
    const words = h("p", {}, `A new cook has none of ${near}'s diets or allergies.`);
    const choice = await asked(`Did you mean ${near}?`, words, { near: `Yes, ${near}`, other: `No, add ${name}` });
    return choice === "other" ? enrol(name, true) : choice && near;
  }
}

/** The name of a stored cook, who is asked for if none is chosen; "" if the question is cancelled. */
export async function someone() {
  if (!state.users && !(await unlock())) return "";
  if (userNamed(state.cooks[0])) return state.cooks[0];
  const input = h("input", { required: true, maxlength: 100, list: "stored-cooks", autocomplete: "off" });
  const names = h("datalist", { id: "stored-cooks" }, state.users.map(({ name }) => new Option(name)));
  const known = state.users.length > 0 && h("p.hint", {}, `The cooks so far: ${listed(state.users.map(({ name }) => name))}.`);
  const isGiven = await asked("Who is cooking?", [field("Your name", input), names, known], { yes: "Continue" });
  return isGiven && input.value.trim() ? enrol(input.value.trim()) : "";
}

function saving(label, change) {
  const [name] = state.cooks;
  const save = async () => {
    await changeUser(name, change);
    await refresh();
    toast(`Saved for ${name}.`);
  };
  return button(label, reporting(save), { class: "link" });
}

function summary() {
  const { query, usesPantry, cooks } = state;
  const [first, pantry] = [userNamed(cooks[0]), savedPantry()];
  const diets = [...new Set(household().flatMap((user) => user.diets))];
  const dislikes = [...new Set(household().flatMap((user) => user.dislikes))];
  const newDiets = query.diet.filter((diet) => !first?.diets.includes(diet));
  const box = h("input", { type: "checkbox", id: "uses-pantry", checked: usesPantry, onchange: () => update({ usesPantry: !usesPantry, pick: "" }) });
  const isOwn = query.have.length > 0;
  return [
    h("p", {}, diets.length ? ["Always ", h("strong", {}, listed(diets)), "."] : "No diet is stored."),
    dislikes.length > 0 && h("p", {}, `Better without ${listed(dislikes).toLowerCase()}.`),
    pantry.length > 0 && !isOwn && h("label", {}, box, " Use only the saved pantry"),
    pantry.length > 0 && h("details", {}, h("summary", {}, `${counted(pantry.length, "food")} saved`), pantry.join(", ")),
    first && newDiets.length > 0 && saving(`Make ${first.name} always ${listed(newDiets)}`, { add: { diets: newDiets } }),
    first && isOwn && String(query.have) !== String(first.pantry) && saving(`Save this list as ${first.name}'s pantry`, { replace: { pantry: query.have } }),
  ];
}

function show({ users, cooks }) {
  const names = new Set([...(users ?? []).map(({ name }) => name), ...(users ? [SAMPLE] : []), ...cooks]);
  const choice = (name) =>
    button(name, () => chooseCooks(toggled(cooks, name)), { id: `cook-${name}`, "aria-pressed": String(cooks.includes(name)) });
  const anyone = button("Anyone", () => chooseCooks([]), { id: "anyone", "aria-pressed": String(!cooks.length) });
  const locked = [
    h("p", {}, "This browser does not have the server's token, so it cannot see any cook's diets."),
    button("Unlock", reporting(() => unlock()), { class: "link", id: "unlock" }),
  ];
  fill(
    $("household"),
    h("legend", {}, "Cooking for"),
    h("div.pills", {}, anyone, [...names].map(choice)),
    users ? household().length > 0 && h("div.note", {}, summary()) : h("div.note.warning", {}, locked),
  );
}

watch(({ users, cooks, usesPantry, query }) => [users, cooks, usesPantry, query.diet, query.have], show);
