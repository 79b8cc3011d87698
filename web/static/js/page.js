// Moves between pages. Every page is fetched whole and morphed into #app.
import { hasUnsavedForm } from "./unsaved.js";

const app = document.getElementById("app");
let pending = null;

export const isLoading = () => pending !== null;

export const whenLoaded = () => new Promise((resolve) => (pending ? pending.addEventListener("loadend", resolve) : resolve()));

// Shows the page at the current address again.
export const refresh = () => load(location.pathname + location.search);

function load(path, history = {}) {
  pending?.abort();
  // A failure is reported through htmx's events.
  return htmx.ajax("GET", path, { source: app, target: app, ...history }).catch(() => {});
}

// The page asked for last is the one that is shown.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, target, requestConfig } }) => {
  if (target !== app || requestConfig.verb !== "get") return;
  pending?.abort();
  pending = xhr;
  document.body.classList.add("loading");
  xhr.addEventListener("loadend", () => {
    pending = null;
    document.body.classList.remove("loading");
  });
});

// Keeps empty filters out of the address.
document.addEventListener("htmx:configRequest", ({ detail: { verb, formData } }) => {
  if (verb !== "get") return;
  for (const [name, value] of [...formData]) {
    if (value === "") formData.delete(name);
  }
});

// The back button asks the server: no page is kept in the browser's storage.
document.addEventListener("htmx:historyCacheMiss", (event) => {
  event.preventDefault();
  refresh();
});

// The server sends this event once an action is done, with the page to go to.
document.addEventListener("done", ({ detail: { value: next } }) => {
  if (next && next !== location.pathname + location.search && !hasUnsavedForm()) load(next, { push: "true" });
  else refresh();
});
