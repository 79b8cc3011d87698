// Selecting many memories at once.
import { on } from "./events.js";

const boxes = () => [...document.querySelectorAll("[data-pick]")];

// The ids from the list's other pages are fetched into [data-all-matches], and dropped
// as soon as one of this page is unticked.
function tally() {
  const all = document.querySelector("[data-pick-all]");
  if (!all) return;
  const picked = boxes().filter((box) => box.checked).length;
  all.checked = picked === boxes().length;
  all.indeterminate = picked > 0 && !all.checked;
  if (!all.checked) document.querySelector("[data-all-matches]")?.replaceChildren();
  const matches = document.querySelector("[data-all-matches] input")?.value.split(" ");
  document.querySelector("[data-picked]").textContent = (matches?.length ?? picked).toLocaleString("en");
}

function pick(some, checked) {
  for (const box of some) box.checked = checked;
  tally();
}

// Shift extends the selection from the box that was clicked before.
let anchor = null;
on("click", "[data-pick]", (box, { shiftKey }) => {
  const all = boxes();
  const ends = [all.indexOf(box), all.indexOf(shiftKey && anchor?.isConnected ? anchor : box)];
  pick(all.slice(Math.min(...ends), Math.max(...ends) + 1), box.checked);
  anchor = box;
});

on("click", "[data-pick-all]", (all) => pick(boxes(), all.checked));
document.addEventListener("done", () => pick(boxes(), false));
document.addEventListener("htmx:afterSwap", tally);
