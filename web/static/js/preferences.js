// The language and the theme are cookies, so that pages arrive in them.
import { on } from "./events.js";
import { refresh } from "./page.js";

const year = 365 * 24 * 60 * 60;

function prefer(name, value) {
  document.cookie = `jiyi_${name}=${value}; path=/; max-age=${year}; samesite=lax`;
  refresh();
}

on("click", "[data-set-lang]", ({ dataset: { setLang }, lang }) => {
  document.documentElement.lang = lang;
  prefer("lang", setLang);
});

on("click", "[data-set-theme]", ({ dataset: { setTheme } }) => {
  document.documentElement.dataset.theme = setTheme;
  prefer("theme", setTheme);
});
