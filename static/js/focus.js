// Keeps a keyboard's place when what had the focus goes: back to what opened a dialog, or on to the next button.
let byKeyboard = false;
let lastOnThePage = null;

document.addEventListener("keydown", () => (byKeyboard = true), true);
document.addEventListener("pointerdown", () => (byKeyboard = false), true);
document.addEventListener("focusin", ({ target }) => {
  if (!target.closest("dialog")) lastOnThePage = target;
});

let hadFocus = false;
document.addEventListener("htmx:beforeSwap", () => (hadFocus = document.activeElement !== document.body));

document.addEventListener("htmx:afterSettle", () => {
  const isLost = () => document.activeElement === document.body || document.activeElement.disabled;
  if (!byKeyboard || !hadFocus) return;
  const places = [document.querySelector("dialog [data-close]"), lastOnThePage, document.getElementById("next")];
  for (const place of places) if (isLost()) place?.focus({ preventScroll: true });
});
