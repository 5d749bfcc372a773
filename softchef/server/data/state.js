// All that the page knows. Views read it and watch it, and only `update` changes it. No value is changed in place.

export const BLANK_QUERY = {
  want: [], avoid: [], have: [], dish: [], cuisine: [], diet: [], prefer: [], kind: "", missing: "", servings: "", scale: "", units: "",
};

export const state = {
  // The address holds these.
  view: "find",
  query: BLANK_QUERY,
  /** Whether even an empty query gets a recipe. */
  anything: false,
  /** The name of the chosen answer's case. */
  pick: "",
  /** A recipe that came whole in a link. It is shown in place of an answer. */
  shared: null,
  search: "",
  shelf: "all",
  /** The id and title of the recipe that is open in the library. */
  opened: null,
  /** The name of the cook whose page is open. The tab holds it, since an address names no one. */
  editing: "",

  // The tab holds these.
  /** Those who eat. The first one rates, keeps and lends the steps a style. */
  cooks: [],
  usesPantry: true,
  /** The text in the box for a pasted recipe, the recipe that is being adapted, and what is to replace its foods. */
  draft: "",
  source: null,
  replace: {},

  // These last as long as the page.
  /** The plain words, and each field and value that they were understood as, or why they were not. */
  words: "",
  understood: [],
  misread: null,
  /** "edited" or "neural" once the cook has chosen. */
  style: "",

  // The server gave these.
  choices: null,
  /** Each stored user, or null without the token. */
  users: null,
  /** Names that are known to be no food's, in the form that `folded` gives. */
  unknown: [],
  answers: [],
  /** The place of the one on show. It stays on show, marked as stale, while the next are awaited. */
  at: 0,
  problem: null,
  isWaiting: false,
  /** The answers again with neural steps, or "waiting", or null. */
  written: null,
  /** It grows when users or recipes change, so that what was fetched before is fetched again. */
  revision: 0,
};

const watchers = [];
let isNotifying = false;

export function update(change) {
  Object.assign(state, change);
  if (isNotifying) return;
  isNotifying = true;
  try {
    // A watcher may update in its turn, so they all run until none has anything new to see.
    while (watchers.filter((watcher) => watcher()).length);
  } finally {
    isNotifying = false;
  }
}

/** From the next update on, call `react` whenever any of the values that `select` lists has changed. */
export function watch(select, react) {
  let seen;
  watchers.push(() => {
    const values = select(state);
    if (seen?.every((value, at) => value === values[at])) return false;
    seen = values;
    react(state);
    return true;
  });
}

/** Change the query. Other servings or units leave the chosen recipe chosen. */
export function edit(change) {
  const isScaling = Object.keys(change).every((key) => ["servings", "scale", "units"].includes(key));
  const query = { ...state.query, ...change };
  if (JSON.stringify(query) === JSON.stringify(state.query)) return;
  update({ query, shared: null, ...(!isScaling && { pick: "", anything: false }) });
}

export const chooseCooks = (cooks) => update({ cooks, usesPantry: true, pick: "", shared: null, style: "" });

export const folded = (name) => name.toLowerCase().replace(/[\s_"]+/g, " ").trim();

export const userNamed = (name) => state.users?.find((user) => folded(user.name) === folded(name ?? ""));

/** The chosen cooks who are stored. */
export const household = () => state.cooks.map(userNamed).filter(Boolean);

export const savedPantry = () => [...new Set(household().flatMap(({ pantry }) => pantry))];

/** Whose style the writer can follow: the first cook's, if they have cooked anything. */
export function stylist() {
  const [name] = state.cooks;
  return (userNamed(name)?.history.length ?? name === "sample") ? name : "";
}

export const wantsNeural = () => (state.style ? state.style === "neural" : Boolean(stylist()));

/** What tells an answer from the other alternatives, whatever their order. */
export function caseName({ case: { title, id }, changes }, answers = state.answers) {
  if (state.view === "adapt") return changes.map((change) => change.new?.food ?? `no ${change.old.food}`).join(", ");
  return answers.filter((other) => other.case.title === title).length > 1 ? `${title} (${id})` : title;
}

export const isCooking = ({ view } = state) => view === "find" || view === "adapt";

/** The chosen answer, with its edited steps. */
export const picked = () => state.shared ?? state.answers[state.at];

/** The chosen answer as the writer gave it back, which may be with the same steps and a reason. */
export function rewritten() {
  const identity = (answer) => JSON.stringify([answer?.title, answer?.ingredients]);
  return state.shared ? undefined : state.written?.find?.((answer) => identity(answer) === identity(picked()));
}

/** The recipe that is on show. */
export function shown() {
  const [edited, neural] = [picked(), rewritten()];
  return wantsNeural() && neural?.mode === "neural" && String(neural.steps) !== String(edited.steps) ? neural : edited;
}
