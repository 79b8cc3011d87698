// Opens and closes dialogs and menus.
import { on } from "./events.js";

const dialog = document.getElementById("dialog");

dialog.addEventListener("htmx:afterSwap", () => dialog.open || dialog.showModal());
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  for (const form of dialog.querySelectorAll("form:has([data-abortable])")) htmx.trigger(form, "htmx:abort");
  dialog.replaceChildren();
});
for (const type of ["done", "popstate"]) addEventListener(type, () => dialog.close());
on("click", "dialog :is([data-close], a)", () => dialog.close());
on("click", ":popover-open a", (link) => link.closest("[popover]").hidePopover());

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target) || target.closest(".menu-item")) menu.open = false;
  }
});

on("keydown", ".menu[open]", (menu, event) => {
  if (event.key !== "Escape") return;
  event.preventDefault();
  menu.open = false;
  menu.querySelector("summary").focus();
});
