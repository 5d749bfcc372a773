// Whenever the question changes, it is put to the server.

import { isBlank } from "./address.js";
import { call, latestOnly } from "./api.js";
import { toast } from "./dialogs.js";
import { caseName, folded, state, update, wantsNeural, watch } from "./state.js";

const ALTERNATIVES = 4;
const [answering, writing] = [latestOnly(), latestOnly()];

// One neural request at a time, so that a query which is edited quickly leaves no queue of stale ones.
let queue = Promise.resolve();

/** The query's diets, avoided foods and cooks, as the API takes them. */
export const limits = () => ({ avoid: state.query.avoid, diet: state.query.diet, user: state.cooks });

/** The route and the body of the question, or null if there is nothing to ask. */
function question() {
  const { view, query, anything, shared, usesPantry } = state;
  if (view !== "find" || shared || state.misread || (isBlank(query) && !anything)) return null;
  const { have, kind, missing, servings, scale, units } = query;
  const singles = { kind: kind || null, missing: Number(missing), servings: servings ? Number(servings) : null, scale: scale || null, units: units || null };
  const body = { ...query, ...singles, ...limits(), have: have.length ? have : null, pantry: usesPantry, explain: true };
  return ["ask", { ...body, top: ALTERNATIVES }];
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
    return update({ answers: [], problem: state.shared?.damaged ?? state.misread, isWaiting: false, written: null });
  }
  update({ isWaiting: true });
  try {
    const wrong = mistake(state.query);
    const [path, body] = asked;
    const request = wrong ? Promise.reject(Object.assign(new Error(wrong), { status: 400 })) : call("POST", path, { ...body, steps: "edited" });
    const { answers } = await answering(request);
    const found = answers.findIndex((answer, at) => [caseName(answer, answers), at + 1].includes(state.pick));
    const at = Math.max(found, 0);
    if (state.pick && found < 0) toast(`${typeof state.pick === "string" ? state.pick : "That recipe"} is not among the answers now, so this is the best of them.`);
    update({ answers, at, pick: caseName(answers[at], answers), anything: true, problem: null, isWaiting: false, written: null, unknown: [] });
  } catch (problem) {
    const unknown = problem.food ? [...state.unknown, folded(problem.food)] : state.unknown;
    update({ answers: [], problem, isWaiting: false, written: null, unknown, ...(problem.status === 401 && { users: null }) });
  }
}

async function write() {
  const [path, body] = question();
  const asked = JSON.stringify(question());
  const request = () => JSON.stringify(question()) === asked && call("POST", path, { ...body, steps: "neural" });
  update({ written: "waiting" });
  queue = queue.then(request, request);
  try {
    update({ written: (await writing(queue)).answers ?? null });
  } catch (error) {
    update({ written: null, style: "edited" });
    toast(`The steps could not be rewritten: ${error.message}`);
  }
}

watch(({ revision, shared, misread }) => [JSON.stringify(question()), revision, shared, misread], ask);

const needsWriting = () => state.answers.length > 0 && !state.isWaiting && !state.written && wantsNeural();
watch(() => [needsWriting()], () => needsWriting() && write());
