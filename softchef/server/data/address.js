// The address follows the state, and the state follows the address when the browser changes it. It names no cook.

import { takeToken } from "./api.js";
import { BLANK_QUERY, isCooking, shown, state, update, watch } from "./state.js";

// The query is spelt as /ccc takes it.
const KEYS = {
  d: "want", u: "avoid", a: "have", dish: "dish", cuisine: "cuisine", diet: "diet",
  k: "kind", missing: "missing", prefer: "prefer", servings: "servings", scale: "scale", units: "units",
};
const VIEWS = ["find", "adapt", "library", "cooks"];
const SHARED = "#recipe=";

let recording = Promise.resolve();

const spelt = (pairs) =>
  Object.entries(pairs)
    .map(([key, value]) => [key, [value].flat().filter(Boolean).map(encodeURIComponent).join("|")])
    .filter(([, value]) => value)
    .map((pair) => pair.join("="))
    .join("&");

const queryPairs = (query) => Object.fromEntries(Object.entries(KEYS).map(([key, field]) => [key, query[field]]));

export const isBlank = (query) => !spelt(queryPairs(query));

/** The part of an address whose change is a step in the browser's history. */
function place({ view, query, opened }) {
  const recipe = view === "library" && opened;
  return spelt({ view: view !== "find" && view, ...queryPairs(query), title: recipe?.title, id: recipe?.id });
}

/** The address of this state, or of one that differs from it. */
export function addressOf(change = {}) {
  const next = { ...state, ...change };
  const { view, pick, search, shelf } = next;
  const chosen = { case: typeof pick === "string" && pick };
  const details = { find: chosen, adapt: chosen, library: { q: search, shelf: shelf !== "all" && shelf } }[view];
  const whole = [place(next), spelt(details ?? {})].filter(Boolean).join("&");
  return whole ? `?${whole}` : "./";
}

export function stateAt(search) {
  const given = new URLSearchParams(search);
  const names = (key) => given.getAll(key).flatMap((value) => value.split("|")).map((name) => name.trim()).filter(Boolean);
  const query = { ...BLANK_QUERY };
  // Two values where one belongs stay together, so that they are refused and neither is dropped.
  for (const [key, field] of Object.entries(KEYS)) {
    query[field] = Array.isArray(query[field]) ? names(key) : [...new Set(names(key))].join(" and ").toLowerCase();
  }
  return {
    view: VIEWS.find((view) => view === given.get("view")) ?? "find",
    query,
    // Links of earlier releases hold the answer's position.
    pick: given.get("case") ?? Number(given.get("pick") ?? 0),
    anything: given.has("case"),
    shared: null,
    words: "",
    understood: [],
    misread: null,
    search: given.get("q") ?? "",
    shelf: given.get("shelf") ?? "all",
    opened: given.has("title") ? { title: given.get("title"), id: given.get("id") } : null,
    ...(given.has("user") && { cooks: names("user") }),
  };
}

const piped = async (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer();

/** The recipe without its reasons or its query, which could tell of a cook's allergies and tastes. */
async function packed({ title, kind, servings, ingredients, steps, adaptation, case: source, picture }) {
  const original = { title: source.title, kind: source.kind, servings: source.servings, ingredients: source.ingredients, steps: source.steps };
  const marks = { source: picture.source, adapted: picture.adapted };
  const text = JSON.stringify({ title, kind, servings, ingredients, steps, adaptation, case: original, picture: marks });
  const bytes = new Uint8Array(await piped(text, new CompressionStream("deflate")));
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  const recipe = JSON.parse(new TextDecoder().decode(await piped(bytes, new DecompressionStream("deflate"))));
  return { ...recipe, changes: [], to_buy: [], picture: { ...recipe.picture, why: [], balance: [] } };
}

/** A recipe that the query alone would not give elsewhere travels whole, after the #, which no server is sent. */
function travelling() {
  const answer = isCooking() && !state.problem && !state.isWaiting && shown();
  return answer && (state.shared || state.cooks.length || state.view === "adapt" || answer.mode === "neural") ? answer : null;
}

async function record(address, here, answer, isOwn) {
  const fragment = answer ? SHARED + (await packed(answer)) : "";
  history[here === place(stateAt(location.search)) ? "replaceState" : "pushState"]({ isOwn }, "", address + fragment);
}

/** The address, once it is up to date. */
export const link = () => recording.then(() => location.href);

/** Take the state from the address, and the rest of it from `known`. */
export async function follow(known = {}) {
  takeToken();
  const next = stateAt(location.search);
  // In the tab that made the address, the query is asked again for its cooks.
  if (location.hash.startsWith(SHARED) && !history.state?.isOwn) {
    const damaged = new Error("This link is cut short or damaged. Ask for it again, and copy all of it.");
    next.shared = await unpacked(location.hash.slice(SHARED.length)).catch(() => ({ damaged }));
  }
  update({ ...known, ...next });
}

watch(
  () => [addressOf(), travelling()],
  () => {
    if (state.shared?.damaged) return;
    const now = [addressOf(), place(state), travelling(), !state.shared];
    // A browser refuses very many changes in a short time, and the next one is then made all the same.
    recording = recording.then(() => record(...now)).catch(() => {});
  },
);
