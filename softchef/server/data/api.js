// Calls to the JSON API, with the server's token.

import { remembered } from "./dom.js";

const TOKEN_LINK = "#token=";
// A little over the server's own limit for an answer.
const PATIENCE_MS = 130_000;

/** With a value it is stored. All the tabs share it, and no other site or port can read it. */
export const token = (value) => remembered("localStorage", "token", value);

/** Store the token of the link that softchef serve printed, and take it out of the address. */
export function takeToken() {
  if (!location.hash.startsWith(TOKEN_LINK)) return;
  token(new URLSearchParams(location.hash.slice(1)).get("token"));
  history.replaceState(null, "", location.pathname + location.search);
}

export const withKeys = (path, keys) => `${path}?${new URLSearchParams(Object.entries(keys).filter(([, value]) => value))}`;

/** The reply's JSON. A refusal is thrown as an Error with the reply's status and fields. */
export async function call(method, path, body) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token().replace(/[^ -~]/g, "?")}` };
  if (!token()) delete headers.Authorization;
  const options = { method, headers, body: JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE_MS) };
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The server does not answer. Is softchef serve still running?");
  });
  const reply = await response.json().catch(() => null);
  if (response.ok && (reply || response.status === 204)) return reply;
  const message = reply?.error ?? `The server's reply cannot be read (${response.status}).`;
  throw Object.assign(new Error(message), reply, { status: response.status });
}

/** A gate for requests, of which only the last one to pass it ever settles. With no request, none does. */
export function latestOnly() {
  let latest = 0;
  return (request) => {
    const mine = ++latest;
    return new Promise((resolve, reject) => {
      request?.then((reply) => mine === latest && resolve(reply), (error) => mine === latest && reject(error));
    });
  };
}

/** A dropped or chosen file, as the API takes it. */
export function upload(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. If it is a folder, choose the files in it.`));
    reader.readAsDataURL(file);
  });
}
