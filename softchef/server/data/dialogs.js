// Asking a question in a dialog, and saying that something is done or has failed.

import { $, button, capital, h } from "./dom.js";

const TOAST_MS = 8000;
let toastTimer;

/** `actions` has each button's label under its value. The result is the value that was chosen, or "". */
export function asked(title, content, actions) {
  const choice = ([value, label], at) => h(at ? "button" : "button.primary", { value }, label);
  const buttons = h("div.buttons", {}, Object.entries(actions).map(choice), button("Cancel", () => dialog.close()));
  const dialog = h("dialog", { "aria-label": title }, h("form", { method: "dialog" }, h("h2", {}, title), content, buttons));
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector("input")?.select();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

export function toast(message) {
  $("toast").textContent = capital(message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").textContent = ""), TOAST_MS);
}

/** A listener whose failure is shown, not lost in the console. No dialog is open by then, so none hides it. */
export const reporting = (work) => (...given) => work(...given).catch((error) => toast(error.message));
