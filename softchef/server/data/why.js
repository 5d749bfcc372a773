// Pictures of why: the rules' forces, and the way through the ontology.

import { capital, h } from "./dom.js";

const MOST_FORCES = 6;

function forces(all) {
  const shown = all.slice(0, MOST_FORCES).sort((a, b) => b.force - a.force);
  const strongest = Math.max(...shown.map(({ force }) => Math.abs(force)));
  const row = ({ reason, force }) =>
    h(
      force > 0 ? "li.for" : "li.against",
      {},
      h("span.unseen", {}, force > 0 ? "For: " : "Against: "),
      h("span", {}, capital(reason)),
      h("span.bar", { "--part": Math.abs(force) / strongest, title: `Force ${force.toPrecision(2)}` }),
    );
  const axis = h("li.axis", { "aria-hidden": "true" }, h("span"), h("span", {}, h("i", {}, "against"), h("i", {}, "for")));
  return h("ul.forces", {}, axis, shown.map(row));
}

function tree({ path, summit }) {
  const node = (name) => h("span.node", { "data-end": name === path[0] ? "old" : name === path.at(-1) && "new" }, name);
  const branches = [path.slice(0, summit).reverse(), path.slice(summit + 1)].filter((names) => names.length);
  return h(
    "div.tree",
    { role: "img", "aria-label": `The way through the ontology: ${path.join(", ")}` },
    node(path[summit]),
    h("div.branches", {}, branches.map((names) => h("div", {}, names.map(node)))),
  );
}

export function reasons({ picture }) {
  const reason = (why) =>
    h(
      "section.card.reason",
      {},
      h("h3", {}, `${why.subject}.`),
      why.path.length > 0 && tree(why),
      why.forces.length > 0 && forces(why.forces),
    );
  const key = h("p.hint", {}, "A bar is one rule's force, beside the strongest on its card.");
  const isDrawn = (why) => why.forces.length + why.path.length > 0;
  const remarks = picture.why.filter((why) => !isDrawn(why)).map((why) => `${why.subject}.`);
  return picture.why.length > 0 && h(
    "section.why",
    {},
    h("header", {}, h("h2", {}, "Why this recipe"), key),
    picture.why.filter(isDrawn).map(reason),
    remarks.length > 0 && h("p", {}, remarks.join(" ")),
  );
}
