// @ts-check
// Comforts only: every page works without this file.

// A browser puts the caret before kept text, where Backspace cannot correct it.
/** @type {HTMLInputElement | null} */
const box = document.querySelector("input#example");
box?.setSelectionRange(box.value.length, box.value.length);

// A page that Back restores from memory may be out of date, or the last person's.
addEventListener("pageshow", (/** @type {PageTransitionEvent} */ event) => {
  if (event.persisted) {
    document.body.hidden = true;
    location.reload();
  }
});
