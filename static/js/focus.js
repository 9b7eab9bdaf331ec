// Keeps a keyboard's place when what had the focus goes: back to what opened a dialog, or else to the part it was in.
let byKeyboard = false;
let lastOnThePage = [];

document.addEventListener("keydown", () => (byKeyboard = true), true);
document.addEventListener("pointerdown", () => (byKeyboard = false), true);
document.addEventListener("focusin", ({ target }) => {
  if (!target.closest("dialog")) lastOnThePage = [target, target.closest("[tabindex='-1']")];
});

let hadFocus = false;
document.addEventListener("htmx:beforeSwap", () => (hadFocus = document.activeElement !== document.body));

document.addEventListener("htmx:afterSettle", () => {
  const isLost = () => document.activeElement === document.body || document.activeElement.disabled;
  if (!byKeyboard || !hadFocus) return;
  const places = [document.querySelector("dialog [data-close]"), ...lastOnThePage, document.getElementById("next")];
  for (const place of places) if (isLost()) place?.focus({ preventScroll: true });
});
