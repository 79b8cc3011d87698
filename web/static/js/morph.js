// The "morph" swap changes only what differs, so focus and scrolling stay put.

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    const disarmed = [];
    Idiomorph.morph(target, [...fragment.children], {
      morphStyle: "innerHTML",
      ignoreActiveValue: isTyping(),
      callbacks: {
        beforeNodeMorphed: (old, fresh) => !holdsUnsavedWork(old, fresh) && !keepsItself(old),
        beforeAttributeUpdated(name, element, change) {
          if (change === "remove" && name.startsWith("hx-")) disarmed.push(element);
          return !isUsersChoice(name, element);
        },
      },
    });
    // htmx looks again at these, and drops the listeners that no longer apply.
    return [...target.children, ...disarmed];
  },
});

let typedIn = null;
document.addEventListener("input", (event) => (typedIn = event.target));
for (const type of ["popstate", "done"]) addEventListener(type, () => (typedIn = null), true);

const isTyping = () => typedIn === document.activeElement;

const holdsUnsavedWork = (old, fresh) =>
  old.matches?.("form[data-edited]") && old.getAttribute("action") === fresh.getAttribute("action");

const keepsItself = (old) => old.matches?.("[data-keep]");

const isUsersChoice = (attribute, element) =>
  (attribute === "open" && element.matches(".disclosure")) || (attribute === "checked" && element.matches("[data-pick]"));
