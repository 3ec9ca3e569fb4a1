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

// A grid is one stop for Tab, and the arrow keys move within it.
/** @type {HTMLButtonElement[]} */
const cells = Array.from(document.querySelectorAll("button.cell"));
const side = Math.sqrt(cells.length);
/** @type {Record<string, [number, number]>} */
const moves = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {(place: number) => number} */
const within = (place) => Math.min(Math.max(place, 0), side - 1);
cells.forEach((cell, i) => {
  cell.tabIndex = cell.autofocus ? 0 : -1;
  cell.addEventListener("focus", () => cells.forEach((other) => (other.tabIndex = other === cell ? 0 : -1)));
  cell.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key in moves && !event.altKey && !event.metaKey) {
      const [right, down] = moves[event.key];
      cells[within(Math.floor(i / side) + down) * side + within((i % side) + right)].focus();
      event.preventDefault();
    }
  });
});
