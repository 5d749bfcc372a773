// Each cook's own page: their diets, pantry and tastes, and what they have rated. Every change is saved at once.

import { withKeys } from "./api.js";
import { asked, reporting, toast } from "./dialogs.js";
import { $, button, counted, field, fill, h, toggled } from "./dom.js";
import { FoodList, pantryNames } from "./foods.js";
import { dietSwitches } from "./form.js";
import { enrol } from "./household.js";
import { changeUser, privately, refresh, unlock, userPath } from "./session.js";
import { chooseCooks, folded, state, update, userNamed, watch } from "./state.js";

const LISTS = [
  { id: "pantry", label: "Pantry", hint: "Type or paste a list" },
  { id: "likes", label: "Likes", hint: "lime, basil…" },
  { id: "dislikes", label: "Dislikes", hint: "olives…", isStrict: true },
];

const current = () => userNamed(state.editing) ?? userNamed(state.cooks[0]) ?? state.users?.[0];

// Changes go one at a time, in the order in which they were made.
let saving = Promise.resolve();

/** Only the difference is sent, so a tab with an old view cannot undo an allergy that another has added. */
function change(name, difference) {
  const save = async () => {
    try {
      await changeUser(name, difference);
      $("announcer").textContent = `Saved for ${name}.`;
    } finally {
      // A switch whose change has failed is drawn again as it is stored.
      await refresh({ pick: "" }).catch(() => update({ revision: state.revision + 1 }));
    }
  };
  saving = saving.then(reporting(save));
}

const lists = LISTS.map((list) => {
  const onAdd = (names) => {
    const unknown = names.filter((name) => state.unknown.includes(folded(name)));
    change(current().name, { add: { [list.id]: names.filter((name) => !unknown.includes(name)) } });
    fill($("cook-report"), unknown.length > 0 && h("p", {}, `No food has these names, so they are not saved: ${unknown.join("; ")}.`));
  };
  const onRemove = (name) => change(current().name, { remove: { [list.id]: [name] } });
  return new FoodList({ ...list, onAdd, onRemove, read: pantryNames });
});

async function remove({ name }) {
  if (!(await asked(`Delete ${name}?`, h("p", {}, "Their diets, pantry and ratings go for good."), { yes: "Delete" }))) return;
  try {
    await privately("DELETE", userPath(name));
  } catch (error) {
    if (error.status !== 409) throw error;
    const heirs = state.users.filter((user) => user.name !== name).map((user) => new Option(`Give them to ${user.name}`, `to=${encodeURIComponent(user.name)}`));
    const fate = h("select", {}, new Option("Leave them in the library", "kept=leave"), heirs, new Option("Delete them too", "kept=delete"));
    if (!(await asked(`${name} has kept recipes`, field("What becomes of them?", fate), { yes: `Delete ${name}` }))) return;
    await privately("DELETE", `${userPath(name)}?${fate.value}`);
  }
  await refresh({ cooks: state.cooks.filter((other) => other !== name), editing: "", pick: "" });
  toast(`${name} is deleted.`);
}

function rating(user, { number, title, stars }) {
  const forget = async () => {
    await privately("DELETE", withKeys(`ratings/${number}`, { user: user.name }));
    await refresh();
    toast(`${title} is out of ${user.name}'s history.`);
  };
  const given = stars ? h("span.given", { role: "img", "aria-label": counted(stars, "star") }, "★".repeat(stars).padEnd(5, "☆")) : h("span.hint", {}, "not rated");
  return h("li", {}, h("span", {}, title), given, button("Remove", reporting(forget), { class: "quiet", "aria-label": `Remove ${title}` }));
}

function show({ view, users, cooks }) {
  if (view !== "cooks") return;
  const user = current();
  $("cooks-locked").hidden = Boolean(users);
  $("cooks-open").hidden = !users;
  $("cook").hidden = !user;
  const choice = ({ name }) => button(name, () => update({ editing: name }), { id: `edit-${name}`, "aria-pressed": String(name === user.name) });
  fill($("cook-names"), users?.map(choice));
  if (!user) return;
  const isEating = cooks.includes(user.name);
  fill(
    $("cook-title"),
    h("h2", {}, user.name),
    button(isEating ? "Eating ✓" : "Cook for them", () => chooseCooks(toggled(cooks, user.name)), { id: "eating", "aria-pressed": String(isEating) }),
    button("Delete", reporting(() => remove(user)), { class: "quiet", "aria-label": `Delete ${user.name}` }),
  );
  const flip = (diet, isOn) => change(user.name, { [isOn ? "add" : "remove"]: { diets: [diet] } });
  fill($("cook-diets"), dietSwitches(user.diets, flip, "own"));
  lists.forEach((list, at) => list.show(user[LISTS[at].id]));
  const none = h("li.hint", {}, "Nothing yet. Stars given to an answer teach softchef their tastes and their way of writing steps.");
  fill($("cook-history"), user.history.length ? user.history.toReversed().map((each) => rating(user, each)) : none);
}

async function add(event) {
  event.preventDefault();
  const name = $("new-cook").value.trim();
  const editing = name && (await enrol(name));
  if (!editing) return;
  event.target.reset();
  update({ editing });
}

fill($("cook-lists"), lists.map(({ element }) => element));
$("enrol").addEventListener("submit", reporting(add));
$("cooks-unlock").addEventListener("click", reporting(() => unlock()));
watch(({ editing }) => [editing], () => fill($("cook-report")));
watch(({ view, users, cooks, editing, revision }) => [view, users, cooks, editing, revision], show);
