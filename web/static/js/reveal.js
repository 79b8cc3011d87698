// Scrolls to where the user is: the open memory in its list, and the page in a
// short window's navigation. Each is revealed once, so it can be scrolled away.

const revealed = new Map();

function reveal() {
  for (const selector of ["[data-item][data-open]", ".navigation [aria-current]"]) {
    const element = document.querySelector(selector);
    if (element !== revealed.get(selector)) element?.scrollIntoView({ block: "nearest", inline: "center" });
    revealed.set(selector, element);
  }
}

document.addEventListener("htmx:afterSettle", reveal);
reveal();
