// The library: search it, open a recipe, import files, and delete what was imported or kept.

import { adapt } from "./adapting.js";
import { addressOf } from "./address.js";
import { call, latestOnly, upload, withKeys } from "./api.js";
import { asked, reporting, toast } from "./dialogs.js";
import { $, button, capital, counted, dropZone, fill, h } from "./dom.js";
import { plainRecipe, titleOf } from "./recipes.js";
import { privately, refresh, unlock } from "./session.js";
import { state, update, watch } from "./state.js";

const [PAGE, MOST, PAUSE_MS] = [60, 1000, 150];
const SHELVES = { all: "All", imported: "Imported", kept: "Kept" };
const loading = latestOnly();
let timer;

/** What an import or a deletion came to. It stays until the next one. */
const report = (...lines) => fill($("library-report"), lines.flat().map((line) => h("p", {}, line)));

async function importFiles(files) {
  const lines = [];
  for (const file of files) {
    report(lines, `Reading ${file.name}…`);
    try {
      const { added, updated, unchanged, problems } = await privately("POST", "recipes", await upload(file));
      const rest = [updated && `, ${updated} updated`, unchanged && `, ${unchanged} there already`].filter(Boolean).join("");
      lines.push(`${file.name}: ${counted(added, "recipe")} added${rest}.`, ...problems.map((problem) => `Left out: ${problem}`));
    } catch (error) {
      lines.push(h("strong", {}, error.message.includes(file.name) ? error.message : `${file.name}: ${error.message}`));
    }
  }
  report(lines);
  await refresh();
}

async function remove({ number, title }) {
  const words = h("p", {}, "Searches will no longer find it. A cook who has rated it keeps it in their history.");
  if (!(await asked(`Delete ${title}?`, words, { yes: "Delete" }))) return;
  try {
    await privately("DELETE", `recipes/${number}`);
    report();
    toast(`${title} is deleted.`);
  } catch (error) {
    report(h("strong", {}, `${title} was not deleted: ${error.message}`));
    $("library-report").scrollIntoView({ block: "nearest" });
  }
  await refresh({ pick: state.pick === title ? "" : state.pick });
}

function entry(recipe) {
  const { id, title, kind, cuisine, number, origin, keeper } = recipe;
  const whose = origin ? `kept${keeper ? ` by ${keeper}` : ""}` : number && "imported";
  return h(
    "li.card",
    {},
    h("div", {}, h("a", { id: `open-${id}-${title}`, href: addressOf({ opened: { id, title } }) }, title), h("p.kicker", {}, [cuisine, kind, whose].filter(Boolean).join(" · ")), origin && h("p.hint", {}, origin)),
    number ? button("Delete", reporting(() => remove(recipe)), { class: "quiet", "aria-label": `Delete ${title}` }) : null,
  );
}

async function list(limit = PAGE) {
  const { search, shelf, users } = state;
  const { total, recipes } = await loading(call("GET", withKeys("recipes", { q: search, shelf, limit })));
  const none = { all: "No recipe has those words.", imported: "Nothing is imported yet.", kept: "Nothing is kept yet. Choose Keep on any answer." };
  const hasMore = recipes.length < total;
  $("library-count").textContent = total ? counted(total, "recipe") : none[search ? "all" : shelf];
  fill(
    $("library-list"),
    !users && h("p.note.warning", {}, "Imported and kept recipes need the server's token. ", button("Unlock", reporting(() => unlock()), { class: "link" })),
    h("ul.entries", {}, recipes.map(entry)),
    hasMore && (limit < MOST ? button("Show more", reporting(() => list(Math.min(2 * limit, MOST))), { id: "show-more" }) : h("p.hint", {}, "Search to see the others.")),
  );
}

async function open(opened) {
  const back = h("a", { href: addressOf({ opened: null }) }, "← The library");
  fill($("opened"), back);
  try {
    const recipe = await loading(call("GET", withKeys("recipe", opened)));
    const actions = h("div.actions", {}, button("Adapt it", () => adapt(recipe), { class: "primary" }), button("Print", () => print()));
    fill($("opened"), back, h("header.title", {}, titleOf(recipe), actions), plainRecipe(recipe));
  } catch (error) {
    fill($("opened"), back, h("h1", {}, opened.title), h("p", { role: "alert" }, capital(error.message)));
  }
}

function show({ view, opened, search, shelf }) {
  if (view !== "library") return;
  $("browser").hidden = Boolean(opened);
  $("opened").hidden = !opened;
  if (opened) return open(opened);
  if (document.activeElement !== $("library-search")) $("library-search").value = search;
  const choice = ([name, label]) => button(label, () => update({ shelf: name }), { id: `shelf-${name}`, "aria-pressed": String(name === shelf) });
  fill($("shelves"), Object.entries(SHELVES).map(choice));
  list().catch((error) => report(h("strong", {}, capital(error.message))));
}

$("library-search").addEventListener("input", ({ target }) => {
  clearTimeout(timer);
  timer = setTimeout(() => update({ search: target.value.trim() }), PAUSE_MS);
});
$("library-drop").replaceWith(dropZone(["Drop files of recipes here, or ", h("u", {}, "choose them")], reporting(importFiles), true));
watch(({ view, opened, search, shelf, revision }) => [view, opened, search, shelf, revision], show);
