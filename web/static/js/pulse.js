// Asks after the server every few seconds. That keeps it from going idle, shows
// when it has gone away, and brings live pages up to date.
import { showError } from "./feedback.js";
import { isLoading, refresh } from "./page.js";

const interval = 2000;
const root = document.documentElement;

const isBusy = () =>
  isLoading() || !getSelection().isCollapsed || document.querySelector("dialog[open], .menu[open], .htmx-request, a:active, button:active");

async function beat() {
  const wasOffline = root.hasAttribute("data-offline");
  const response = await fetch("/pulse").catch(() => null);
  root.toggleAttribute("data-offline", !response?.ok);
  const stale = wasOffline || (document.querySelector("main[data-live]") && !document.hidden);
  if (response?.ok && stale && !isBusy()) await refresh();
  setTimeout(beat, interval);
}
setTimeout(beat, interval);

document.addEventListener("htmx:sendError", ({ target, detail }) => {
  root.toggleAttribute("data-offline", true);
  if (detail.requestConfig.verb !== "get") showError(target, document.querySelector(".offline").dataset.unsent);
});
