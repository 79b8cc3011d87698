import { on } from "./events.js";

// A slider brings up a tab on which its effect shows.
on("input", ".slider input", (slider) => {
  slider.parentElement.querySelector("output").textContent = slider.value;
  const showsBriefing = document.querySelector("#tab-start:checked, #tab-subagent:checked");
  const tab = "briefing" in slider.dataset ? "#tab-start" : showsBriefing && "#tab-prompt";
  if (tab) document.querySelector(`${tab}:not(:checked)`)?.click();
});

// A preview is fetched only while its tab is shown.
on("htmx:confirm", ".preview", (preview, event) => event.target === preview && !preview.checkVisibility() && event.preventDefault());

// What the user has put in a preview's field stays there when the project changes.
on("typed", "[data-tab] [name]", (field) => field.toggleAttribute("data-keep", true));

on("click", "[data-prompt]", (button) => {
  const prompt = document.getElementById("prompt");
  prompt.value = button.dataset.prompt;
  prompt.scrollIntoView({ block: "center" });
  htmx.trigger(prompt, "typed");
});
