import { on } from "./events.js";

on("input", ".slider input", (slider) => {
  slider.parentElement.querySelector("output").textContent = slider.value;
  const tab = document.getElementById("briefing" in slider.dataset ? "tab-start" : "tab-prompt");
  if (tab) tab.checked = true;
});

// What the user has put in a preview's field stays there when the project changes.
on("typed", ".previews textarea", (field) => field.toggleAttribute("data-keep", true));

on("click", "[data-prompt]", (button) => {
  const prompt = document.getElementById("prompt");
  prompt.value = button.dataset.prompt;
  prompt.focus();
  htmx.trigger(prompt, "typed");
});
