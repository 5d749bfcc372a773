// Light or dark: the system's choice, until the button makes another.

import { $, remembered } from "./dom.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;
const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);

function show(theme) {
  root.dataset.theme = theme;
  $("theme").textContent = isDark() ? "Light" : "Dark";
}

$("theme").addEventListener("click", () => show(remembered("localStorage", "theme", isDark() ? "light" : "dark")));
system.addEventListener("change", () => show(root.dataset.theme));
show(remembered("localStorage", "theme"));
