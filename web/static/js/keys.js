// Keyboard use. j and k move among the [data-item] elements. Any other key
// presses the element that has it as its data-key, in the current item first.
import { focusItem, focusedItem, items, openItem } from "./focus.js";

const isField = (element) => element.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=range])");

function move(step) {
  const all = items();
  const at = all.indexOf(focusedItem() ?? openItem());
  const next = at < 0 ? all[0] : all[at + step];
  if (!next) return;
  focusItem(next);
  if (openItem()) next.querySelector("[data-item-link]").click();
}

function press(key) {
  const selector = `[data-key="${CSS.escape(key)}"]`;
  const fallback = key === "/" ? document.getElementById("find") : null;
  const target = focusedItem()?.querySelector(selector) ?? document.querySelector(`${selector}:not([data-item] *)`) ?? fallback;
  if (!target) return false;
  if (isField(target)) target.select();
  else target.click();
  return true;
}

function handle({ key, target, metaKey, ctrlKey, altKey }) {
  if (key === "Enter" && (metaKey || ctrlKey) && target.form) {
    target.form.requestSubmit();
    return true;
  }
  if (metaKey || ctrlKey || altKey || document.querySelector("dialog[open]")) return false;
  if (isField(target) || target.closest("form[data-edited]")) {
    if (key !== "Escape") return false;
    // Escape leaves a field, and never throws away what was typed.
    target.blur();
    if (target.form && !target.form.hasAttribute("data-edited")) target.form.querySelector("[data-key=Escape]")?.click();
    return true;
  }
  if (key === "Escape" && document.querySelector("form[data-edited]")) return false;
  if (key !== "j" && key !== "k") return press(key);
  move(key === "j" ? 1 : -1);
  return true;
}

document.addEventListener("keydown", (event) => {
  if (!event.defaultPrevented && !event.isComposing && handle(event)) event.preventDefault();
});

// The sidebar's search link leads on into the search field.
document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.requestConfig.elt.id === "find") document.getElementById("search")?.select();
});
