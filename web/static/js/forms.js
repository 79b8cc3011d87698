import { on } from "./events.js";
import { refresh } from "./page.js";

on("reset", "form", (form) => refresh().then(() => htmx.trigger(form, "typed")));

// "typed" is "input" for text that is finished: an input method's half-made
// syllables neither send it nor let an earlier one through.
let composing = false;
document.addEventListener("compositionstart", () => (composing = true));
document.addEventListener("compositionend", ({ target }) => {
  composing = false;
  htmx.trigger(target, "typed");
});
document.addEventListener("input", ({ target, isComposing }) => {
  if (!isComposing) htmx.trigger(target, "typed");
});
document.addEventListener("htmx:confirm", (event) => {
  if (composing && event.detail.triggeringEvent?.type === "typed") event.preventDefault();
});

// Editing starts at the end of the text.
on("focusin", "textarea[autofocus]", (area) => {
  if (area.selectionEnd === 0 && !area.matches(":active")) area.selectionStart = area.value.length;
});
