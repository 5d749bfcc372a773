// Whenever the question changes, it is put to the server.

import { isBlank } from "./address.js";
import { call, latestOnly } from "./api.js";
import { toast } from "./dialogs.js";
import { caseName, folded, state, update, wantsNeural, watch } from "./state.js";

const ALTERNATIVES = 4;
const OF_ANY_SORT = { kind: null, dish: [], cuisine: [] };
const [answering, writing] = [latestOnly(), latestOnly()];

// One neural request at a time, so that a query which is edited quickly leaves no queue of stale ones.
let queue = Promise.resolve();

/** The route and the body of the question, or null if there is nothing to ask. */
export function question({ view, query, anything, shared, misread, usesPantry, cooks, source, replace } = state) {
  const { have, kind, missing, servings, scale, units } = query;
  const singles = { missing: Number(missing), servings: servings ? Number(servings) : null, scale: scale || null, units: units || null };
  const body = { ...query, ...singles, have: have.length ? have : null, user: cooks, pantry: usesPantry, top: ALTERNATIVES, explain: true };
  if (shared) return null;
  if (view === "adapt") return source && ["adapt", { ...body, ...OF_ANY_SORT, recipe: source, replace }];
  return view === "find" && !misread && (anything || !isBlank(query)) ? ["ask", { ...body, kind: kind || null }] : null;
}

/** The answers. A chosen case that is no longer among the best is asked for by its title, and goes first. */
async function answersTo([path, body], steps, pick) {
  const { answers } = await call("POST", path, { ...body, steps });
  if (path !== "ask" || typeof pick !== "string" || !pick || answers.some((each) => caseName(each, answers) === pick)) return answers;
  // A want may be the name of the dish, which is no food to put in it.
  const want = body.want.filter((name) => folded(name) !== folded(pick));
  const own = await call("POST", "adapt", { ...body, ...OF_ANY_SORT, want, diet: answers[0].picture.diets, title: pick, top: 1, steps }).catch(() => ({ answers: [] }));
  return [...own.answers, ...answers].slice(0, ALTERNATIVES);
}

function mistake({ servings, missing }) {
  if (servings && !(servings >= 0.25 && servings <= 1000)) return "A recipe can serve from a quarter of a person to 1,000. Change the servings, or clear them to keep the recipe's own.";
  if (!/^\d*$/.test(missing) || missing > 50) return "Give a whole number of foods to buy, from 0 to 50.";
}

async function ask() {
  const asked = question();
  writing();
  if (!asked) {
    answering();
    return update({ answers: [], problem: state.shared?.damaged ?? (state.view === "find" ? state.misread : null), isWaiting: false, written: null });
  }
  update({ isWaiting: true });
  try {
    const wrong = mistake(state.query);
    const request = wrong ? Promise.reject(Object.assign(new Error(wrong), { status: 400 })) : answersTo(asked, "edited", state.pick);
    const answers = await answering(request);
    const found = answers.findIndex((answer, at) => [caseName(answer, answers), at + 1].includes(state.pick));
    const at = Math.max(found, 0);
    if (state.pick && found < 0) toast("The recipe that was chosen does not fit now, so this is the best that does.");
    update({ answers, at, pick: caseName(answers[at], answers), anything: true, problem: null, isWaiting: false, written: null, unknown: [] });
  } catch (problem) {
    const unknown = problem.food ? [...state.unknown, folded(problem.food)] : state.unknown;
    update({ answers: [], problem, isWaiting: false, written: null, unknown, ...(problem.status === 401 && { users: null }) });
  }
}

async function write() {
  const asked = JSON.stringify(question());
  const request = () => JSON.stringify(question()) === asked && answersTo(question(), "neural", first);
  const first = caseName(state.answers[0]);
  update({ written: "waiting" });
  queue = queue.then(request, request);
  try {
    update({ written: (await writing(queue)) || null });
  } catch (error) {
    update({ written: null, style: "edited" });
    toast(`The steps could not be rewritten: ${error.message}`);
  }
}

watch(({ revision, shared, misread }) => [JSON.stringify(question()), revision, shared, misread], ask);

const needsWriting = () => state.answers.length > 0 && !state.isWaiting && !state.written && wantsNeural();
watch(() => [needsWriting()], () => needsWriting() && write());
