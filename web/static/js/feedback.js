// Tells the user how a request went. A refusal leaves the page as it is, and shows
// its message below the field at fault, in the form that was sent, or else in a toast.
import { on } from "./events.js";

const toasts = document.getElementById("toasts");
const toastLife = 8000;

function slotBelow(field) {
  const slot = Object.assign(document.createElement("p"), { className: "form-error field-error", role: "alert" });
  field.closest("label").after(slot);
  field.focus({ preventScroll: true });
  return slot;
}

// An error's toast replaces an earlier error, and never an offer to undo.
function slotInToast() {
  for (const toast of toasts.querySelectorAll(".toast:not(:has(form))")) toast.remove();
  toasts.prepend(document.getElementById("error-toast").content.firstElementChild.cloneNode(true));
  return toasts.querySelector("p");
}

export function showError(source, message, fieldName) {
  const form = source.closest("form");
  const field = fieldName && form?.elements[fieldName];
  const inForm = field ? slotBelow(field) : form?.querySelector(".form-error");
  const slot = inForm?.parentElement.checkVisibility() ? inForm : slotInToast();
  slot.replaceChildren(message);
  htmx.process(slot);
  slot.scrollIntoView({ block: field ? "center" : "nearest" });
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr, isError, requestConfig: { elt } } = detail;
  if (!isError) return;
  const type = xhr.getResponseHeader("Content-Type") ?? "";
  if (xhr.getResponseHeader("Jiyi-Refused")) {
    showError(elt, document.createRange().createContextualFragment(xhr.response), xhr.getResponseHeader("Jiyi-Field"));
  } else if (type.startsWith("text/html")) {
    detail.shouldSwap = true;
  } else {
    showError(elt, type.startsWith("application/json") ? JSON.parse(xhr.response).message.replaceAll("`", "") : xhr.statusText);
  }
});

on("htmx:beforeSend", "form", (form) => {
  form.querySelector(".field-error")?.remove();
  form.querySelector(".form-error")?.replaceChildren();
});

on("click", "[data-dismiss]", (button) => button.closest(".toast").remove());

// A toast that offers Undo stays until it is closed, or the next action replaces it.
let expiry;
new MutationObserver(() => {
  clearInterval(expiry);
  expiry = setInterval(() => toasts.querySelector(".toast:not(:hover, :focus-within, :has(form))")?.remove(), toastLife);
}).observe(toasts, { childList: true });

on("click", "[data-copy]", async (button) => {
  await navigator.clipboard.writeText(button.dataset.copy);
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), 1500);
});
