// The OpenAPI document as a page, from which each request can be sent.

import "./theme.js";
import { takeToken, token } from "./api.js";
import { $, fill, h } from "./dom.js";

takeToken();
$("token").value = token();

const api = await (await fetch("openapi.json")).json();

const nameOf = (schema) => schema.$ref?.split("/").at(-1);
const resolved = (schema) => api.components.schemas[nameOf(schema)] ?? schema;

function typeOf(schema) {
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  if (schema.enum) return schema.enum.join(" | ");
  if (schema.items) return `list of ${typeOf(schema.items)}${schema.maxItems ? ` (up to ${schema.maxItems})` : ""}`;
  return `${nameOf(schema) ?? schema.type}${schema.maximum ? ` up to ${schema.maximum}` : ""}`;
}

/** The fields of an object, or of the objects that a list or an optional value holds. */
function fields(schema) {
  const { properties, required = [], items, anyOf } = resolved(schema);
  if (items || anyOf) return fields(items ?? anyOf[0]);
  const field = ([name, each]) => {
    const inner = fields(each);
    return h(
      "div",
      {},
      h("dt", {}, h("code", {}, name), h("small", {}, typeOf(each), required.includes(name) ? "" : ", optional")),
      h("dd", {}, each.description),
      inner && h("dd", {}, h("details", {}, h("summary", {}, `The fields of ${name}`), inner)),
    );
  };
  return properties && h("dl", {}, Object.entries(properties).map(field));
}

function operation(path, method, { summary, description, parameters = [], requestBody, responses, security }) {
  const [type, content] = Object.entries(requestBody?.content ?? {})[0] ?? [];
  const example = content && resolved(content.schema).examples[0];
  const text = typeof example === "string" ? example : JSON.stringify(example, null, 2);
  const body = content && h("textarea", { rows: text.split("\n").length, spellcheck: "false" }, text);
  const reply = Object.values(responses)[0].content?.["application/json"]?.schema;
  const output = h("pre", { hidden: true, tabindex: 0, role: "status" });

  async function send(event) {
    event.preventDefault();
    const given = new URLSearchParams([...new FormData(event.target)].filter(([, value]) => value));
    const address = path.slice(1).replace(/{(\w+)}/g, (_, name) => {
      const value = given.get(name);
      given.delete(name);
      return encodeURIComponent(value);
    });
    const headers = { "Content-Type": type ?? "text/plain", Authorization: `Bearer ${$("token").value}` };
    output.hidden = false;
    try {
      const response = await fetch(`${address}?${given}`, { method: method.toUpperCase(), headers, body: body?.value });
      const isJson = response.status !== 204 && response.headers.get("Content-Type")?.includes("json");
      const shown = isJson ? JSON.stringify(await response.json(), null, 2) : await response.text();
      output.textContent = `${response.status} ${response.statusText}\n\n${shown}`;
    } catch (error) {
      output.textContent = error.message;
    }
  }

  const input = ({ name, description: meaning, required, schema }) =>
    h("label.field", {}, h("span", {}, name, " ", h("span.hint", {}, meaning)), h("input", { name, required, value: schema.examples?.[0] }));
  return h(
    "details.card",
    {},
    h("summary", {}, h(`span.method.${method}`, {}, method.toUpperCase()), h("code", {}, path), h("span.title", {}, summary)),
    h(
      "form",
      { onsubmit: send },
      h("p", {}, description, security && " It needs the token."),
      content && fields(content.schema),
      parameters.length > 0 && h("div.parameters", {}, parameters.map(input)),
      body && h("label.field", {}, `Body (${type})`, body),
      h("button.primary", {}, "Send"),
      output,
      reply && fields(reply) && [h("h3", {}, `The reply: ${typeOf(reply)}`), fields(reply)],
    ),
  );
}

const operations = Object.entries(api.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, details]) => ({ tag: details.tags[0], element: operation(path, method, details) })),
);
const section = ([tag, members]) => h("section", {}, h("h2", {}, tag), members.map(({ element }) => element));
fill($("operations"), [...Map.groupBy(operations, ({ tag }) => tag)].map(section));
