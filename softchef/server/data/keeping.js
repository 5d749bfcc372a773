// Keeping a recipe, and the list of those that are kept.

import { call } from "./api.js";
import { prompted, reporting, toast } from "./dialogs.js";
import { $, button, fill, h } from "./dom.js";

/** The kept recipe's number, title and origin; null if the cook thought better of it. */
export async function keep(answer) {
  const title = await prompted({ title: "Keep this recipe", label: "Its title", action: "Keep", value: answer.title });
  if (!title) return null;
  const kept = await call("POST", "kept", { ...answer, picture: undefined, title });
  toast(`Kept ${kept.title} as recipe ${kept.number}. Later searches can find it.`);
  return kept;
}

function entry({ number, title, origin }) {
  const discard = async () => {
    if (!confirm(`Take ${title} out of the library?`)) return;
    await call("DELETE", `kept/${number}`);
    await showKept();
  };
  const remove = button("Remove", reporting(discard), { class: "quiet", "aria-label": `Remove ${title}` });
  return h("li", {}, h("div", {}, h("strong", {}, title), h("p.hint", {}, origin)), remove);
}

export async function showKept() {
  const kept = await call("GET", "kept");
  const none = h("li.hint", {}, "Nothing yet. A recipe that you keep joins the library, and later searches can find it.");
  fill($("kept-list"), kept.length ? kept.reverse().map(entry) : none);
  if (!$("kept").open) $("kept").showModal();
}
