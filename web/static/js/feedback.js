// Tells the user how a request went. A refusal leaves the page as it is, and
// shows its message in the form that was sent, or else in a toast.
import { on } from "./events.js";

const toasts = document.getElementById("toasts");
const toastLife = 8000;

export function showError(source, message) {
  const slot = source.closest("form")?.querySelector(".form-error");
  if (slot?.parentElement.checkVisibility()) {
    slot.textContent = message;
    slot.scrollIntoView({ block: "nearest" });
    return;
  }
  const toast = document.getElementById("error-toast").content.firstElementChild.cloneNode(true);
  toast.querySelector("p").textContent = message;
  toasts.replaceChildren(toast);
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.isError) return;
  const type = detail.xhr.getResponseHeader("Content-Type") ?? "";
  if (type.startsWith("text/html")) {
    detail.shouldSwap = true;
    return;
  }
  const message = type.startsWith("application/json") ? JSON.parse(detail.xhr.response).message : detail.xhr.statusText;
  showError(detail.requestConfig.elt, message);
});

on("htmx:beforeSend", "form", (form) => form.querySelector(".form-error")?.replaceChildren());

on("click", "[data-dismiss]", (button) => button.closest(".toast").remove());

let expiry;
new MutationObserver(() => {
  clearInterval(expiry);
  expiry = setInterval(() => toasts.querySelector(".toast:not(:hover, :focus-within)")?.remove(), toastLife);
}).observe(toasts, { childList: true });

on("click", "[data-copy]", async (button) => {
  await navigator.clipboard.writeText(button.dataset.copy);
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), 1500);
});
