// Asking for one line of text, and saying that something is done.

import { $ } from "./dom.js";

const TOAST_MS = 6000;
let toastTimer;

/** The text that was typed, or "" if the dialog was cancelled. */
export function prompted({ title, label, action, value = "", type = "text", most = 500 }) {
  const dialog = $("prompt");
  const input = Object.assign($("prompt-value"), { value, type, maxLength: most });
  $("prompt-title").textContent = title;
  $("prompt-label").textContent = label;
  $("prompt-yes").textContent = action;
  $("prompt-cancel").onclick = () => dialog.close();
  dialog.returnValue = "";
  dialog.showModal();
  input.select();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? input.value.trim() : "");
  });
}

export function toast(message) {
  $("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").textContent = ""), TOAST_MS);
}

/** A listener whose failure is shown, not lost in the console. */
export const reporting = (work) => (event) => work(event).catch((error) => toast(error.message));
