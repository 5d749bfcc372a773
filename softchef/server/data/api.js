// Calls to the JSON API, with the token where the server needs one.

import { prompted } from "./dialogs.js";
import { remembered } from "./dom.js";

let token = remembered("sessionStorage", "token");

/** The reply's JSON. A refusal is thrown as an Error with the reply's status, food and nearest. */
export async function call(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token.replace(/[^ -~]/g, "?")}`;
  const response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("The server does not answer. Is softchef serve still running?");
  });
  if (response.status === 401) {
    const given = await prompted({
      title: token ? "That token is not right" : "This needs the server's token",
      label: "The token that softchef serve was given, or printed",
      action: "Unlock",
      type: "password",
    });
    if (given) {
      token = remembered("sessionStorage", "token", given);
      return call(method, path, body);
    }
  }
  const reply = await response.json().catch(() => null);
  if (response.ok) return reply;
  throw Object.assign(new Error(reply?.error ?? response.statusText), reply, { status: response.status });
}
