import { on } from "./events.js";

// A suggestion puts its text in the field that it names.
on("click", "[data-suggest]", (button) => {
  const field = button.form.elements[button.dataset.suggest];
  field.value = button.value;
  field.focus();
});

// A form's bar follows its import for as long as the request is under way.
on("htmx:beforeSend", "form:has([data-progress])", async (form, { detail: { xhr } }) => {
  const bar = form.querySelector("[data-progress]");
  bar.value = 0;
  while (xhr.readyState !== XMLHttpRequest.DONE && xhr.readyState !== XMLHttpRequest.UNSENT) {
    const at = await fetch(bar.dataset.progress).then((response) => response.json()).catch(() => ({}));
    if (at.total) bar.value = at.done / at.total;
    await new Promise((resume) => setTimeout(resume, 300));
  }
});
