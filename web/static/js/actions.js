// An action runs once, however often its button is pressed.
import { whenLoaded } from "./page.js";

// The second click of a double click would land on whatever has taken the button's place.
addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest(":is(a, button):not(.pager *, .preferences *)")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

// A form is busy while it is on its way, and a button until the page shows what it did.
const busy = new WeakSet();

document.addEventListener("htmx:confirm", (event) => busy.has(event.target) && event.preventDefault());

document.addEventListener("htmx:beforeSend", ({ target, detail: { xhr, requestConfig } }) => {
  const cause = requestConfig.triggeringEvent?.type;
  if (requestConfig.verb !== "post" || (cause !== "click" && cause !== "submit")) return;
  busy.add(target);
  xhr.addEventListener("loadend", async () => {
    if (cause === "click") await whenLoaded();
    busy.delete(target);
  });
});
