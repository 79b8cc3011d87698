import { on } from "./events.js";

on("input", ".slider input", (slider) => {
  slider.parentElement.querySelector("output").textContent = slider.value;
  const tab = document.getElementById(slider.dataset.shows);
  if (tab) tab.checked = true;
});

on("click", "[data-prompt]", (button) => {
  const prompt = document.getElementById("prompt");
  prompt.value = button.dataset.prompt;
  prompt.focus();
  htmx.trigger(prompt, "typed");
});
