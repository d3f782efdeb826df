// The first click of a double click may already have replaced the button, or the page. The second one must not activate what is
// then under the pointer.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button, a.button")) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}, { capture: true });
