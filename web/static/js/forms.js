import { on } from "./events.js";
import { refresh } from "./page.js";

// A form that has been typed in is marked, and left alone by morphing until it
// is saved or reset.
on("input", "form[method=post]", (form) => form.toggleAttribute("data-edited", true));
addEventListener("done", ({ target }) => target.closest("form")?.removeAttribute("data-edited"), true);
on("reset", "form", (form) => {
  form.removeAttribute("data-edited");
  refresh().then(() => htmx.trigger(form, "typed"));
});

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

// A second press does not send a form again while it is on its way.
addEventListener("submit", (event) => {
  if (!event.target.matches("[method=post].htmx-request")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

// Leaving by a link or a filter, or closing the tab, would drop what was typed.
const unsaved = () => document.querySelector("main form[data-edited]:not(#tuning)");

document.addEventListener("htmx:confirm", (event) => {
  const leaves = !event.defaultPrevented && event.target.closest("a:not([data-discard]), #filters");
  if (leaves && unsaved() && !confirm(document.querySelector("main").dataset.leave)) event.preventDefault();
});
addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());

// Editing starts at the end of the text.
on("focusin", "textarea[autofocus]", (area) => {
  if (area.selectionEnd === 0 && !area.matches(":active")) area.selectionStart = area.value.length;
});
