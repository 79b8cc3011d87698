// A form that has been changed is marked data-edited until it is saved or reset.
// Morphing leaves it alone, and whatever would drop it asks first.
import { on } from "./events.js";

const editedIn = (place) => [...document.querySelectorAll(`${place} form[data-edited]`)];
const unmark = (form) => form?.removeAttribute("data-edited");

export const hasUnsavedForm = () => editedIn("main").length > 0;

function mayDrop(forms) {
  if (forms.length > 0 && !confirm(document.querySelector("main").dataset.leave)) return false;
  forms.forEach(unmark);
  return true;
}

on("input", "form:is([method=post], [hx-post])", (form) => form.toggleAttribute("data-edited", true));
on("reset", "form", unmark);

// A form that asks for a preview is saved by the dialog that shows the preview.
function markSaved(source) {
  unmark(source.closest("form"));
  if (source.closest("dialog")) document.querySelectorAll("main form[hx-post]").forEach(unmark);
}
addEventListener("done", ({ target }) => markSaved(target), true);
document.addEventListener("htmx:beforeSwap", ({ detail: { isError, requestConfig } }) => {
  if (!isError && requestConfig.elt.matches("dialog form[hx-post]")) markSaved(requestConfig.elt);
});

document.addEventListener("htmx:confirm", (event) => {
  const leaves = !event.defaultPrevented && event.target.closest("a:not([data-discard], [data-stays]), #filters");
  if (leaves && !mayDrop(editedIn("main"))) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing && !mayDrop(editedIn("dialog[open]"))) event.preventDefault();
});

addEventListener("beforeunload", (event) => editedIn("body").length > 0 && event.preventDefault());

// Back and Forward cannot be refused, so staying means putting the address back.
let address = location.href;
document.addEventListener("htmx:afterSettle", () => (address = location.href));
addEventListener("popstate", (event) => {
  if (mayDrop(editedIn("body"))) return;
  event.stopImmediatePropagation();
  history.pushState({ htmx: true }, "", address);
}, true);
