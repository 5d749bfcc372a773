// What the server offers, whether this browser may see the users, and who this tab cooks for.

import { call, token } from "./api.js";
import { asked } from "./dialogs.js";
import { h, remembered, field } from "./dom.js";
import { state, update, watch } from "./state.js";

export const userPath = (name) => `users/${encodeURIComponent(name)}`;

/** A PATCH that only adds would make a cook afresh who has been deleted meanwhile. One that removes is refused. */
export const changeUser = (name, change) => privately("PATCH", userPath(name), { remove: {}, ...change });

/** The choices and the users, as they are now. */
export async function fetched() {
  const choices = await call("GET", "choices");
  const names = choices.trusted && (await call("GET", "users"));
  const users = names ? await Promise.all(names.map((name) => call("GET", userPath(name)))) : null;
  const kept = (key, value) => (JSON.stringify(value) === JSON.stringify(state[key]) ? state[key] : value);
  return { choices: kept("choices", choices), users: kept("users", users) };
}

/** After a change to the users, the recipes or the token, all that depends on them is fetched again. */
export const refresh = async (change) => update({ ...(await fetched()), ...change, revision: state.revision + 1 });

/** Another tab, a command or a restart of the server may have changed a cook's diets or the token. */
export async function catchUp() {
  const now = await fetched();
  update({ ...now, ...(now.users !== state.users && { revision: state.revision + 1 }) });
}

/** Whether the browser has the right token in the end. */
export async function unlock(title = "Unlock the cooks") {
  const input = h("input", { type: "password", required: true, autocomplete: "off" });
  const words = "Open the link that softchef serve printed when it started, or paste that link or its token here.";
  if (!(await asked(title, [h("p", {}, words), field("The link or the token", input)], { yes: "Unlock" }))) return false;
  const [typed, ofLink] = input.value.trim().split("#token=");
  token(ofLink ? new URLSearchParams(`token=${ofLink}`).get("token") : typed);
  await refresh();
  return state.choices.trusted || unlock("That token is not right");
}

/** Like `call`, for what needs the token, which is asked for if need be. */
export async function privately(...request) {
  try {
    return await call(...request);
  } catch (error) {
    if (error.status !== 401) throw error;
    update({ users: null });
    if (await unlock()) return call(...request);
    throw new Error("Nothing was changed, since that needs the server's token.");
  }
}

const OF_A_TAB = ["cooks", "usesPantry", "editing", "draft", "source", "replace"];

/** A tab keeps its own cooks and recipe. A new one starts with the cooks that were chosen last. */
export function ofThisTab() {
  const earlier = remembered("localStorage", "cook");
  const stored = remembered("sessionStorage", "tab") || remembered("localStorage", "cooks");
  return stored ? JSON.parse(stored) : { cooks: earlier ? [earlier] : [] };
}

watch(
  () => OF_A_TAB.map((key) => state[key]),
  () => remembered("sessionStorage", "tab", JSON.stringify(Object.fromEntries(OF_A_TAB.map((key) => [key, state[key]])))),
);
watch(({ cooks }) => [cooks], ({ cooks }) => remembered("localStorage", "cooks", JSON.stringify({ cooks })));
