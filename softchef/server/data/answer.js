// The answers to one query: the alternatives, the chosen recipe, and what can be done with it.

import { call } from "./api.js";
import { prompted, reporting, toast } from "./dialogs.js";
import { $, button, capital, counted, fill, h } from "./dom.js";
import { keep } from "./keeping.js";
import { recipePair } from "./recipes.js";
import { balance, reasons } from "./why.js";

const STARS = [1, 2, 3, 4, 5];

// One neural request at a time, so that a query which is edited quickly leaves no queue of stale ones.
let writing = Promise.resolve();

const identity = (answer) => JSON.stringify([answer.title, answer.ingredients]);

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    toast("The link is copied. It restores this query.");
  } catch {
    // Only a secure page has a clipboard.
    await prompted({ title: "A link to this query", label: "Copy it from here", action: "Done", value: location.href });
  }
}

export class AnswerView {
  #neural = null;
  #isWriting = false;
  #wantsNeural = false;
  #kept = new Map();
  #isClosed = false;

  /** `answers` have edited steps, which come at once. Neural ones are asked for when they are wanted. */
  constructor({ question, answers, pick, cook, onPick }) {
    Object.assign(this, { question, answers, cook, onPick, pick: answers[pick] ? pick : 0 });
    this.#setStyle(Boolean(question.user));
  }

  close() {
    this.#isClosed = true;
  }

  get #answer() {
    const edited = this.answers[this.pick];
    return (this.#wantsNeural && this.#neural?.find((each) => identity(each) === identity(edited))) || edited;
  }

  async #setStyle(wantsNeural) {
    this.#wantsNeural = wantsNeural;
    if (wantsNeural && !this.#neural && !this.#isWriting) {
      this.#isWriting = true;
      this.#show();
      try {
        const write = () => !this.#isClosed && call("POST", "ask", { ...this.question, steps: "neural" });
        writing = writing.then(write, write);
        this.#neural = (await writing).answers;
      } catch (error) {
        this.#wantsNeural = false;
        if (!this.#isClosed) toast(`No neural steps: ${error.message}`);
      }
      this.#isWriting = false;
    }
    this.#show();
  }

  #show() {
    if (this.#isClosed) return;
    const answer = this.#answer;
    const focused = $("answer").contains(document.activeElement) && document.activeElement.id;
    const details = [answer.kind, answer.servings && `serves ${answer.servings}`].filter(Boolean);
    document.title = `${answer.title} · softchef`;
    fill(
      $("answer"),
      this.answers.length > 1 && h("nav.alternatives", { "aria-label": "Alternatives" }, this.answers.map(this.#tab)),
      h(
        "header.title",
        {},
        h("div", {}, h("p.kicker", {}, details.join(" · ")), h("h1", {}, answer.title)),
        h("p.adaptation", {}, answer.adaptation),
        this.#actions(answer),
        answer.reason && h("p.hint", {}, `These are the edited steps, since ${answer.reason}.`),
      ),
      recipePair(answer, this.#style()),
      balance(answer),
      reasons(answer),
    );
    if (focused) $(focused)?.focus({ preventScroll: true });
    $(`pick-${this.pick}`)?.parentElement.scrollTo({ left: $(`pick-${this.pick}`).offsetLeft - 48 });
  }

  #tab = (answer, at) => {
    const choose = () => {
      this.pick = at;
      this.onPick(at);
      this.#show();
    };
    const changes = answer.changes.filter(({ action }) => action !== "adjust").length;
    const label = [h("strong", {}, answer.case.title), h("small", {}, changes ? counted(changes, "change") : "As it is")];
    return button(label, choose, { id: `pick-${at}`, "aria-pressed": String(at === this.pick) });
  };

  #style() {
    const choice = (label, isNeural) =>
      button(label, () => this.#setStyle(isNeural), {
        id: isNeural ? "neural" : "edited",
        "aria-pressed": String(isNeural === this.#wantsNeural),
      });
    const name = this.question.user ? `In ${this.question.user}'s style` : "Neural";
    const neural = choice(this.#isWriting ? "Writing…" : capital(name), true);
    return h("div.segments", { role: "group", "aria-label": "Whose steps" }, choice("Edited", false), neural);
  }

  #actions(answer) {
    const { title, ingredients, steps, kind, servings } = answer;
    const recipe = { title, ingredients, steps, kind, servings };
    const [given, kept] = [this.cook.starsOf(recipe), this.#kept.get(answer)];
    const rate = (stars) => async () => {
      await this.cook.rate(recipe, stars);
      this.#show();
    };
    const star = (stars) =>
      button("★", reporting(rate(stars)), {
        id: `star-${stars}`,
        class: stars <= given && "lit",
        "aria-label": `Give ${counted(stars, "star")}`,
        "aria-pressed": String(stars === given),
      });
    const keepIt = async () => {
      if (kept) return toast(`It is kept as ${kept.title}.`);
      this.#kept.set(answer, await keep(answer));
      this.#show();
    };
    return h(
      "div.actions",
      {},
      h("div.stars", { role: "group", "aria-label": "Rate this recipe" }, STARS.map(star)),
      button(kept ? "Kept ✓" : "Keep", reporting(keepIt), { id: "keep", class: "primary" }),
      button("Link", copyLink, { id: "link", "aria-label": "Copy a link" }),
      button("Print", () => print(), { id: "print" }),
    );
  }
}
