// Keeps the keyboard's place when an action takes the focused element away.
import { on } from "./events.js";

export const items = () => [...document.querySelectorAll("[data-item]")];
export const focusedItem = () => document.activeElement.closest("[data-item]");
export const openItem = () => document.querySelector("[data-item][data-open]");

export function focusItem(item) {
  (item.querySelector("[data-item-link]") ?? item).focus({ preventScroll: true });
  item.scrollIntoView({ block: "nearest" });
}

// The save bar hides once its form is saved or reset, so the focus returns to the last changed field.
let lastChanged = null;
on("input", "form [name]", (field) => (lastChanged = field));
for (const type of ["done", "reset"]) {
  addEventListener(type, ({ target }) => {
    if (target.querySelector(".save-bar") && target.contains(lastChanged)) lastChanged.focus({ preventScroll: true });
  }, true);
}

let before = null;
let afterAction = false;
addEventListener("done", () => (afterAction = true), true);

document.addEventListener("htmx:beforeSwap", () => {
  before = { index: items().indexOf(focusedItem()), main: document.querySelector("main"), hadFocus: document.activeElement !== document.body };
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  const wanted = before.hadFocus || afterAction || !before.main.isConnected;
  if (target.id === "app") afterAction = false;
  if (!wanted || document.activeElement !== document.body) return;
  const item = before.main.isConnected && before.index >= 0 ? items()[before.index] ?? items().at(-1) : openItem();
  if (item?.checkVisibility()) focusItem(item);
  else (document.querySelector(".panel-body[tabindex]") ?? document.querySelector("main")).focus({ preventScroll: true });
});
