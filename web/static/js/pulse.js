// Asks after the server every few seconds. That keeps it from going idle, shows
// when it has gone away, and brings live pages up to date.
import { showError } from "./feedback.js";
import { isLoading, refresh } from "./page.js";

const interval = 2000;
const root = document.documentElement;

// A live page holds still while the user is aiming at something on it.
let pointerMoved = -Infinity;
document.addEventListener("pointermove", () => (pointerMoved = performance.now()));
const isAiming = () => performance.now() - pointerMoved < interval || document.querySelector("main :is(a, button):hover");

const isBusy = () =>
  isLoading() || isAiming() || !getSelection().isCollapsed || document.querySelector("dialog[open], .menu[open], :popover-open, .htmx-request, a:active, button:active");

async function beat() {
  const wasOffline = root.matches("[data-offline], [data-signed-out]");
  const response = await fetch("/pulse").catch(() => null);
  const signedOut = root.toggleAttribute("data-signed-out", response?.status === 401);
  root.toggleAttribute("data-offline", !response?.ok && !signedOut);
  const stale = wasOffline || (document.querySelector("main[data-live]") && !document.hidden);
  if (response?.ok && stale && !isBusy()) await refresh();
  setTimeout(beat, interval);
}
setTimeout(beat, interval);

document.addEventListener("htmx:sendError", ({ target, detail }) => {
  root.toggleAttribute("data-offline", true);
  if (detail.requestConfig.verb !== "get") showError(target, document.querySelector(".offline").dataset.unsent);
});
