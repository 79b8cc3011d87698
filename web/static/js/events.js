// Listens on the document, so that what arrives later is covered too. The
// handler is given the nearest element that matches, and the event.
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}
